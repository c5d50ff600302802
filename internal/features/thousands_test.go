package features_test

import (
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/features"
)

func TestThousandsAreReadWhereTheyCannotBeDecimals(t *testing.T) {
	const commas = "g\tx\ty\na\t145,700\t0.5\na\t6,145,700\t950\nb\t-1,234.5\t1,000\nb\t12\t7\n"
	want := numbers(rows(t, replace(commas, ",", ""), noHelper))
	testkit.Says(t, want, " 145700 6.1457e+06 -1234.5 12\n")
	for _, text := range []string{
		commas,
		replace(commas, ",", ".", ".", ","),
		replace(commas, ",", "\u202f", ".", ","),
		replace(commas, ",", "'"),
		`"` + strings.TrimSuffix(replace(commas, "\t", `","`, "\n", "\"\n\""), `"`),
	} {
		testkit.Says(t, numbers(rows(t, text, noHelper)), want)
	}
	inRows := columns(t, "id\tp\tq\nx\t145,700\t6,145,700\n", "id,g\np,a\nq,b\n", noHelper)
	testkit.Says(t, numbers(inRows), " 145700 6.1457e+06\n")
}

func TestThousandsInDoubtAreRefused(t *testing.T) {
	late := "g\tx\n" + strings.Repeat("a\t145,700\n", 30) + "b\t6,145,700\n"
	_, err := tryRows(late, noHelper)
	testkit.Refused(t, err, "t.csv:32", "--decimal '.'")
	told := rows(t, late, noHelper, func(o *features.Options) { o.Decimal = features.Point })
	testkit.Says(t, numbers(told), " 145700 6.1457e+06\n")

	_, err = tryRows("g\tx\na\t1,5\na\t2,5\nb\t6,145,700\n", noHelper)
	testkit.Refused(t, err, "t.csv:4", `"6,145,700"`)
	// A list in a column that is not read says nothing of the numbers.
	listed := rows(t, "g\tx\tids\na\t1,250\t100,200,300\nb\t0,125\t7\n", noHelper, ignore("ids"))
	testkit.Says(t, numbers(listed), " 1.25 0.125\n")
}
