package screen_test

import (
	"context"
	"errors"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/combin"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/features"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/pipeline"
	"example.com/imputesim/internal/screen"
)

// The tables are like one from metabolomics, dealt at random into 15 rows and 108: skewed, correlated, with gaps.
func TestSkewInUnequalClassesGivesNoFalseDiscoveries(t *testing.T) {
	const deals, width = 200, 40
	for _, helpers := range [][]string{nil, {"h"}} {
		var byQ, byShuffles float64
		for seed := range uint64(deals) {
			skewed := each(width, func(_, _ int, h float64, r estimator.Rand) float64 {
				return gap(math.Exp(0.5*h+r.NormFloat64()), 0.05, r)
			})
			options := features.Options{Target: "g", Helpers: helpers, Ignore: []string{"h"}}
			ranking := shuffled(t, makeTable(seed, 15, 108, numbered(width), skewed), options)
			if ranking.Ranked[0].Q < 0.05 {
				byQ += 1.0 / deals
			}
			if slices.ContainsFunc(ranking.Ranked, ranking.Selects) {
				byShuffles += 1.0 / deals
			}
		}
		most := 0.05 + measure.DecisiveZ*math.Sqrt(0.05*0.95/deals)
		if byShuffles > most || byQ <= most {
			t.Errorf("helpers %q: q selects in %.3f of deals and q_permutation in %.3f, not either side of %.3f",
				helpers, byQ, byShuffles, most)
		}
	}
}

func TestPPermutationAgreesWithEveryDeal(t *testing.T) {
	const size1, size2 = 5, 11
	x := []float64{0.1, 0.2, 0.3, 0.4, 0.6, 0.35, 0.5, 0.9, 1.1, 1.6, 2.2, 2.4, 3.1, 3.3, 0.7, 1.4}
	tSquared := func(chosen []int) float64 {
		var one, two []float64
		for row, value := range x {
			if slices.Contains(chosen, row) {
				one = append(one, value)
			} else {
				two = append(two, value)
			}
		}
		difference := stat.Mean(one, nil) - stat.Mean(two, nil)
		return difference * difference / (stat.Variance(one, nil)/size1 + stat.Variance(two, nil)/size2)
	}
	deals, exact := combin.Combinations(len(x), size1), 0.0
	for _, deal := range deals {
		if tSquared(deal) >= tSquared(deals[0])*(1-1e-9) {
			exact += 1 / float64(len(deals))
		}
	}
	// Each copy of the feature has shuffles of its own.
	const copies = 400
	row := -1
	text := makeTable(1, size1, size2, numbered(copies), func(int, float64, estimator.Rand) []float64 {
		row++
		return slices.Repeat(x[row:row+1], copies)
	})
	ranking := rank(t, text, noHelper)
	testkit.Must(t, ranking.Shuffle(t.Context(), engine.Pool{}, 999, 1))
	var ps []float64
	for _, f := range ranking.Ranked {
		ps = append(ps, f.PPermutation)
	}
	// No copy reaches 50 hits, so each p is (hits + 1)/1000.
	testkit.Agrees(t, "p_permutation", stat.Mean(ps, nil), (999*exact+1)/1000, math.Sqrt(exact*(1-exact)/999/copies))

	// With shuffles enough for all 4,368 deals, each is tried once.
	row = -1
	text = makeTable(1, size1, size2, "x", func(int, float64, estimator.Rand) []float64 {
		row++
		return x[row : row+1]
	})
	for seed := range uint64(3) {
		ranking = rank(t, text, noHelper)
		testkit.Must(t, ranking.Shuffle(t.Context(), engine.Pool{}, len(deals), seed))
		testkit.Close(t, "the exact p_permutation", ranking.Ranked[0].PPermutation, exact, 1e-9)
		testkit.Says(t, said(ranking), "the exact p from every way")
	}
}

func oneEffectAmong(width, size int, shift float64) string {
	return makeTable(1, size, size, numbered(width),
		each(width, func(i, class int, h float64, r estimator.Rand) float64 {
			if i == 0 {
				return h + r.NormFloat64() + shift*float64(class)
			}
			return gap(h+r.NormFloat64(), 0.1, r)
		}))
}

func TestShufflesGoOnUntilTheyLimitNothing(t *testing.T) {
	const width = 300
	text := oneEffectAmong(width, 30, 4)
	ranking := shuffled(t, text, noHelper)
	if top := ranking.Ranked[0]; !ranking.Selects(top) || top.PPermutation > 0.05/width/10 {
		t.Errorf("the one effect has p_permutation = %v", top.PPermutation)
	}
	capped := rank(t, text, noHelper)
	testkit.Must(t, capped.Shuffle(t.Context(), engine.Pool{}, 999, 1))
	testkit.Close(t, "p_permutation", capped.Ranked[0].PPermutation, 0.001, 0)
	testkit.Says(t, said(capped), "selects 0 features", "would have added 1", "999 shuffles may be too few",
		"1 of 300 tested features (x0)")
}

