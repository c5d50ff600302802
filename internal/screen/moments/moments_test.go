package moments_test

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/features"
	"example.com/imputesim/internal/host/tablefile"
	"example.com/imputesim/internal/numeric/fit"
	"example.com/imputesim/internal/screen/moments"
)

func read(t *testing.T, content io.Reader, helpers ...string) *moments.Table {
	t.Helper()
	source := features.Source{Table: &tablefile.File{Name: "t.csv", Content: content}}
	found, err := moments.Read(func(sink features.Sink) (*features.Table, error) {
		return features.Read(source, features.Options{Target: "g", Helpers: helpers}, sink)
	}, moments.Options{Hold: true})
	testkit.Must(t, err)
	return found
}

// longTable spans several blocks. Its helper gets a new level, and its feature a new unit, in the middle of one.
func longTable() string {
	const size, newLevel, newUnit = 300, 100, 150
	random, text := testkit.Rand(1), "g,h,site,x\n"
	for row := range size {
		h, levels, unit := random.NormFloat64(), 2, 1e-31
		if row >= newLevel {
			levels = 3
		}
		if row >= newUnit {
			unit = 1
		}
		x := strconv.FormatFloat(unit*math.Exp(h+random.NormFloat64()), 'g', -1, 64)
		if random.Float64() < 0.3 {
			x = "NA"
		}
		class, site := "ab"[int(2*random.Float64())], "pqr"[int(float64(levels)*random.Float64())]
		if row == 0 {
			class = 'a'
		}
		text += fmt.Sprintf("%c,%v,%c,%s\n", class, h, site, x)
	}
	return text
}

// heldColumns are the helpers' columns and then the feature's, scaled, in a class's observed rows or in its gaps.
func heldColumns(s *moments.Table, c *moments.Column, class int, inGaps bool) [][]float64 {
	var rows []int32
	var values []float64
	for row, own := range s.Held.ClassOf {
		if x := s.Held.Value(c.Feature, row); int(own) == class && math.IsNaN(x) == inGaps {
			rows, values = append(rows, int32(row)), append(values, c.Scale(x))
		}
	}
	return append(s.HelperColumns(rows), values)
}

func checkSums(t *testing.T, got *fit.Sums, columns [][]float64) {
	t.Helper()
	count := float64(len(columns[0]))
	testkit.Close(t, "the count", got.Count, count, 0)
	for i, column := range columns {
		testkit.Close(t, fmt.Sprint("mean ", i), got.Means[i], stat.Mean(column, nil), 1e-11)
		for j, other := range columns[:i+1] {
			want := stat.Covariance(column, other, nil) * (count - 1)
			testkit.Close(t, fmt.Sprint("product ", i, j), got.Product(i, j), want, 1e-11)
		}
	}
}

func TestStreamedMomentsAreThoseOfTheHeldValues(t *testing.T) {
	for name, helpers := range map[string]string{"a": "h", "c": "site", "d": "h,site"} {
		t.Run(helpers, func(t *testing.T) {
			// The label a is met first. Renamed, it sorts last, and the classes must be swapped at the end.
			s := read(t, strings.NewReader(strings.ReplaceAll(longTable(), "\na,", "\n"+name+",")), helpers)
			c := s.Columns[len(s.Columns)-1]
			var sums fit.Wide
			s.Moments(c, &sums)
			var deviations []float64
			for class := range c.Classes {
				observed := heldColumns(s, c, class, false)
				checkSums(t, &sums.Observed[class], observed)
				checkSums(t, &sums.Missing[class], heldColumns(s, c, class, true)[:s.HelperWidth()])

				values := observed[s.HelperWidth()]
				testkit.Close(t, "the least", c.Scale(c.Classes[class].Low)/slices.Min(values), 1, 0)
				testkit.Close(t, "the greatest", c.Scale(c.Classes[class].High)/slices.Max(values), 1, 0)
				for _, x := range values {
					deviations = append(deviations, x-stat.Mean(values, nil))
				}
			}
			skewness := stat.Moment(3, deviations, nil) / math.Pow(stat.Moment(2, deviations, nil), 1.5)
			testkit.Close(t, "the skewness", c.Skewness(), skewness, 1e-11)
		})
	}
}

// A helper's first number, and one that outgrows its unit, each change the sums of the rows before them.
func TestTheOrderOfTheRowsChangesNoMoment(t *testing.T) {
	const rows, early = 400, 90 // More than one block is early.
	for name, helper := range map[string]func(row int) string{
		"gaps first": func(row int) string { return []string{"NA", fmt.Sprint(row % 11)}[min(row/early, 1)] },
		"a new unit": func(row int) string { return fmt.Sprint(1+row%11, []string{"", "e40"}[min(row/early, 1)]) },
	} {
		var lines []string
		for row := range rows {
			lines = append(lines, fmt.Sprintf("%c,%s,%d", "ab"[row%2], helper(row), row*row%7))
		}
		slopeAndMean := func() [2]float64 {
			found := read(t, strings.NewReader("g,h,x\n"+strings.Join(lines, "\n")), "h")
			var sums fit.Wide
			found.Moments(found.Columns[1], &sums)
			_, h := found.HelperOf(0)
			class, x := sums.Single(0, 0), found.Columns[1]
			return [2]float64{h.Scale(x.Unscale(class.SH / class.HH)), h.Unscale(class.MeanH)}
		}
		forwards := slopeAndMean()
		slices.Reverse(lines)
		for i, backwards := range slopeAndMean() {
			testkit.Close(t, name, forwards[i]/backwards, 1, 1e-9)
		}
	}
}

func TestPastTheLimitATableIsStreamed(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads 20 million values")
	}
	const width = 5000
	rows := "a" + strings.Repeat(",1", width) + "\nb" + strings.Repeat(",2", width) + "\n"
	parts := []io.Reader{strings.NewReader("g" + strings.Repeat(",x", width) + "\n")}
	for range features.MostHeld/width/2 + 1 {
		parts = append(parts, strings.NewReader(rows))
	}
	found := read(t, io.MultiReader(parts...))
	var sums fit.Wide
	last := found.Columns[width-1]
	found.Moments(last, &sums)
	if found.Held.Holds(last.Feature) || sums.Observed[1].Count != features.MostHeld/width/2+1 {
		t.Errorf("got %+v", last)
	}
}
