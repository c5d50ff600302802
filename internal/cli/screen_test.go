package cli

import (
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/numeric/fit"
)

func TestScreenAlphaAutoIsTheFormulasAlpha(t *testing.T) {
	marker := func(alpha string) testkit.Record {
		out := imputesim(t, 0, "screen", "../../docs/examples/trial.csv", "--target", "outcome", "--helper", "age",
			"--alpha", alpha, "--permutations", "0", "--out", "-")
		return testkit.Records(t, out.stdout)[0]
	}
	auto := marker("auto")
	observed := [2]float64{auto.Number("observed_1"), auto.Number("observed_2")}
	alpha := fit.AutoAlpha(fit.ClassTerm, false, observed, [2]float64{100 - observed[0], 100 - observed[1]})
	testkit.Close(t, "p_eq27", auto.Number("p_eq27"), marker(fmt.Sprint(alpha)).Number("p_eq27"), 1e-7)
}

func TestScreenReadsAPackedOmicsTable(t *testing.T) {
	const proteins = "id\tA1\tA2\tA3\tB1\tB2\tB3\tQC\nP1\t2\t8\t0\t16\t64\t32\t1\n"
	packed := testkit.Written(t, func(w io.Writer) error {
		packer := gzip.NewWriter(w)
		_, err := io.WriteString(packer, proteins)
		return errors.Join(err, packer.Close())
	})
	const samples = "name,group\nB1,b\nB2,b\nB3,b\nA1,a\nA2,a\nA3,a\n"
	inScratch(t, samples)
	line := strings.Fields("screen - --samples s.yaml --target group --log2 --zero-is-gap --report new/ --out")
	testkit.Says(t, withInput(t, packed, statusBadInput, append(line, "s.yaml")...).stderr, "would be overwritten")
	testkit.Says(t, withInput(t, packed, 0, append(line, "new/")...).stderr, `"QC"`, "limma")
	expectFiles(t, "new", "ranking.csv report.html")
	protein := testkit.Records(t, testkit.ReadFile(t, "new/ranking.csv"))[0]
	testkit.Says(t, protein["feature"]+" "+protein["mean_1"]+" "+protein["mean_2"], "P1 2 5")
	testkit.Says(t, testkit.ReadFile(t, "new/report.html"),
		"imputesim screen - --log2 --samples s.yaml --target group --zero-is-gap<")
}
