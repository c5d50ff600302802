package estimator_test

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/sim"
)

// rowMethods are the imputers that fill rows, in every form.
func rowMethods() (methods []estimator.Method) {
	for _, m := range []estimator.Method{
		estimator.Median(), estimator.Minimum(), estimator.HalfMinimum(), estimator.Downshift(),
		estimator.HotDeck(), estimator.PMM(5), estimator.KNN(5), estimator.Forest(3),
	} {
		methods = append(methods, m, m.ByClass())
		if m.UsesHelpers {
			methods = append(methods, m.ClassTerm())
		}
	}
	return methods
}

func linearMethods(t *testing.T, noise bool) (methods []estimator.Method) {
	for _, imputation := range fitted {
		m, err := estimator.Linear(estimator.Imputer{Method: imputation, Noise: noise})
		testkit.Must(t, err)
		methods = append(methods, m)
	}
	return methods
}

func impute(t *testing.T, m estimator.Method, classes [2]estimator.Table, rand estimator.Rand) *estimator.Dataset {
	t.Helper()
	d, err := estimator.NewDataset(classes[0], classes[1])
	testkit.Must(t, err)
	m.Impute(t.Context(), d, rand)
	return d
}

// randomTables have a positive S, and enough observed rows for every fit.
func randomTables(random estimator.Rand, helpers int, missing float64) (classes [2]estimator.Table) {
	for class := range classes {
		c := &classes[class]
		c.Helpers = make([][]float64, helpers)
		for row := range 12 + int(10*random.Float64()) {
			s := 20 + random.NormFloat64()
			for i := range c.Helpers {
				c.Helpers[i] = append(c.Helpers[i], 3+random.NormFloat64())
				s += c.Helpers[i][row] / float64(i+1)
			}
			if row >= helpers+3 && random.Float64() < missing {
				s = math.NaN()
			}
			c.S = append(c.S, s)
		}
	}
	return classes
}

func TestThreeHelpersAgreeWithNumpy(t *testing.T) {
	var classes [2]estimator.Table
	classes[0].Helpers, classes[1].Helpers = make([][]float64, 3), make([][]float64, 3)
	for _, record := range testkit.Records(t, testkit.ReadFile(t, "testdata/three-helpers.csv")) {
		c := &classes[int(record.Number("class"))-1]
		c.S = append(c.S, record.Number("s"))
		for i, name := range []string{"h", "h2", "h3"} {
			c.Helpers[i] = append(c.Helpers[i], record.Number(name))
		}
	}
	methods := slices.Concat(linearMethods(t, false), rowMethods())
	expected := testkit.Records(t, testkit.ReadFile(t, "testdata/three-helpers-expected.csv"))
	if len(expected) != 11 {
		t.Fatalf("read %d reference rows", len(expected))
	}
	for _, want := range expected {
		statistic, index := estimator.TwoPhase(), 0
		if want["statistic"] == "naive" {
			statistic = estimator.Naive()
			index = slices.IndexFunc(methods, func(m estimator.Method) bool { return m.Name == want["imputation"] })
		}
		got := statistic.Test(impute(t, methods[index], classes, sim.NewRand(1)).Sample, nil)
		for name, value := range map[string]float64{
			"difference": got.Difference, "variance": got.Variance, "df": got.DF,
		} {
			testkit.Close(t, want["imputation"]+" "+statistic.Name+" "+name, value, want.Number(name), 1e-9)
		}
	}
}

func TestCompletedRowsHaveTheSamplesMoments(t *testing.T) {
	random := sim.NewRand(1)
	for trial := range 30 {
		classes := randomTables(random, 1+trial%3, []float64{0.1, 0.6}[trial%2])
		for _, m := range slices.Concat(linearMethods(t, false), linearMethods(t, true), rowMethods()) {
			d := impute(t, m, classes, random)
			one, two := d.Split(d.Completed)
			squares := float64(len(one)-1)*stat.Variance(one, nil) + float64(len(two)-1)*stat.Variance(two, nil)
			testkit.Close(t, m.Name+": difference", stat.Mean(one, nil)-stat.Mean(two, nil), d.Sample.Difference(),
				1e-8)
			testkit.Close(t, m.Name+": variance", squares/float64(len(d.S)-2), d.Sample.CompletedVariance(), 1e-9)
		}
	}
}

