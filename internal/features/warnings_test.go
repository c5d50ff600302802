package features_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/features"
)

// design makes a table of log₂ intensities from 16 to 24, in which a fifth of the values are gaps.
type design struct {
	size, features int     // The size is each class's.
	shifted        int     // How many features are higher in class b.
	shift          float64 // By how much. Their SD is 0.5.
	loading        float64 // The SD of what a sample adds to all its features.
	raw            bool
}

func (d design) text(seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 0))
	text, means := []byte("g"), make([]float64, d.features)
	for j := range means {
		text, means[j] = fmt.Append(text, ",f", j), 16+8*float64(j)/float64(d.features)
	}
	for row := range 2 * d.size {
		class, loading := 1-row/d.size, d.loading*random.NormFloat64()
		text = append(text, '\n', "ab"[class])
		for j, mean := range means {
			x := mean + loading + 0.5*random.NormFloat64()
			if j < d.shifted {
				x += d.shift * float64(class)
			}
			if d.raw {
				x = math.Exp2(x)
			}
			if text = append(text, ','); random.Float64() > 0.2 {
				text = fmt.Appendf(text, "%.3f", x)
			}
		}
	}
	return string(text)
}

func warns(held *features.Held, of string) bool {
	return strings.Contains(strings.Join(held.Warnings, "\n"), of)
}

func TestTheScaleIsQuestionedOnlyWhereItLooksWrong(t *testing.T) {
	logged, raw := design{size: 8, features: 12}, design{size: 8, features: 12, raw: true}
	testkit.Says(t, said(rows(t, logged.text(1), noHelper, log2)), "look logged already")
	testkit.Says(t, said(rows(t, raw.text(1), noHelper)), "orders of magnitude", "--log2")

	const header = "g,a,b,c,d,e,f,h,i,j,k\n"
	ratios := header + "a" + strings.Repeat(",0.8", 10) + "\nb" + strings.Repeat(",1.3", 10)
	clinical := header + "a,0,1,45,1.1,260,3.2,1718,54,10.6,3\nb,1,2,70,14.5,900,4.1,7394,156,12.2,4\n"
	for _, got := range []*features.Held{
		rows(t, logged.text(1), noHelper), rows(t, raw.text(1), noHelper, log2),
		rows(t, ratios, noHelper, log2), rows(t, clinical, noHelper),
	} {
		if got.Warnings != nil {
			t.Errorf("%s", said(got))
		}
	}
}

func TestAShiftOfMostFeaturesIsPointedOut(t *testing.T) {
	for _, d := range []design{
		{size: 8, features: 138, shifted: 138, shift: 0.5},
		{size: 3, features: 5000, shifted: 5000, shift: 0.5, raw: true},
		{size: 1500, features: 25, shifted: 25, shift: 0.5},
	} {
		testkit.Says(t, said(rows(t, d.text(1), noHelper)), "medians differ", `higher in "b"`, "normalising")
	}
}

func TestRealDifferencesAndChanceLoadingsAreNoShift(t *testing.T) {
	// The warning needs p < 0.01, so chance gives it to at most about 1 table in 100. Over 5 has odds under 1 in 1,000.
	const tables, most = 100, 5
	for _, d := range []design{
		{size: 8, features: 100, shifted: 20, shift: 3},
		{size: 5, features: 100, loading: 1},
	} {
		warned := 0
		for seed := range uint64(tables) {
			if warns(rows(t, d.text(seed), noHelper), "medians differ") {
				warned++
			}
		}
		if warned > most {
			t.Errorf("%+v: %d tables of %d got the warning", d, warned, tables)
		}
	}
}

func TestALongTableIsPointedOutFirst(t *testing.T) {
	table := func(sample func(row int) int, assay func(row int) int, name string) string {
		text := "id,assay,g,value,value\n"
		for row := range 80 {
			text += fmt.Sprintf("%s%d,A%d,%c,%d.5,1.5\n", name, sample(row), assay(row), "ab"[sample(row)%2], row%7)
		}
		return text
	}
	slow, quick := func(row int) int { return row / 10 }, func(row int) int { return row % 10 }
	for _, text := range []string{table(slow, quick, "c"), table(quick, slow, "c"), table(slow, quick, "")} {
		testkit.Says(t, rows(t, text, noHelper).Warnings[0], `looks long, with a row for each "id" and "assay"`)
	}
	own, few := func(row int) int { return row }, func(row int) int { return row % 3 }
	for _, text := range []string{table(own, few, "c"), table(slow, few, "site ")} {
		if got := rows(t, text, noHelper); warns(got, "looks long") {
			t.Errorf("%s", said(got))
		}
	}
}

func TestALongTableMayNumberItsAssaysAndBeSortedByClass(t *testing.T) {
	for assays, want := range map[int]bool{5: false, 30: true, 13_000: true} {
		text := []byte("id,assay,g,value\n")
		for row := range 8 * assays {
			text = fmt.Appendf(text, "s%d,%d,%c,%d.5\n", row/assays, row%assays, "ab"[row/assays/4], row%7)
		}
		if got := warns(rows(t, string(text), noHelper), "looks long"); got != want {
			t.Errorf("with %d assays, the warning is given: %v", assays, got)
		}
	}
}
