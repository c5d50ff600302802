package method_test

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/numeric/fit"
	"example.com/imputesim/internal/numeric/rng"
)

var base = method.Settings{
	Line: fit.KnownLine{Slope: 1, ResidualSD: 0.5}, Alpha: 1, LargestLevel: 1,
	Imputations: 3, Donors: 2, Trees: 2, Permutations: 9,
}

// changes move each key off its value in base.
var changes = map[method.Key]func(*method.Settings){
	method.Alpha:        func(s *method.Settings) { s.Alpha = 9 },
	method.Noise:        func(s *method.Settings) { s.Noise = true },
	method.KnownLine:    func(s *method.Settings) { s.Line.Slope = 2 },
	method.Imputations:  func(s *method.Settings) { s.Imputations = 4 },
	method.Donors:       func(s *method.Settings) { s.Donors = 4 },
	method.Trees:        func(s *method.Settings) { s.Trees = 3 },
	method.Permutations: func(s *method.Settings) { s.Permutations = 37 },
}

func newRandom() *rng.Stream {
	stream := new(rng.Stream)
	stream.Seek(rng.NewKey(1, "", "test"), 0)
	return stream
}

// imputed is a dataset with positive values, in which class T has observed[T] rows and five gaps.
func imputed(t *testing.T, imputer estimator.Method, observed [2]int, helpers int) *estimator.Dataset {
	return imputedWith(t, imputer, observed, [2]int{5, 5}, helpers)
}

func imputedWith(t *testing.T, imputer estimator.Method, observed, gaps [2]int, helpers int) *estimator.Dataset {
	random := newRandom()
	var classes [2]estimator.Table
	for class := range classes {
		table := &classes[class]
		table.Helpers = make([][]float64, helpers)
		for row := range observed[class] + gaps[class] {
			for i := range table.Helpers {
				table.Helpers[i] = append(table.Helpers[i], random.NormFloat64())
			}
			table.S = append(table.S, 20+3*float64(class)+table.Helpers[0][row]+random.NormFloat64())
			if row >= observed[class] {
				table.S[row] = math.NaN()
			}
		}
	}
	dataset, err := estimator.NewDataset(classes[0], classes[1])
	testkit.Must(t, err)
	imputer.Impute(t.Context(), dataset, random)
	return dataset
}

func usual(t *testing.T, imputer string) *estimator.Dataset {
	return imputed(t, method.Standard.Imputer(imputer).New(base), [2]int{12, 9}, 1)
}

func apply(t *testing.T, entry *method.Statistic, settings method.Settings, d *estimator.Dataset) estimator.Outcome {
	statistic := entry.New(settings)
	if statistic.OfMoments != nil {
		return estimator.ByT(statistic.OfMoments(d.Sample, newRandom()))
	}
	return statistic.OfDataset(t.Context(), d, newRandom())
}

func differ(a, b any) bool { return fmt.Sprint(a) != fmt.Sprint(b) }

func TestEachImputerHasItsFormsAndTheirLinearCounterparts(t *testing.T) {
	want := map[string]fit.Method{}
	for linear, name := range fit.MethodNames {
		want[name] = fit.Method(linear)
	}
	for _, name := range []string{"median", "minimum", "half-minimum", "downshift", "hot-deck"} {
		want[name], want[name+"-by-class"] = fit.Mean, fit.ClassMean
	}
	for _, name := range []string{"pmm", "knn", "forest"} {
		want[name], want[name+"-class-term"], want[name+"-by-class"] = fit.Pooled, fit.ClassTerm, fit.ByClass
	}
	for name, counterpart := range want {
		entry := method.Standard.Imputer(name)
		if entry == nil || entry.Fit != counterpart || entry.Linear != (name == counterpart.String()) {
			t.Errorf("%s is %+v, want the fit %s", name, entry, counterpart)
		}
	}
}

func TestAMethodReadsTheKeysThatItSaysItDoes(t *testing.T) {
	for key, change := range changes {
		changed := base
		change(&changed)
		for _, entry := range method.Standard.Imputers {
			before, after := usual(t, entry.Name), imputed(t, entry.New(changed), [2]int{12, 9}, 1)
			if reads := differ(before.Completed, after.Completed); reads != entry.Takes(key) {
				t.Errorf("%s changes with %s: %t, but its entry says otherwise", entry.Name, key, reads)
			}
		}
		for _, entry := range method.Standard.Statistics {
			d := usual(t, "pooled")
			if reads := differ(apply(t, entry, base, d), apply(t, entry, changed, d)); reads != entry.Takes(key) {
				t.Errorf("%s changes with %s: %t, but its entry says otherwise", entry.Name, key, reads)
			}
			if shared := entry.New(base).Shared; shared != "" && entry.Takes(key) &&
				shared == entry.New(changed).Shared {
				t.Errorf("%s would be shared between cells that differ in %s", entry.Name, key)
			}
		}
	}
}

