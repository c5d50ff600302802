package features_test

import (
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/features"
)

func TestDroppedRowsAreLeftOutAndCounted(t *testing.T) {
	got := rows(t, clean+"c,9.0,oops,1\n", drop("h=9"))
	testkit.Says(t, numbers(got)+said(got), numbers(rows(t, clean)), "Left out: 1 row with h=9.")

	got = columns(t, byFeature+"z,a=b,1,1,1,1,1,1\nw,,1,1,1,1,1,1\n", sheet, drop("gene=A=B", "gene=", "gene=xyz"))
	testkit.Says(t, numbers(got)+said(got), numbers(columns(t, byFeature, sheet)),
		"1 row with gene=A=B; 1 row with gene=.", "--drop gene=xyz leaves out no row of t.csv")

	got = columns(t, byFeature, sheet, drop("h=7")) // A column of the sheet drops samples.
	testkit.Says(t, said(got), "(n = 3) and class 2 is \"b\" (n = 2)", "1 row with h=7")

	_, err := tryRows(clean, drop("h"))
	testkit.Refused(t, err, "COL=VALUE")
	_, err = tryRows(clean, drop("Reverse=+"))
	testkit.Refused(t, err, `no column is named "Reverse"`)
}

func TestDecoysGetTheFlagsThatRemoveThem(t *testing.T) {
	const samples = ",1,2,3,4,5,6\n"
	for text, rules := range map[string][]string{
		"id,Reverse,Contaminant,s1,s2,s3,s4,s5,s6\nP1,," + samples + "REV__P2,+," + samples + "P3,,+" + samples: {
			"Reverse=+", "Contaminant=+",
		},
		"gene,id,s1,s2,s3,s4,s5,s6\nA,P1" + samples + "B,REV__P2" + samples + "C,CON__P3" + samples: {
			"id=REV__*", "id=CON__*",
		},
	} {
		advice := strings.ReplaceAll(said(columns(t, text, sheet)), "'", "")
		testkit.Says(t, advice, "2 rows marked as a decoy", "add --drop "+strings.Join(rules, " --drop "))
		if got := columns(t, text, sheet, drop(rules...)); len(got.Features) != 1 || got.Warnings != nil {
			t.Errorf("with %q: %s", rules, said(got))
		}
	}
}

func TestMinObservedNeedsTheShareInOneClass(t *testing.T) {
	const text = "g,full,one,half\na,1,1,1\na,2,2,\nb,3,,3\nb,4,,\n"
	share := func(least float64) change { return func(o *features.Options) { o.MinObserved = least } }
	testkit.Says(t, said(rows(t, text, noHelper, share(0.5))), "3 features")
	got := rows(t, text, noHelper, share(0.51))
	testkit.Says(t, said(got)+got.Features[1].Name, "2 features", "Left out: 1 feature under --min-observed.one")
	_, err := tryRows(text, noHelper, share(1), ignore("full,one"))
	testkit.Refused(t, err, "--min-observed 1 leaves out all")
}
