//go:build unix

package cli

import (
	"slices"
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