func TestAStatisticIsSharedOnlyIfNoImputerChangesIt(t *testing.T) {
	noisy := base
	noisy.Noise = true
	for _, entry := range method.Standard.Statistics {
		want := apply(t, entry, base, usual(t, "pooled"))
		depends := slices.ContainsFunc(method.Standard.ImputerNames(), func(imputer string) bool {
			return differ(apply(t, entry, base, usual(t, imputer)), want)
		})
		shared := entry.New(base).Shared
		if depends != entry.UsesImputer() || depends != (shared == "") || shared != entry.New(noisy).Shared {
			t.Errorf("%s changes with the imputer: %t, and is shared as %q", entry.Name, depends, shared)
		}
	}
}

func TestCanBeDefinedAgreesWithTheMethods(t *testing.T) {
	for _, imputer := range method.Standard.Imputers {
		for _, helpers := range []int{1, 3} {
			for _, observed := range [][2]int{{2, 2}, {2, 3}, {3, 3}, {4, 9}, {5, 5}} {
				for _, gaps := range [][2]int{{5, 5}, {0, 5}, {0, 0}} {
					checkCanBeDefined(t, imputer, observed, gaps, helpers)
				}
			}
		}
	}
}

func checkCanBeDefined(t *testing.T, imputer *method.Imputer, observed, gaps [2]int, helpers int) {
	d := imputedWith(t, imputer.New(base), observed, gaps, helpers)
	counts, hasGaps := [2]float64{float64(observed[0]), float64(observed[1])}, [2]bool{gaps[0] > 0, gaps[1] > 0}
	for _, entry := range method.Standard.Statistics {
		can, is := entry.CanBeDefined(imputer, counts, helpers, hasGaps), apply(t, entry, base, d).Defined()
		if can != is {
			t.Errorf("%s after %s, with %v observed, %v gaps and %d helpers: defined is %t, but CanBeDefined %t",
				entry.Name, imputer.Name, observed, gaps, helpers, is, can)
		}
	}
}

func TestAUsersMethodMayImputeAgain(t *testing.T) {
	byClass, err := estimator.Linear(estimator.Imputer{Method: estimator.ByClass})
	testkit.Must(t, err)
	r := method.New()
	testkit.Must(t, r.AddTest(estimator.Test{
		Name: "of_rows",
		Run: func(ctx context.Context, d *estimator.Dataset, rand estimator.Rand) estimator.Outcome {
			estimator.PMM(2).ByClass().Impute(ctx, d, rand)
			return estimator.ByT(estimator.Eq16().Test(d.Sample, nil))
		},
	}))
	testkit.Must(t, r.AddStatistic(estimator.Statistic{
		Name: "of_moments",
		Test: func(s *estimator.Sample, _ estimator.Rand) estimator.Result {
			byClass.Impute(t.Context(), &estimator.Dataset{Sample: s}, nil)
			return estimator.Eq16().Test(s, nil)
		},
	}))
	for _, name := range []string{"of_rows", "of_moments"} {
		d := imputed(t, r.Imputer("pooled").New(base), [2]int{9, 12}, 2)
		before, own := apply(t, r.Statistic("eq16"), base, d), apply(t, r.Statistic(name), base, d)
		if after := apply(t, r.Statistic("eq16"), base, d); after != before || own == before || !own.Defined() {
			t.Errorf("%s gave %v, and changed eq16 from %v to %v", name, own, before, after)
		}
	}
}

func TestAStatisticIsKnownByItsFormulaAndNotItsName(t *testing.T) {
	renamed, impostor := estimator.Eq27(3), estimator.Naive()
	renamed.Name = "welch"
	impostor.Test = func(*estimator.Sample, estimator.Rand) estimator.Result { return estimator.Result{} }
	for _, c := range []struct {
		statistic estimator.Statistic
		want      string
	}{
		{renamed, "eq27"}, {estimator.Eq27Auto(), "eq27"}, {estimator.Eq17(), "eq17"}, {estimator.Rubin(7), "rubin"},
		{estimator.TwoPhase(), "two_phase"}, {estimator.NaiveObserved(), "naive_obs"},
	} {
		if got := method.Identify(c.statistic); got != method.Standard.Statistic(c.want) {
			t.Errorf("%s is taken for %s", c.want, got.Name)
		}
	}
	if got := method.Identify(impostor); got.Origin != method.Users || got.Theory != nil {
		t.Errorf("another formula named naive is taken for %+v", got)
	}
}

