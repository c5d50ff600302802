package pipeline

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/numeric/column"
	"example.com/imputesim/internal/numeric/gram"
)

// plainKNN fills each gap of some vectors by the definition, with a search of its own.
func plainKNN(vectors [][]float64, donors int) (completed [][]float64) {
	for _, own := range vectors {
		distances, values := make([]float64, len(vectors)), slices.Clone(own)
		for i, other := range vectors {
			var sum, count float64
			for k := range own {
				if d := own[k] - other[k]; !math.IsNaN(d) {
					sum, count = sum+d*d, count+1
				}
			}
			distances[i] = sum / count
		}
		order := column.Counting(nil, len(vectors))
		slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(distances[a], distances[b]) })
		for k := range own {
			var near, all []float64
			for _, i := range order {
				all = append(all, vectors[i][k])
				if !math.IsNaN(distances[i]+vectors[i][k]) && len(near) < donors {
					near = append(near, vectors[i][k])
				}
			}
			if near == nil {
				near = all
			}
			if m := momentsOf(near); math.IsNaN(own[k]) && m.count > 0 {
				values[k] = m.mean
			}
		}
		completed = append(completed, values)
	}
	return completed
}

// keptOf is a table without the features that no method would see.
func keptOf(table *estimator.FeatureTable) *estimator.FeatureTable {
	columns := slices.DeleteFunc(table.Columns, func(values []float64) bool { return momentsOf(values).count < 2 })
	return tableOf(table.Size1, columns...)
}

func TestNeighbourImputersFollowTheirDefinition(t *testing.T) {
	for name, table := range map[string]*estimator.FeatureTable{
		"wide":            randomTable(1, 6, 150, 0.3),
		"tall":            randomTable(2, 70, 9, 0.3),
		"sparse":          keptOf(randomTable(3, 35, 70, 0.85)), // Many pairs share nothing.
		"sparse and wide": keptOf(randomTable(5, 10, 70, 0.85)),
		"censored":        censored(randomTable(4, 33, 130, 0), 20.5),
	} {
		for _, donors := range []int{1, 5, 40} {
			what := fmt.Sprint(name, " with ", donors, " donors")
			byRows := transposed(plainKNN(transposed(table.Columns), donors))
			byFeatures := plainKNN(table.Columns, donors)
			if !near(slices.Concat(filled(t, SampleKNN(donors), table)...), slices.Concat(byRows...), 1e-12) {
				t.Errorf("sample-knn, %s: it differs", what)
			}
			if !near(slices.Concat(filled(t, FeatureKNN(donors), table)...), slices.Concat(byFeatures...), 1e-12) {
				t.Errorf("feature-knn, %s: it differs", what)
			}
		}
	}
}

func TestSampleKNNOfATableTakenInParts(t *testing.T) {
	table := randomTable(6, 6, 2*gram.ColumnsAtOnce+3, 0.3)
	want := transposed(plainKNN(transposed(table.Columns), 3))
	if !near(slices.Concat(filled(t, SampleKNN(3), table)...), slices.Concat(want...), 1e-12) {
		t.Error("it differs from its definition")
	}
}

func TestAGapWithNoDonor(t *testing.T) {
	table := tableOf(2, []float64{1, 3, gap, gap, gap}, []float64{gap, gap, 10, 20, gap})
	wantNear(t, "sample-knn", slices.Concat(filled(t, SampleKNN(5), table)...),
		[]float64{1, 3, 2, 2, 2, 15, 15, 10, 20, 15}, 0)
	wantNear(t, "feature-knn", slices.Concat(filled(t, FeatureKNN(5), table)...),
		[]float64{1, 3, 10, 20, gap, 1, 3, 10, 20, gap}, 0)
}

func TestTiedFeaturesGoByName(t *testing.T) {
	table := tableOf(2, []float64{0, 0, 0, gap}, []float64{1, 1, 1, 7}, []float64{-1, -1, -1, 9})
	table.Names = []string{"own", "z", "a"}
	if got := filled(t, FeatureKNN(1), table)[0][3]; got != 9 {
		t.Errorf("the gap got %v, and not the 9 of feature a", got)
	}
}

