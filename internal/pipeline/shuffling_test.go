package pipeline

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"example.com/imputesim/estimator"
)

// shuffled runs a shuffling on the first features of a table, each with the same t.
func shuffled(t *testing.T, s *Shuffling, table *estimator.FeatureTable, tValue float64) ([]Shuffled, int) {
	t.Helper()
	s.Size1 = table.Size1
	s.Values = func(feature int, into []float64) []float64 { return append(into, table.Columns[feature]...) }
	var features []Shuffled
	for _, name := range table.Names {
		features = append(features, Shuffled{Key: name, T: tValue, P: 1e-9})
	}
	most, err := s.Run(t.Context(), features)
	if err != nil {
		t.Fatal(err)
	}
	return features, most
}

func TestEachRoundDealsAfresh(t *testing.T) {
	// A t of 2.8 has about 8 hits in a round of 999. A second round that repeated the first would double them.
	table := randomTable(1, 20, 30, 0)
	one, _ := shuffled(t, &Shuffling{Level: 0.001, Most: firstRound}, table, 2.8)
	two, _ := shuffled(t, &Shuffling{Level: 0.001, Most: 2 * firstRound}, table, 2.8)
	doubled := 0
	for i := range one {
		if two[i].Hits == 2*one[i].Hits {
			doubled++
		}
	}
	if doubled > len(one)/2 || two[0].Shuffles != 2*firstRound {
		t.Errorf("%d of %d features doubled their hits, in %d shuffles", doubled, len(one), two[0].Shuffles)
	}
}

func TestShufflesGoOnUntilTheirLeastPIsWellUnderTheThreshold(t *testing.T) {
	progress := 0.0
	s := &Shuffling{Level: 0.004, Most: Enough, Progress: func(share float64) { progress += share }}
	features, most := shuffled(t, s, randomTable(2, 20, 3, 0), 50) // No shuffle has such a t.
	if want := margin / s.Level; float64(most) != want || features[0].PPermutation != 1/(want+1) {
		t.Errorf("%d shuffles gave p = %v; want %v shuffles", most, features[0].PPermutation, want)
	}
	if math.Abs(progress-1) > 1e-9 {
		t.Errorf("the progress came to %v", progress)
	}
}

func TestWelchPermutationIgnoresTheOrderOfColumnsAndNeverLowersAP(t *testing.T) {
	table, test := randomTable(3, 12, 30, 0.2), WelchPermutation(0.05, 1, Enough)
	forwards := resultOf(t, None, test, table)
	raised := 0
	for feature, outcome := range forwards.Outcomes {
		switch welch := outcome.Result().P(); {
		case outcome.P() < welch:
			t.Errorf("feature %d: p = %v is under Welch's %v", feature, outcome.P(), welch)
		case outcome.P() > welch:
			raised++
		}
	}
	if raised == 0 {
		t.Error("the shuffles raised no p")
	}
	slices.Reverse(table.Names)
	slices.Reverse(table.Columns)
	backwards := resultOf(t, None, test, table).P
	slices.Reverse(backwards)
	wantNear(t, "p", backwards, forwards.P, 0)
}

func TestLeastP(t *testing.T) {
	got := []float64{
		LeastP([2]int{3, 3}, [2]int{1, 2}, false), LeastP([2]int{3, 4}, [2]int{}, false),
		LeastP([2]int{3, 3}, [2]int{1, 2}, true), LeastP([2]int{3, 3}, [2]int{1, 1}, true),
	}
	wantNear(t, "least p", got, []float64{2. / 20, 1. / 35, 1. / 60, 2. / 40}, 1e-12)
}

// tiedFeature has 3,432 deals, of which 186 have a t as large as its own.
func tiedFeature(origin, unit float64) *estimator.FeatureTable {
	values := []float64{1, 2, 3, 3, 2, 1, 3, 3, 4, 2, 4, 3, 4, 3}
	for row, x := range values {
		values[row] = origin + unit*x
	}
	return tableOf(7, values)
}

func permutationP(t *testing.T, table *estimator.FeatureTable, most int, seed uint64) []float64 {
	return results(t, Plan{Pipelines: []Pipeline{{None, WelchPermutation(0.05, 1, most)}}, Seed: seed}, table, 0)[0].P
}

func TestFewDealsGiveAnExactPUnderAnySeedShiftOrScale(t *testing.T) {
	for seed, scale := range [][2]float64{{0, 1}, {500.25, 0.0001}, {-1e6, 0.001}, {0.3, -1e-7}, {0, 1e100}} {
		got := permutationP(t, tiedFeature(scale[0], scale[1]), Enough, uint64(seed))
		wantNear(t, fmt.Sprint("p at ", scale), got, []float64{186. / 3432}, 0)
	}
}

func TestDealsAreEnumeratedOnlyWhereTheCapAllows(t *testing.T) {
	eight := tableOf(8, []float64{1, 2, 3, 3, 2, 1, 3, 2, 3, 4, 2, 4, 3, 4, 3, 2}) // It has 12,870 deals.
	for _, c := range []struct {
		table *estimator.FeatureTable
		most  int
		exact bool
	}{{tiedFeature(0, 1), 3432, true}, {tiedFeature(0, 1), 3431, false}, {eight, Enough, false}} {
		if same := near(permutationP(t, c.table, c.most, 1), permutationP(t, c.table, c.most, 2), 0); same != c.exact {
			t.Errorf("%d rows and at most %d shuffles: two seeds agree: %v", c.table.Rows(), c.most, same)
		}
	}
}

func TestSkippedShufflesChangeNoSelection(t *testing.T) {
	table := randomTable(4, 14, 100, 0.2)
	whole := resultOf(t, None, WelchPermutation(0.05, 1, Enough), table)
	quick := resultOf(t, None, WelchPermutation(0.05, 0.05, Enough), table)
	if len(whole.Selected(0.05)) == 0 || !slices.Equal(quick.Selected(0.05), whole.Selected(0.05)) {
		t.Errorf("selected %v, want %v", quick.Selected(0.05), whole.Selected(0.05))
	}
	for feature, p := range whole.P {
		if (p <= 0.05 || quick.P[feature] <= 0.05) && quick.P[feature] != p {
			t.Errorf("feature %d has p = %v, want %v", feature, quick.P[feature], p)
		}
	}
	if near(quick.P, whole.P, 0) {
		t.Error("no shuffle was skipped")
	}
}