func fillWith(value float64) func(context.Context, estimator.Table, estimator.Rand) bool {
	return func(_ context.Context, table estimator.Table, _ estimator.Rand) bool {
		for row := range table.S { // It spoils all that it is shown.
			table.S[row], table.Helpers[0][row] = value, 0
		}
		return true
	}
}

func TestAUsersImputerGetsItsFormsAndFillsOnlyTheGaps(t *testing.T) {
	r := method.New()
	testkit.Must(t, r.AddImputer(estimator.Method{Name: "seven", Fill: fillWith(7), UsesHelpers: true}))
	testkit.Must(t, r.AddImputer(estimator.Method{Name: "endless", Fill: fillWith(math.Inf(1))}))
	added := r.ImputerNames()[len(method.Standard.Imputers):]
	if differ(added, "[seven seven-class-term seven-by-class endless endless-by-class]") {
		t.Fatalf("it added %v", added)
	}
	untouched := usual(t, "mean")
	for _, name := range added {
		d, want := imputed(t, r.Imputer(name).New(base), [2]int{12, 9}, 1), fmt.Sprint(untouched.S)
		if strings.HasPrefix(name, "seven") {
			want = strings.ReplaceAll(want, "NaN", "7")
		}
		if differ(d.Table, untouched.Table) || differ(d.Completed, want) {
			t.Errorf("%s left the rows %v, completed as %v", name, d.Table, d.Completed)
		}
	}
}

func TestAUsersTestSeesACopyOfWhatItNeeds(t *testing.T) {
	for needs, want := range map[estimator.Needs][2]int{
		estimator.Moments: {0, 0}, estimator.ObservedRows: {31, 0}, estimator.CompletedRows: {31, 31},
	} {
		var seen [2]int
		run := func(_ context.Context, d *estimator.Dataset, _ estimator.Rand) estimator.Outcome {
			seen = [2]int{len(d.S), len(d.Completed)}
			for _, column := range append([][]float64{d.S, d.Completed}, d.Helpers...) {
				slices.Sort(column)
			}
			return estimator.OnlyP(0.5)
		}
		r, d, untouched := method.New(), usual(t, "pooled"), usual(t, "pooled")
		testkit.Must(t, r.AddTest(estimator.Test{Name: "mine", Needs: needs, Run: run}))
		apply(t, r.Statistic("mine"), base, d)
		if seen != want || differ(d.Table, untouched.Table) || differ(d.Completed, untouched.Completed) {
			t.Errorf("with Needs %d it saw %v rows, want %v; and left %v", needs, seen, want, d.Table)
		}
		failed := imputed(t, r.Imputer("by-class").New(base), [2]int{2, 9}, 1)
		if defined := apply(t, r.Statistic("mine"), base,
			failed).Defined(); defined == (needs == estimator.CompletedRows) {
			t.Errorf("with Needs %d, after an imputer that failed, defined is %t", needs, defined)
		}
	}
}

func TestABadMethodIsRefusedAndLeavesNothingBehind(t *testing.T) {
	r, fill, test := method.New(), fillWith(0), estimator.Naive().Test
	fitLine := func(*estimator.Sample, *estimator.Model) bool { return true }
	testkit.Must(t, r.AddImputer(estimator.Method{Name: "mine-by-class", Fit: fitLine}))
	imputers, statistics := r.ImputerNames(), r.StatisticNames()
	for _, c := range []struct {
		err  error
		want string
	}{
		{r.AddImputer(estimator.Method{Name: "mine"}), "either Fill or Fit"},
		{r.AddImputer(estimator.Method{Name: "mine", Fill: fill, Fit: fitLine}), "either Fill or Fit"},
		{r.AddImputer(estimator.Method{Name: "Hot_Deck", Fill: fill}), "hot-deck is taken"},
		{r.AddImputer(estimator.Method{Name: "mine", Fill: fill}), "mine-by-class is taken"},
		{r.AddImputer(estimator.Method{Name: "", Fill: fill}), "a name is a letter"},
		{r.AddStatistic(estimator.Statistic{Name: "mine"}), "needs a Test"},
		{r.AddStatistic(estimator.Statistic{Name: "twophase", Test: test}), "two_phase is taken"},
		{r.AddStatistic(estimator.Statistic{Name: "=1,2", Test: test}), "a name is a letter"},
		{r.AddTest(estimator.Test{Name: "mine"}), "needs a Run"},
		{r.AddTest(estimator.Permutation(9, 1)), "permutation is taken"},
	} {
		testkit.Refused(t, c.err, c.want)
	}
	if !slices.Equal(r.ImputerNames(), imputers) || !slices.Equal(r.StatisticNames(), statistics) {
		t.Errorf("the registry now has %v and %v", r.ImputerNames(), r.StatisticNames())
	}
	if method.Standard.Imputer("mine-by-class") != nil {
		t.Error("adding to one registry changed the standard one")
	}
}
