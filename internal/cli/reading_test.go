//go:build unix

package cli

import (
	"slices"
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
)

// export has two sets of columns for its samples, a decoy, a sparse protein, and its genes after the samples.
const export = "id\tLFQ c1\tLFQ c2\tLFQ c3\tLFQ t1\tLFQ t2\tLFQ t3\t" +
	"N c1\tN c2\tN c3\tN t1\tN t2\tN t3\tgene\tReverse\n" +
	"P1\t1\t2\t4\t8\tNA\t9\t1\t1\t1\t1\t1\t1\tALB\t\n" +
	"P2\t5\tNA\t3\t2\t6\t1\t1\t1\t1\t1\t1\t1\tTTR\t\n" +
	"P3\t7\tNA\tNA\tNA\tNA\t4\t1\t1\t1\t1\t1\t1\tCRP\t\n" +
	"REV__P4\t1\t2\t3\t4\t5\t6\t1\t1\t1\t1\t1\t1\t\t+\n"

func TestCommandsReadAnExportAlike(t *testing.T) {
	t.Chdir(t.TempDir())
	put(t, "t.txt", export)
	put(t, "s.csv", "g,run\na,c1\na,c2\na,c3\nb,t1\nb,t2\nb,t3\n")
	files := []string{"t.txt", "--samples", "s.csv", "--target", "g", "--out", "out/"}
	flags := []string{
		"--sample-prefix", "LFQ", "--sample-column", "run", "--names", "gene", "--keep", "id", "--drop", "Reverse=+",
		"--min-observed", "60%",
	}
	commands := map[string][]string{
		"screen": nil, "compare": {"--replicates", "2"}, "audit": {"--probes", "5", "--", "sed", "s/NA/3/g"},
	}
	for command, last := range commands {
		refusal := imputesim(t, 2, slices.Concat([]string{command}, files, last)...)
		testkit.Says(t, refusal.all(), "t.txt", `"LFQ *" and "N *"`, "--sample-prefix")
		imputesim(t, 2, slices.Concat([]string{command}, files, flags, []string{"--min-observed", "60"}, last)...)
		expectFiles(t, ".", "s.csv t.txt")
	}
	for command, last := range commands {
		testkit.Says(t, imputesim(t, 0, slices.Concat([]string{command}, files, flags, last)...).all(),
			"2 features", `Read: samples in the columns "LFQ *".`,
			"1 row with Reverse=+; 1 feature under --min-observed")
	}
	testkit.Says(t, testkit.ReadFile(t, "out/ranking.csv"), "\nALB,", "\nTTR,")
}

func TestTheFlagsOfADialectAreUsedAndRecordedAsTyped(t *testing.T) {
	t.Chdir(t.TempDir())
	put(t, "t.txt", "a title\ng|\xe2ge\na|1,5\na|2,5\nb|4\nb|7\n")
	const flags = "--decimal , --delimiter | --encoding latin-1 --log2=false --seed 1e3 --skip 1 --target g"
	imputesim(t, 0, strings.Fields("screen t.txt --out r.csv --report r.html --seed 7 "+flags)...)
	row := testkit.Records(t, testkit.ReadFile(t, "r.csv"))[0]
	testkit.Says(t, row["feature"]+" "+row["mean_1"]+" "+row["mean_2"], "âge 2 5.5")
	testkit.Says(t, testkit.ReadFile(t, "r.html"), "--encoding latin-1 --log2=false --seed 1e3 --skip 1 --target g<")
}

func TestABadFlagIsRefusedBeforeTheTableIsOpened(t *testing.T) {
	for flag, want := range map[string]string{
		"--delimiter ab":    "one character",
		"--decimal ;":       ". or ,",
		"--encoding klingo": "try utf-8",
		"--skip -1":         "0 or more",
		"--seed -1":         "0 or more",
		"--permutations -1": "0 or more",
		"--min-observed 2":  "from 0 to 1",
		"--alpha much":      "much",
	} {
		line := strings.Fields("screen absent.csv --target g " + flag)
		testkit.Says(t, imputesim(t, statusBadInput, line...).stderr, strings.Fields(flag)[0], want)
	}
}
