//go:build tex

package cli

import (
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/measure"
)

func tool(t *testing.T, name string, args ...string) string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), name, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", name, err, out)
	}
	return string(out)
}

func TestTeXSetsEveryTableWithinThePage(t *testing.T) {
	inScratch(t, `name: '[50%] a_b & \x {#1} $~^<>|"`+"`"+` é ß ą 中'
n: [4, 50]
mu_2: [0, 0.5]
sigma: 1e-5
level: [0.05, 1e-6]
imputation: [pooled, by-class, knn-class-term]
statistics: [naive, eq16, eq27, complete_case, two_phase, rubin, naive_obs, welch]
alpha: [1, auto]
replicates: 500`)
	imputesim(t, 0, "run", "s.yaml", "--out", "run", "--no-plots")
	small := imputesim(t, 0, "table", "run", "--format", "latex", "--where", "n=50", "--where", "level=0.05")
	testkit.Says(t, small.stderr, "lack 2 characters")
	large := imputesim(t, 0, "table", "run", "--format", "latex", "--measure",
		strings.Join(measure.Names(measure.OneFeature.Measures), ","))
	imputesim(t, 0, "plot", "run", "--format", "pdf", "--width", "3.5", "--bare", "--out", ".", "--where",
		"level=0.05", "--where", "n=50")

	document := `\documentclass{article}\usepackage{booktabs,graphicx}\begin{document}` + "\n" +
		small.stdout + large.stdout + `\includegraphics{coverage.pdf}\end{document}`
	testkit.Must(t, os.WriteFile("paper.tex", []byte(document), 0o666))
	log := tool(t, "pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper.tex")
	for line := range strings.Lines(log) {
		if strings.Contains(line, "Overfull") || strings.Contains(line, "too large") {
			t.Error(line)
		}
	}
	testkit.Says(t, tool(t, "pdftotext", "paper.pdf", "-"), "[50%]", `& \x {#1} $`, "[U+4E2D]", "Table 2, continued")

	testkit.Says(t, testkit.ReadFile(t, "paper.aux"), `\newlabel{tab:`)

	testkit.Says(t, tool(t, "pdftotext", "coverage.pdf", "-"), "Mean μ", "Eq. 27")
	testkit.Says(t, strings.Join(strings.Fields(tool(t, "pdffonts", "coverage.pdf")), " "),
		"CID TrueType Identity-H yes")
}

func TestTeXAlignsNumbersOnTheDecimalPoint(t *testing.T) {
	inScratch(t, "sigma: [0.01, 1, 300]\nn: [10, 1000]\nstatistics: naive\nreplicates: 500")
	imputesim(t, 0, "run", "s.yaml", "--out", "run", "--no-plots")
	table := imputesim(t, 0, "table", "run", "--format", "latex", "--measure", "interval_width,bias").stdout
	// Each value reports where its decimal point is, or would be.
	values := regexp.MustCompile(`(?m)(& \$?-?\d+)([^&]*& \()`)
	marked := values.ReplaceAllString(table, `$1\pdfsavepos\write-1{POINT \the\pdflastxpos}$2`)
	put(t, "paper.tex", `\documentclass{article}\usepackage{booktabs}\begin{document}`+marked+`\end{document}`)
	tool(t, "pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper.tex")
	points := regexp.MustCompile(`(?m)^POINT (\d+)`).FindAllStringSubmatch(testkit.ReadFile(t, "paper.log"), -1)
	if len(points) != 12 {
		t.Fatalf("%d values were found in\n%s", len(points), table)
	}
	const tenthOfAPoint = 6554 // In TeX's units.
	first, _ := strconv.Atoi(points[0][1])
	for i, point := range points {
		if x, _ := strconv.Atoi(point[1]); max(x-first, first-x) > tenthOfAPoint {
			t.Errorf("value %d has its point at %d, and the first at %d, in\n%s", i, x, first, table)
		}
	}
}