func TestOnlyTheSeedChangesTheShuffles(t *testing.T) {
	text := oneEffectAmong(30, 20, 2)
	var reversed strings.Builder
	for line := range strings.Lines(text) {
		fields := strings.Split(strings.TrimSpace(line), ",")
		slices.Reverse(fields)
		reversed.WriteString(strings.Join(fields, ",") + "\n")
	}
	run := func(text string, workers int, seed uint64) map[string]testkit.Record {
		ranking := rank(t, text, withHelper)
		testkit.Must(t, ranking.Shuffle(t.Context(), engine.Pool{Workers: workers}, pipeline.Enough, seed))
		return byFeature(t, ranking)
	}
	want := run(text, 1, 1)
	if !reflect.DeepEqual(run(reversed.String(), 5, 1), want) || reflect.DeepEqual(run(text, 1, 2), want) {
		t.Error("the workers or the order of the columns matter, or the seed does not")
	}
	for f := range maps.Values(want) {
		if !(f.Number("p_permutation") >= f.Number("p") && f.Number("q_permutation") >= f.Number("q")) {
			t.Errorf("the shuffles lowered a p: %v", f)
		}
	}
}

func TestShufflesOfHugeValuesDoNotOverflow(t *testing.T) {
	pPermutation := func(unit float64) float64 {
		text := makeTable(1, 20, 20, "x", each(1, func(_, class int, h float64, _ estimator.Rand) float64 {
			return unit * (h + 2*float64(class))
		}))
		return shuffled(t, text, noHelper).Ranked[0].PPermutation
	}
	testkit.Close(t, "p_permutation", pPermutation(0x1p600), pPermutation(1), 1e-9)
}

// The strongest feature has 3 values in each class, which no shuffle can vouch for, and 20 others are selected.
func TestTheStrongestFeatureIsAlwaysPrinted(t *testing.T) {
	row := -1
	others := each(20, func(_, class int, _ float64, r estimator.Rand) float64 {
		return r.NormFloat64() + 2*float64(class)
	})
	text := makeTable(1, 20, 20, "strongest,"+numbered(20), func(class int, h float64, r estimator.Rand) []float64 {
		row++
		return append([]float64{gap(h+1e6*float64(class), float64(min(row%20/3, 1)), r)}, others(class, h, r)...)
	})
	ranking := shuffled(t, text, noHelper)
	if top := ranking.Ranked[0]; top.Name != "strongest" || ranking.Selects(top) {
		t.Fatalf("got %+v", top)
	}
	testkit.Says(t, ranking.Terminal(), "selects 20 features", "\nstrongest*")
}

func TestARareLevelDoesNotHideAnEffect(t *testing.T) {
	row := 0
	text := makeTable(1, 40, 40, "site,x", func(class int, h float64, r estimator.Rand) []float64 {
		row++
		if row%40 == 1 {
			return []float64{71, h + 3*float64(class)}
		}
		return []float64{70, gap(h+3*float64(class)+r.NormFloat64(), 0.2, r)}
	})
	text = strings.NewReplacer(",70,", ",common,", ",71,", ",rare,").Replace(text)
	ranking := shuffled(t, text, features.Options{Target: "g", Helpers: []string{"h,site"}})
	if top := ranking.Ranked[0]; !top.TwoPhase || !ranking.Selects(top) {
		t.Errorf("got %+v", top)
	}
}

func TestLargeClassesNeedNoShuffle(t *testing.T) {
	ranking := shuffled(t, oneEffectAmong(1, pipeline.LargeClass+1, 0.1), noHelper)
	if f := ranking.Ranked[0]; f.PPermutation != f.P || ranking.Held.Holds(f.Feature) {
		t.Errorf("got %+v", f)
	}
	testkit.Says(t, said(ranking), "no shuffle is needed")
}

func TestWithoutShufflesItSaysWhatIsLeftOut(t *testing.T) {
	ranking := rank(t, clean, withHelper)
	testkit.Must(t, ranking.Shuffle(t.Context(), engine.Pool{}, 0, 1))
	testkit.Says(t, byFeature(t, ranking)["x"]["q_permutation"]+said(ranking), "NA3 features",
		"q_permutation are left out")
}

func TestShufflesStopWhenTold(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	ranking := screen.Rank(read(t, oneEffectAmong(1, 100, 9), noHelper), estimator.Eq27(1), 1e-12)
	err := ranking.Shuffle(ctx, engine.Pool{Progress: func(float64) { cancel() }}, pipeline.Enough, 1)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
