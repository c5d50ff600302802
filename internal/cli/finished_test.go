package cli

import (
	"image/png"
	"maps"
	"os"
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
)

func TestPlotDrawsWhatTheRunDrew(t *testing.T) {
	inScratch(t, "n: [20, 50]\nmu_2: [0, 0.5]\nimputation: by-class\nreplicates: 2000")
	imputesim(t, 0, "run", "s.yaml", "--out", "run")
	before := snapshot(t, "run")
	imputesim(t, 0, "plot", "run", "--format", "svg", "--out", "again")
	expectFiles(t, "again", "coverage.svg plot.json rejection-rate.svg size.svg variance-ratio.svg")
	for name, text := range snapshot(t, "again") {
		// The file has eight digits, so a coordinate may differ in its last.
		if name != "plot.json" && strings.Count(text, "<") != strings.Count(before[name], "<") {
			t.Errorf("%s has other marks than the run's", name)
		}
	}
	if !maps.Equal(before, snapshot(t, "run")) {
		t.Error("the run's folder changed")
	}
}

func TestPlotAddsToItsFolderAndKeepsAUsersFile(t *testing.T) {
	inScratch(t, "name: 研究\nn: [20, 50]\nmissing: [0.2, 0.5]\nreplicates: 500")
	testkit.Says(t, imputesim(t, 0, "run", "s.yaml", "--out", "run").stderr, "no glyph for 研 (U+7814), 究")
	testkit.Says(t, imputesim(t, 0, "plot", "run/summary.csv", "--measure", "mse", "--format", "pdf").stderr,
		"no glyph for 研")
	line := strings.Fields("plot run --measure bias --format png --width 3.5 --dpi 100 --bare --x missing --where n=50")
	imputesim(t, 0, append(line, "--statistics", "naive")...)
	out := imputesim(t, 0, line...)
	expectFiles(t, "run/figures", "bias.png mse.pdf plot.json")
	testkit.Says(t, out.stdout, "bias\nBias: 研究. ", "Each class has 50 rows.")
	picture, err := png.DecodeConfig(strings.NewReader(testkit.ReadFile(t, "run/figures/bias.png")))
	if err != nil || picture.Width != 350 || strings.Contains(out.stderr, "glyph") {
		t.Errorf("%v, %d wide: %s", err, picture.Width, out.stderr)
	}

	testkit.Must(t, os.WriteFile("run/figures/bias.png", []byte("retouched"), 0o666))
	imputesim(t, 0, line...)
	testkit.Says(t, testkit.ReadFile(t, "run/figures/earlier-1/bias.png"), "retouched")
}

func TestTheFirstReleasesFolderIsReadWhole(t *testing.T) {
	const folder = "testdata/first-release"
	out := imputesim(t, 0, "table", folder, "--where", "n=50", "--where", "alpha=total")
	testkit.Says(t, out.stdout, "| μ₂ | Naive | Eq. 27, α = N | Two-phase |",
		"| 0 | 0.0806 (0.0019)† | 0.0481 (0.0015) | 0.0486 (0.0015) |",
		`| 0.5 | 0.681 (0.003)\* | 0.600 (0.003) | 0.634 (0.003) |`)
	testkit.Says(t, imputesim(t, statusBadInput, "table", folder, "--measure", "coverage").stderr, "coverage is NA")
	drawn := t.TempDir()
	imputesim(t, 0, "plot", folder, "--out", drawn, "--format", "pdf")
	expectFiles(t, drawn, "plot.json rejection-rate.pdf size.pdf variance-ratio.pdf")
}

func TestTheFirstReleasesScoredEstimatesKeepTheirAlphaRule(t *testing.T) {
	// In the first cell, α = 40 is also α = N.
	out := imputesim(t, 0, "table", "testdata/first-release-estimates", "--where", "alpha=total", "--where", "mu_2=0")
	testkit.Says(t, out.stdout, "| n | naive | eq27, α = N |", "external")
	if strings.Contains(out.stdout, "NA") {
		t.Error(out.stdout)
	}
}

