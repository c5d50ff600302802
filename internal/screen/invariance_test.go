package screen_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/screen"
)

// Half the features take few values, so that many shuffles tie with the data, and rounding could break the ties.
func TestNoShiftScaleOrOrderOfColumnsChangesAP(t *testing.T) {
	const width = 8
	rankings := map[string]func(text string) *screen.Ranking{
		"welch":     func(text string) *screen.Ranking { return shuffled(t, text, noHelper) },
		"two_phase": func(text string) *screen.Ranking { return shuffled(t, text, withHelper) },
		"moderated": func(text string) *screen.Ranking { return rankBy(t, text, "none", "moderated") },
		"learned":   func(text string) *screen.Ranking { return rankBy(t, text, "none", "learned") },
		"low-rank":  func(text string) *screen.Ranking { return rankBy(t, text, "low-rank", "naive") },
	}
	for seed := range uint64(25) {
		random := rand.New(rand.NewPCG(seed, 0))
		n1, n2 := 4+random.IntN(16), 4+random.IntN(16)
		table := func(order []int, shift, scale float64) string {
			names := fmt.Sprint("x", order[0])
			for _, column := range order[1:] {
				names += fmt.Sprint(",x", column)
			}
			draw := each(width, func(i, class int, h float64, r estimator.Rand) float64 {
				x := h + r.NormFloat64() + float64(class)
				if i%2 == 0 {
					x = math.Round(x)
				}
				return gap(x, 0.15, r)
			})
			return makeTable(seed, n1, n2, names, func(class int, h float64, r estimator.Rand) (row []float64) {
				drawn := draw(class, h, r)
				for _, column := range order {
					row = append(row, (drawn[column]+shift)*scale)
				}
				return row
			})
		}
		shift := math.Pow(10, 6*random.Float64())
		scale := math.Pow(10, 20*random.Float64()-10) * float64(1-2*random.IntN(2))
		plain, changed := table([]int{0, 1, 2, 3, 4, 5, 6, 7}, 0, 1), table(random.Perm(width), shift, scale)
		for name, ranking := range rankings {
			got := byFeature(t, ranking(changed))
			for feature, want := range byFeature(t, ranking(plain)) {
				for _, column := range []string{"p", "q", "p_permutation", "p_complete_case", "p_naive", "p_missing"} {
					// A shift of 10⁶ SDs leaves the values ten digits.
					if g, w := got[feature].Number(column), want.Number(column); math.Abs(g/w-1) > 1e-6 ||
						math.IsNaN(g) != math.IsNaN(w) {
						t.Errorf("seed %d, %s: %s of %s is %v, and %v after (x + %g)·%g",
							seed, name, column, feature, w, g, shift, scale)
					}
				}
			}
		}
	}
}