func TestSpeltOutNoiseIsIndependentAndNormal(t *testing.T) {
	const draws = 20_000
	random := sim.NewRand(2)
	for helpers := 1; helpers <= 2; helpers++ {
		classes := randomTables(random, helpers, 0.6)
		plain := impute(t, linearMethods(t, false)[0], classes, nil)
		first := slices.IndexFunc(plain.S, math.IsNaN)
		second := first + 1 + slices.IndexFunc(plain.S[first+1:], math.IsNaN)
		sd, noisy := math.Sqrt(plain.Sample.ResidualVariance()), linearMethods(t, true)[0]
		var squares, fourths, products float64
		for range draws {
			d := impute(t, noisy, classes, random)
			x, y := (d.Completed[first]-plain.Completed[first])/sd, (d.Completed[second]-plain.Completed[second])/sd
			squares, fourths, products = squares+x*x, fourths+x*x*x*x, products+x*y
		}
		testkit.Agrees(t, "variance", squares/draws, 1, math.Sqrt(2.0/draws))
		testkit.Agrees(t, "kurtosis", fourths/draws, 3, math.Sqrt(96.0/draws))
		testkit.Agrees(t, "covariance", products/draws, 0, math.Sqrt(1.0/draws))
	}
}

func TestWithNothingMissingEveryImputerGivesTheOrdinaryTTest(t *testing.T) {
	random := sim.NewRand(3)
	for trial := range 10 {
		classes := randomTables(random, 1+trial%3, 0)
		for _, m := range slices.Concat(linearMethods(t, true), rowMethods()) {
			d := impute(t, m, classes, random)
			want := estimator.CompleteCase().Test(d.Sample, nil)
			if got := estimator.Naive().Test(d.Sample, nil); got != want || !got.Defined() {
				t.Errorf("%s gives %v, want exactly %v", m.Name, got, want)
			}
			pooled := estimator.RubinPMM(3, 5).Run(t.Context(), d, random).Result()
			testkit.Close(t, "rubin_pmm", pooled.T(), want.T(), 1e-12)
		}
	}
}

func TestDonorsGiveObservedValues(t *testing.T) {
	random := sim.NewRand(4)
	for trial := range 20 {
		classes := randomTables(random, 1+trial%3, 0.6)
		for _, m := range []estimator.Method{
			estimator.HotDeck(), estimator.PMM(5), estimator.PMM(99), estimator.KNN(1),
		} {
			blind, apart := impute(t, m, classes, random), impute(t, m.ByClass(), classes, random)
			for row := range blind.S {
				own := classes[min(row/blind.Size1, 1)].S
				if !slices.Contains(blind.S, blind.Completed[row]) || !slices.Contains(own, apart.Completed[row]) {
					t.Fatalf("%s gave row %d a value that no donor has", m.Name, row)
				}
			}
		}
	}
}

// differences are the moments of Δ over many imputations of one dataset.
func differences(t *testing.T, m estimator.Method, classes [2]estimator.Table, random estimator.Rand) measure.Moments {
	var sums measure.Sums
	d := impute(t, m, classes, random)
	for range 1500 {
		m.Impute(t.Context(), d, random)
		sums.Add(d.Sample.Difference(), 0)
	}
	return sums.Moments()
}

func TestTheOrderOfTheRowsChangesNoLaw(t *testing.T) {
	random := sim.NewRand(5)
	classes := randomTables(random, 2, 0.6)
	var reversed [2]estimator.Table
	backwards := func(column []float64) []float64 {
		column = slices.Clone(column)
		slices.Reverse(column)
		return column
	}
	for class, c := range classes {
		for _, helper := range c.Helpers {
			for row := range helper {
				helper[row] = math.Round(helper[row]) // Ties are where order could tell.
			}
			reversed[class].Helpers = append(reversed[class].Helpers, backwards(helper))
		}
		reversed[class].S = backwards(c.S)
	}
	const rounding = 1e-12 // For the imputers that draw nothing.
	for _, m := range rowMethods() {
		a, b := differences(t, m, classes, random), differences(t, m, reversed, random)
		for name, pair := range map[string][2]measure.Estimate{
			"mean": {a.MeanOfD(), b.MeanOfD()}, "variance": {a.Variance(), b.Variance()},
		} {
			testkit.Agrees(t, m.Name+": "+name+" of Δ", pair[0].Value, pair[1].Value,
				math.Hypot(pair[0].MCSE, pair[1].MCSE)+rounding)
		}
	}
}

