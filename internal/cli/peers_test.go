//go:build examples

package cli

import (
	"cmp"
	"os"
	"os/exec"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/dev/testkit"
)

var (
	python  = cmp.Or(os.Getenv("PYTHON"), "python3")
	rscript = cmp.Or(os.Getenv("RSCRIPT"), "Rscript")
)

// besidePeer gives the estimates of a scenario's one statistic, and a peer's for the datasets that dataset prints.
func besidePeer(t *testing.T, keys string, peer ...string) (ours, theirs []estimator.Result) {
	file, out := testkit.TempFile(t, "s.yaml", "{"+keys+"}"), t.TempDir()
	imputesim(t, 0, "run", file, "--save-estimates", "--no-plots", "--out", out)
	command := exec.CommandContext(t.Context(), peer[0], peer[1:]...)
	command.Stdin, command.Stderr = strings.NewReader(imputesim(t, 0, "dataset", file).stdout), os.Stderr
	printed, err := command.Output()
	testkit.Must(t, err)
	ours, theirs = resultsIn(t, testkit.ReadFile(t, out, "estimates.csv")), resultsIn(t, string(printed))
	if len(ours) == 0 || len(ours) != len(theirs) {
		t.Fatalf("%d estimates, and %d from the peer", len(ours), len(theirs))
	}
	return ours, theirs
}

func resultsIn(t *testing.T, csv string) (results []estimator.Result) {
	for _, r := range testkit.Records(t, csv) {
		results = append(results, estimator.Result{
			Difference: r.Number("difference"), Variance: r.Number("variance"), DF: r.Number("df"),
		})
	}
	return results
}

func TestPeerKNNImputerGivesTheSameValues(t *testing.T) {
	for _, name := range []string{"knn", "knn-class-term", "knn-by-class"} {
		keys := "n_1: 20, n_2: 35, missing: 0.4, spare_helpers: [0, 3], spare_shift: 1, errors: [normal, lognormal], " +
			"statistics: naive, replicates: 25, imputation: " + name
		ours, theirs := besidePeer(t, keys, python, "testdata/peers/sklearn_peer.py", name)
		for i := range ours {
			testkit.Close(t, name+"'s difference", ours[i].Difference, theirs[i].Difference, 1e-9)
			testkit.Close(t, name+"'s variance", ours[i].Variance, theirs[i].Variance, 1e-9)
		}
	}
}

func rejects(r estimator.Result) float64 {
	if r.P() < 0.05 {
		return 1
	}
	return 0
}

// The two sides draw differently but impute the same datasets, so paired SEs make this a close comparison.
func TestPeersOfRandomImputersAgreeOnAverage(t *testing.T) {
	const design = "n: 30, missing: 0.5, helper_shift: 0.5, spare_helpers: 1, replicates: 2000, "
	quantities := map[string]func(estimator.Result) float64{
		"rate":               rejects,
		"difference":         func(r estimator.Result) float64 { return r.Difference },
		"squared difference": func(r estimator.Result) float64 { return r.Difference * r.Difference },
		"variance":           func(r estimator.Result) float64 { return r.Variance },
		"df":                 func(r estimator.Result) float64 { return r.DF },
	}
	for _, c := range []struct{ name, keys, program, script string }{
		{"pmm", "imputation: pmm, statistics: naive", rscript, "mice_peer.R"},
		{"rubin_pmm", "imputations: 5, statistics: rubin_pmm", rscript, "mice_peer.R"},
		{"forest", "imputation: forest, trees: 3, statistics: naive", python, "sklearn_peer.py"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			ours, theirs := besidePeer(t, design+c.keys, c.program, "testdata/peers/"+c.script, c.name)
			for what, of := range quantities {
				var own, gaps []float64
				for i := range ours {
					own, gaps = append(own, of(ours[i])), append(gaps, of(ours[i])-of(theirs[i]))
				}
				gap, sd := stat.MeanStdDev(gaps, nil)
				se := stat.StdErr(sd, float64(len(gaps)))
				t.Logf("%s: %.4f, which is the peer's %+.4f ± %.4f", what, stat.Mean(own, nil), gap, se)
				testkit.Agrees(t, what+", less the peer's", gap, 0, se)
			}
		})
	}
}