func TestACommittedResultNeedsNoRecord(t *testing.T) {
	inScratch(t, "")
	imputesim(t, 0, "run", "mar", "--replicates", "300", "--no-plots")
	recorded := imputesim(t, 0, "table", "results/mar").stdout
	testkit.Must(t, os.Remove("results/mar/run.json"))
	if got := imputesim(t, 0, "table", "results/mar").stdout; got != strings.Replace(recorded, ", with seed 1", "", 1) {
		t.Errorf("got %s", got)
	}
	testkit.Must(t, os.Rename("results/mar", "results/mnar"))
	testkit.Says(t, imputesim(t, statusBadInput, "table", "results/mnar").stderr, "is this that run's summary.csv?")
}

func TestAnotherProgramsStatisticsAreReadBack(t *testing.T) {
	inScratch(t, "n: [20, 30]\nstatistics: [naive, eq27]\nalpha: [1, total]\nreplicates: 300")
	imputesim(t, 0, "run", "s.yaml", "--save-estimates", "--no-plots", "--out", "own")
	estimates := strings.ReplaceAll(testkit.ReadFile(t, "own/estimates.csv"), "naive", "=my_test")
	imputesim(t, 0, "run", "s.yaml", "--estimates", testkit.TempFile(t, "theirs.csv", estimates), "--no-plots",
		"--out", "theirs")
	body := func(folder string) string { return strings.Split(imputesim(t, 0, "table", folder).stdout, "\n\n")[1] }
	want := strings.NewReplacer("Naive", `=my\_test`, "Eq. 27", "eq27").Replace(body("own"))
	if got := body("theirs"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestPlotAndTableRefuseWithACause(t *testing.T) {
	inScratch(t, "n: [20, 50]\nmissing: [0.2, 0.5]\nreplicates: 100")
	imputesim(t, 0, "run", "s.yaml", "--out", "run", "--no-plots")
	for line, want := range map[string]string{
		"plot absent":           "no such folder",
		"table .":               "such as run",
		"plot s.yaml":           "is a file",
		"table":                 "takes the folder",
		"plot run --format eps": "not png, svg or pdf", "table run --format csv": "not markdown or latex",
		"plot run --width 89mm":      "inches",
		"plot run --width 89":        "limits of 3 and 20",
		"plot run --ylim 1,0":        "two rising numbers",
		"plot run --color naive=rad": "nor a name such as teal",
		"table run --label tab:x":    "NAME is one of naive, eq16, eq27, pooled",
		"plot run --figure size":     "which are rejection-rate,",
		"plot run --overlay n --x n": "already on the horizontal",
		"plot run --dpi 0":           "50 to 1200",
		"plot run --measure coverge": `"coverage"`, "table run --statistics welch": "it has naive, eq16, eq27",
		"plot run --x correlation":    "the keys that do are n, missing",
		"plot run --x n --panels n":   "already on the horizontal",
		"plot run --where n=20 --x n": "does not vary", "table run --where n=30": "its values are 20, 50",
	} {
		testkit.Says(t, imputesim(t, statusBadInput, strings.Fields(line)...).all(), want)
	}
	expectFiles(t, "run", "run.json summary.csv tallies.bin")
}

func TestPlotWarnsOfAFigureTallerThanAPage(t *testing.T) {
	inScratch(t, "n: [20, 30, 40, 50]\nmissing: [0.1, 0.2, 0.3, 0.4]\nlevel: [0.05, 0.1, 0.2]\nreplicates: 100")
	imputesim(t, 0, "run", "s.yaml", "--out", "run", "--no-plots")
	line := strings.Fields("plot run --format svg --width 3 --measure coverage")
	testkit.Says(t, imputesim(t, 0, line...).stderr, "inches tall, more than a page")
	if out := imputesim(t, 0, append(line, "--where", "level=0.05", "-q")...); out.all() != "" {
		t.Error(out.all())
	}
}

func TestPlotTakesLabelsColoursAndLimits(t *testing.T) {
	inScratch(t, "n: [20, 50]\nimputation: [pooled, by-class]\nmissing: 0.6\nreplicates: 2000")
	imputesim(t, 0, "run", "s.yaml", "--out", "run", "--no-plots")
	imputesim(t, 0, "plot", "run", "--format", "svg", "--figure", "rejection-rate", "--overlay", "imputation",
		"--label", "by-class=Ours & co", "--label", "naive=t", "--color", "by-class=#123456", "--color", "pooled=teal",
		"--title", "Figure 1", "--xlabel", "Patients", "--ylabel", "Size", "--ylim", "0,0.9")
	expectFiles(t, "run/figures", "plot.json rejection-rate.svg")
	testkit.Says(t, testkit.ReadFile(t, "run/figures/rejection-rate.svg"), ">Ours &amp; co + t<", ">pooled + Eq. 16<",
		"fill:#123456", "fill:#008080", ">Figure 1<", ">Patients<", ">Size<", ">0.8<")
}

func TestTableSetsImputersSideBySideUnderALabel(t *testing.T) {
	inScratch(t, "name: my study\nn: [20, 50]\nimputation: [pooled, by-class]\nstatistics: naive\nreplicates: 500")
	imputesim(t, 0, "run", "s.yaml", "--out", "run", "--no-plots")
	line := strings.Fields("table run --overlay imputation --label pooled=Ours")
	testkit.Says(t, imputesim(t, 0, line...).stdout, "| n | Ours | by-class |",
		"The test is “Naive”. “Ours” is pooled.")
	line = append(line, "--format", "latex")
	testkit.Says(t, imputesim(t, 0, line...).stdout, `\label{tab:my-study-rejection-rate}`)
	testkit.Says(t, imputesim(t, 0, append(line, "--tex-label", "tab:size")...).stdout, `\label{tab:size}`)
}

func TestPlotAndTableReadARunOfTables(t *testing.T) {
	inScratch(t, "features: 40\nn: [10, 20]\nimputation: [none, mean]\nstatistics: [moderated, learned, eq16]\n"+
		"versus: {imputation: none, statistic: moderated}\nreplicates: 200")
	imputesim(t, 0, "run", "s.yaml", "--out", "run", "--no-plots")
	imputesim(t, 0, "plot", "run", "--format", "pdf", "--where", "imputation=mean")
	expectFiles(t, "run/figures",
		"fdr-difference.pdf fdr-sensitivity.pdf fdr.pdf plot.json sensitivity-difference.pdf sensitivity.pdf")
	testkit.Says(t, imputesim(t, 0, "table", "run", "--overlay", "imputation", "--measure", "auc").stdout,
		"| n | none + Moderated | Learned | mean + Moderated | mean + Eq. 16 |")
}

func TestACommandsPipelineStandsOutBesideTheBuiltInOnes(t *testing.T) {
	inScratch(t, "features: 10\nn: [10, 20]\nimputation: [none, mean]\nstatistics: naive\nreplicates: 4")
	imputesim(t, 0, "run", "s.yaml", "--out", "run", "--no-plots", "--", "sed", "s/NA/0/g")
	only := []string{"run", "--where", "imputation=mean", "--measure", "auc", "--label", "external=Ours"}
	testkit.Says(t, imputesim(t, 0, append([]string{"table"}, only...)...).stdout, "| n | Naive | Ours + Naive |")
	imputesim(t, 0, "plot", "run", "--measure", "auc", "--format", "svg", "--color", "external=#123456")
	testkit.Says(t, testkit.ReadFile(t, "run/figures/auc.svg"), ">external + Naive<", "stroke:#123456;stroke-width:1.6")
}

func TestStatisticsWithDifferentAlphasEachGetAColumn(t *testing.T) {
	inScratch(t, "replicates: 3")
	estimates := "cell,replicate,statistic,alpha,difference,se,df\n"
	for _, series := range []string{"a,1", "a,2", "b,2"} {
		for _, replicate := range []string{"1", "2", "3"} {
			estimates += "1," + replicate + "," + series + "," + replicate + ",1,10\n"
		}
	}
	put(t, "theirs.csv", estimates)
	imputesim(t, 0, "run", "s.yaml", "--estimates", "theirs.csv", "--out", "run")
	testkit.Says(t, imputesim(t, 0, "table", "run").stdout, "| a, α = 1 | a, α = 2 | b, α = 2 |")
}