// The classes have the same helper and the same gaps, so a blind imputer must fill them alike, and halfway.
func TestTiesLeakNoClass(t *testing.T) {
	var classes [2]estimator.Table
	for class := range classes {
		classes[class].Helpers = make([][]float64, 1)
		for row := range 40 {
			s := float64(10*class + row%2)
			if row%4 < 2 {
				s = math.NaN()
			}
			classes[class].S = append(classes[class].S, s)
			classes[class].Helpers[0] = append(classes[class].Helpers[0], float64(row%2))
		}
	}
	random := sim.NewRand(6)
	for _, m := range []estimator.Method{estimator.PMM(5), estimator.KNN(5), estimator.Forest(3)} {
		var gaps, level measure.Sums
		for range 1000 {
			d := impute(t, m, classes, random)
			gaps.Add(d.Completed[0]-d.Completed[40], 0)
			level.Add(stat.Mean(d.Completed, nil), 0)
		}
		apart, mean := new(gaps.Moments()).MeanOfD(), new(level.Moments()).MeanOfD()
		testkit.Agrees(t, m.Name+": class 1's gap less class 2's", apart.Value, 0, apart.MCSE)
		testkit.Agrees(t, m.Name+": completed mean", mean.Value, 5.5, mean.MCSE)
	}
}

func TestCollinearHelpersUndefineOnlyWhatFitsThem(t *testing.T) {
	random := sim.NewRand(7)
	classes := randomTables(random, 2, 0.5)
	for class := range classes {
		classes[class].Helpers[1] = affine(classes[class].Helpers[0], 0.3, 7)
	}
	pooled, knn := impute(t, linearMethods(t, false)[0], classes, nil), impute(t, estimator.KNN(5), classes, random)
	for name, c := range map[string]struct{ got, want bool }{
		"naive after pooled": {estimator.Naive().Test(pooled.Sample, nil).Defined(), false},
		"naive after pmm": {estimator.Naive().Test(impute(t, estimator.PMM(5), classes, random).Sample,
			nil).Defined(), false},
		"naive after knn": {estimator.Naive().Test(knn.Sample, nil).Defined(), true},
		"eq16 after knn":  {estimator.Eq16().Test(knn.Sample, nil).Defined(), false},
		"two_phase":       {estimator.TwoPhase().Test(knn.Sample, nil).Defined(), false},
		"rubin":           {estimator.Rubin(5).Test(knn.Sample, random).Defined(), false},
		"permutation":     {estimator.Permutation(99, 1).Run(t.Context(), knn, random).Defined(), false},
		"welch":           {estimator.Welch().Test(pooled.Sample, nil).Defined(), true},
	} {
		if c.got != c.want {
			t.Errorf("%s: defined is %v", name, c.got)
		}
	}
}

func TestAMethodWithFitGivesWhatItsLinesGive(t *testing.T) {
	for helpers := 1; helpers <= 3; helpers += 2 {
		classes := randomTables(sim.NewRand(8), helpers, 0.5)
		want := impute(t, linearMethods(t, true)[3], classes, sim.NewRand(9))
		copied := estimator.Method{Name: "copied", Noise: true,
			Fit: func(s *estimator.Sample, model *estimator.Model) bool {
				one, two := s.Classes()
				model.Intercepts, model.ResidualVariance = [2]float64{one.Mean, two.Mean},
					want.Sample.ResidualVariance()
				for helper := range s.Helpers() {
					one, two = want.Sample.ClassesWith(helper)
					for class, c := range []estimator.Class{one, two} {
						model.Slopes[class][helper] = c.Slope
						model.Intercepts[class] -= c.Slope * c.ObservedHelperMean
					}
				}
				return true
			}}
		got := impute(t, copied, classes, sim.NewRand(9))
		testkit.Close(t, "eq16", estimator.Eq16().Test(got.Sample, nil).T(),
			estimator.Eq16().Test(want.Sample, nil).T(), 1e-9)
		_, covariance := got.Sample.HelperCovariance(1, 0, helpers-1)
		testkit.Close(t, "covariance", covariance,
			stat.Covariance(classes[1].Helpers[0], classes[1].Helpers[helpers-1], nil), 1e-9)
	}
}

