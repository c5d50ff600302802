package draw_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/numeric/fit"
	"example.com/imputesim/internal/numeric/rng"
	"example.com/imputesim/internal/source/population"
)

// severalChunks are populations of every mechanism, with and without spare helpers.
func severalChunks() (all []population.Population) {
	for i, mechanism := range population.Mechanisms {
		for _, spares := range []int{0, 3} {
			p := unlike(901, 0.4, mechanism, population.Laws[i])
			p.RandomClasses, p.Curvature, p.SpareHelpers, p.SpareShift = i%2 == 1, 0.2, spares, 0.7
			all = append(all, p)
		}
	}
	return all
}

func heldRows(d *estimator.Dataset) (rows [2][][]float64) {
	for i, s := range d.S {
		var row []float64
		for _, helper := range d.Helpers {
			row = append(row, helper[i])
		}
		class := int(oneIf(i >= d.Size1))
		rows[class] = append(rows[class], append(row, s))
	}
	return rows
}

func TestListedRowsHaveTheMomentsThatARunUses(t *testing.T) {
	eachVersion(t, func(t *testing.T, version int) {
		for _, p := range severalChunks() {
			s := newSampler(t, p, version)
			summed := s.moments(7)
			for class, rows := range s.listed(7) {
				columns := make([][]float64, p.Helpers()+1)
				for _, row := range rows {
					for i, value := range row {
						columns[i] = append(columns[i], value)
					}
				}
				var data fit.Data
				data.SetRows(columns[p.Helpers()], columns[:p.Helpers()], len(rows))
				listed, wide := data.Classes[0], data.Wide
				for i, want := range features(summed.Classes[class]) {
					testkit.Close(t, fmt.Sprint(p.Mechanism, ": feature ", i), features(listed)[i], want, 1e-9)
				}
				if p.SpareHelpers > 0 {
					checkSameSums(t, &summed.Wide.Observed[class], &wide.Observed[0])
					checkSameSums(t, &summed.Wide.Missing[class], &wide.Missing[0])
				}
			}
		}
	})
}

func checkSameSums(t *testing.T, got, want *fit.Sums) {
	t.Helper()
	for i := range want.Means {
		testkit.Close(t, fmt.Sprint("mean of column ", i), got.Means[i], want.Means[i], 1e-9)
		for j := range i + 1 {
			testkit.Close(t, fmt.Sprint("product of columns ", i, j), got.Product(i, j), want.Product(i, j), 1e-9)
		}
	}
}

func TestHeldRowsAreTheListedOnesAndLeaveTheMomentsAlone(t *testing.T) {
	sorted := func(rows [][]float64) string {
		return fmt.Sprint(slices.SortedFunc(slices.Values(rows), slices.Compare))
	}
	eachVersion(t, func(t *testing.T, version int) {
		for _, p := range severalChunks() {
			s := newSampler(t, p, version)
			data, dataset := s.held(2)
			if data.Classes != s.classes(2) {
				t.Errorf("%s: holding the rows changed the moments", p.Mechanism)
			}
			for class, listed := range s.listed(2) {
				if sorted(heldRows(dataset)[class]) != sorted(listed) {
					t.Errorf("%s: class %d holds other rows than it lists", p.Mechanism, class+1)
				}
			}
		}
	})
}

// Each of the 10 ways to place 2 gaps among 5 rows must be as likely, in each class and in both together.
func TestTheOrderOfHeldRowsSaysNothingOfTheGaps(t *testing.T) {
	const replicates, patterns = 50_000, 10 * 10
	s := newSampler(t, unlike(5, 0.4, population.MCAR, population.Normal), rng.Version)
	seen := map[[10]bool]float64{}
	for replicate := range replicates {
		_, dataset := s.held(replicate)
		var gaps [10]bool
		for row, value := range dataset.S {
			gaps[row] = math.IsNaN(value)
		}
		seen[gaps]++
	}
	if len(seen) != patterns {
		t.Errorf("%d patterns of gaps were seen, want %d", len(seen), patterns)
	}
	for gaps, count := range seen {
		const chance = 1.0 / patterns
		testkit.Agrees(t, fmt.Sprint(gaps), count/replicates, chance, math.Sqrt(chance*(1-chance)/replicates))
	}
}

func TestRowsAreListedInTheUsersUnits(t *testing.T) {
	p := unlike(7, 0.3, population.MCAR, population.Normal)
	p.HelperBase, p.SpareHelpers = 3, 1
	for class := range p.Classes {
		c := &p.Classes[class]
		c.Mean, c.HelperSD, c.ResidualSD = 10+5*c.Mean, 5*c.HelperSD, 5*c.ResidualSD
	}
	s := newSampler(t, p, rng.Version)
	_, dataset := s.held(4)
	testkit.Close(t, "the user's 0", dataset.Zero, -2, 1e-12)
	var want, got [2][][]float64
	for class, rows := range heldRows(dataset) {
		for _, row := range rows { // μ_H is μ/a + mu_h, which is −2.
			want[class] = append(want[class], []float64{5*row[0] - 2, 5 * row[1], 5*row[2] + 10})
		}
	}
	testkit.Must(t, s.rows.Each(t.Context(), 4, false, func(class int, row []float64) {
		got[class] = append(got[class], slices.Clone(row))
	}))
	if fmt.Sprintf("%.9f", got) != fmt.Sprintf("%.9f", want) {
		t.Errorf("the rows are %v, want %v", got, want)
	}
}

func TestABatchOfPlainDatasetsHasTheMomentsOfHeldOnes(t *testing.T) {
	for _, n := range []int{2, 7, 100, 384, 385} {
		p := unlike(n, 0.3, population.MCAR, population.Exponential)
		p.Classes[0].N = min(n, 9)
		s, batch := newSampler(t, p, rng.Version), make([]estimator.Sample, 5)
		testkit.Must(t, s.rows.Draw(t.Context(), 10, batch, nil))
		for i := range batch {
			if held, _ := s.held(10 + i); batch[i].Internal().Classes != held.Classes {
				t.Errorf("n = %d: replicate %d is %v, and %v when held",
					n, i, batch[i].Internal().Classes, held.Classes)
			}
		}
	}
}