func TestTiedRowsGoAtRandom(t *testing.T) {
	// Every row is as near as any other. In the table's order the donor would always be of class 1.
	const tables = 400
	table, counts := tableOf(2, []float64{1, 1, 1, 1, 1}, []float64{0, 1, 2, 3, gap}), [4]float64{}
	spy := Test{Name: "spy", Run: spyOn(func(job *Job) { counts[int(job.Completed.Columns[1][4])]++ })}
	for replicate := range int64(tables) {
		results(t, Plan{Pipelines: []Pipeline{{SampleKNN(1), spy}}}, table, replicate)
	}
	for _, count := range counts {
		if math.Abs(count-tables/4) > 4.5*math.Sqrt(tables*0.25*0.75) {
			t.Errorf("the rows were donors %v times", counts)
		}
	}
}

// plainLowRank follows the definition, with a full singular value decomposition.
func plainLowRank(columns [][]float64, rank int) []float64 {
	observed, rows := slices.Concat(columns...), len(columns[0])
	values, means := make([]float64, len(observed)), make([]float64, len(observed))
	for i, x := range observed {
		if means[i] = momentsOf(columns[i/rows]).mean; !math.IsNaN(x) {
			values[i] = x - means[i]
		}
	}
	for range 10 {
		var svd mat.SVD
		var u, v mat.Dense
		svd.Factorize(mat.NewDense(len(columns), rows, values), mat.SVDThin)
		svd.UTo(&u)
		svd.VTo(&v)
		for i, x := range observed {
			if math.IsNaN(x) {
				values[i] = 0
				for k, singular := range svd.Values(nil)[:rank] {
					values[i] += u.At(i/rows, k) * singular * v.At(i%rows, k)
				}
			}
		}
	}
	for i := range values {
		values[i] += means[i]
	}
	return values
}

func TestLowRankFollowsItsDefinition(t *testing.T) {
	constants := tableOf(3, []float64{1, 2, gap, 4, 5, 9}, []float64{7, 7, 7, gap, 7, 7}, []float64{3, gap, 3, 3, 3, 3})
	for name, c := range map[string]struct {
		table *estimator.FeatureTable
		rank  int
	}{
		"wide": {randomTable(1, 10, 70, 0.3), 3}, "tall": {randomTable(2, 30, 11, 0.3), 4},
		"square": {randomTable(3, 8, 16, 0.2), 1}, "of a lower rank": {constants, 2},
		"taken in parts": {randomTable(4, 4, 2*gram.ColumnsAtOnce+3, 0.2), 2},
	} {
		got := slices.Concat(filled(t, LowRank(c.rank), c.table)...)
		if !near(got, plainLowRank(c.table.Columns, c.rank), 1e-10) {
			t.Errorf("%s: it differs", name)
		}
		for i, x := range slices.Concat(c.table.Columns...) {
			if !math.IsNaN(x) && got[i] != x {
				t.Fatalf("%s: the observed value %v became %v", name, x, got[i])
			}
		}
	}
}

func TestSampleDownshiftDrawsUnderEachRow(t *testing.T) {
	// Row 0 has the values 10 and 14, row 1 has 100 and 140, and row 2 has only one.
	const gaps = 4000
	columns := [][]float64{{10, 100, 5, 1, 2}, {14, 140, gap, 1, 2}}
	for range gaps {
		columns = append(columns, []float64{gap, gap, gap, 1, 2})
	}
	rows := transposed(filled(t, SampleDownshift, tableOf(2, columns...))[2:])
	for row, unit := range []float64{1, 10} {
		drawn, sd := momentsOf(rows[row]), unit*math.Sqrt(8)
		if se := 0.3 * sd / math.Sqrt(gaps); math.Abs(drawn.mean-(12*unit-1.8*sd)) > 4.5*se ||
			math.Abs(math.Sqrt(drawn.squares/gaps)-0.3*sd) > 4.5*se/math.Sqrt2 {
			t.Errorf("row %d drew %+v", row, drawn)
		}
	}
	if count := momentsOf(rows[2]).count; count > 0 {
		t.Errorf("a row with one value had %v gaps filled", count)
	}
}