// Few rows have so few deals that a test can list them all.
func TestPermutationMatchesEveryDealListed(t *testing.T) {
	random := sim.NewRand(10)
	for helpers := 1; helpers <= 2; helpers++ {
		rows := randomTables(random, helpers, 0)[0]
		const observed, gaps, observed1 = 9, 2, 4
		deal := func(inClass1 int) (classes [2]estimator.Table) {
			classes[0].Helpers, classes[1].Helpers = make([][]float64, helpers), make([][]float64, helpers)
			for row := range observed + gaps {
				c, s := &classes[1-inClass1>>row&1], rows.S[row]
				if row >= observed {
					s = math.NaN()
				}
				c.S = append(c.S, s)
				for i := range c.Helpers {
					c.Helpers[i] = append(c.Helpers[i], rows.Helpers[i][row])
				}
			}
			return classes
		}
		checkAgainstAllDeals(t, deal, observed, observed1, random)
	}
}

func checkAgainstAllDeals(
	t *testing.T, deal func(inClass1 int) [2]estimator.Table, observed, observed1 int, random estimator.Rand,
) {
	type dealt struct {
		dataset *estimator.Dataset
		result  estimator.Result
	}
	var all []dealt
	for mask := range 1 << observed {
		for gap := 0; gap < 2 && bits.OnesCount(uint(mask)) == observed1; gap++ {
			d := impute(t, estimator.Median(), deal(mask|1<<(observed+gap)), nil)
			all = append(all, dealt{d, estimator.TwoPhase().Test(d.Sample, nil)})
		}
	}
	slices.SortFunc(all, func(a, b dealt) int { return cmp.Compare(math.Abs(b.result.T()), math.Abs(a.result.T())) })
	// Under 49 shuffles the test never stops early, so its hits are binomial.
	const shuffles, repeats = 49, 400
	for _, rank := range []int{5, 40, 120} {
		data, exact := all[rank], float64(rank+1)/float64(len(all))
		law := distuv.Binomial{N: shuffles, P: exact}
		var want float64
		for hits := 0.0; hits <= shuffles; hits++ {
			want += law.Prob(hits) * max((hits+1)/(shuffles+1), data.result.P())
		}
		got := 0.0
		for range repeats {
			got += estimator.Permutation(shuffles, 1).Run(t.Context(), data.dataset, random).P() / repeats
		}
		testkit.Agrees(t, fmt.Sprint("mean p at rank ", rank), got, want, law.StdDev()/(shuffles+1)/math.Sqrt(repeats))
	}
}

func TestSlowMethodsGiveUpWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	random := sim.NewRand(11)
	d := impute(t, estimator.Median(), randomTables(random, 2, 0.5), nil)
	for _, m := range []estimator.Method{estimator.PMM(5), estimator.KNN(5), estimator.Forest(1e9)} {
		m.Impute(ctx, d, random)
		if estimator.Naive().Test(d.Sample, nil).Defined() {
			t.Errorf("%s went on", m.Name)
		}
	}
	if estimator.RubinPMM(1e9, 5).Run(ctx, d, random).Defined() {
		t.Error("rubin_pmm went on")
	}
}

func TestAutoAlphaOfTheWorkedCase(t *testing.T) {
	var rows [2]estimator.Rows
	random := sim.NewRand(12)
	for class, counts := range [][2]int{{40, 24}, {160, 16}} {
		for row := range counts[0] {
			s := random.NormFloat64()
			if row < counts[1] {
				s = math.NaN()
			}
			rows[class].H, rows[class].S = append(rows[class].H, random.NormFloat64()), append(rows[class].S, s)
		}
	}
	sample, err := estimator.NewSample(rows[0], rows[1], estimator.Imputer{Method: estimator.ClassTerm}, nil)
	testkit.Must(t, err)
	testkit.Close(t, "α", math.Round(sample.AutoAlpha()), 984, 0)
}
