package estimator_test

import (
	"math"
	"slices"
	"testing"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/sim"
)

var fitted = []estimator.Imputation{estimator.Pooled, estimator.Mean, estimator.ClassTerm, estimator.ByClass,
	estimator.ClassMean}

func apply(t *testing.T, name string, imputation estimator.Imputation, rows [2]estimator.Rows) estimator.Result {
	t.Helper()
	sample, err := estimator.NewSample(rows[0], rows[1], estimator.Imputer{Method: imputation}, nil)
	testkit.Must(t, err)
	statistic := method.Standard.Statistic(name).New(method.Settings{Alpha: 1, Imputations: 5})
	return statistic.OfMoments(sample, sim.NewRand(1))
}

// ofMoments names the built-in statistics that need only a Sample.
func ofMoments() (names []string) {
	for _, statistic := range method.Standard.Statistics {
		if statistic.Needs == estimator.Moments {
			names = append(names, statistic.Name)
		}
	}
	return names
}

func workedExample(t *testing.T) (rows [2]estimator.Rows) {
	for _, record := range testkit.Records(t, testkit.ReadFile(t, "testdata/worked-example.csv")) {
		class := &rows[int(record.Number("class"))-1]
		class.H, class.S = append(class.H, record.Number("h")), append(class.S, record.Number("s"))
	}
	return rows
}

func TestWorkedExampleAgreesWithR(t *testing.T) {
	rows, expected := workedExample(t), testkit.Records(t, testkit.ReadFile(t, "testdata/worked-example-expected.csv"))
	if len(expected) != 37 {
		t.Fatalf("read %d reference rows", len(expected))
	}
	for _, want := range expected {
		methods := []estimator.Imputation{estimator.Imputation(want["imputation"])}
		if methods[0] == "any" {
			methods = fitted
		}
		for _, method := range methods {
			got := apply(t, want["statistic"], method, rows)
			for name, value := range map[string]float64{
				"difference": got.Difference, "variance": got.Variance, "df": got.DF, "p": got.P(),
			} {
				testkit.Close(t, string(method)+" "+want["statistic"]+" "+name, value, want.Number(name), 1e-10)
			}
		}
	}
}

// The values are R 4.5's t.test(s ~ class).
func TestWelchAgreesWithR(t *testing.T) {
	got := apply(t, "welch", estimator.Mean, workedExample(t))
	testkit.Close(t, "t", got.T(), -0.873746027092473, 1e-10)
	testkit.Close(t, "df", got.DF, 9.979462684503, 1e-10)
}

func TestKnownLineGivesTheTTestOfTheFilledRows(t *testing.T) {
	rows, line := workedExample(t), &estimator.Line{Slope: 0.7, Intercept: -0.2}
	sample, err := estimator.NewSample(rows[0], rows[1], estimator.Imputer{Method: estimator.Known, Line: line}, nil)
	testkit.Must(t, err)
	for _, class := range rows {
		for i, s := range class.S {
			if math.IsNaN(s) {
				class.S[i] = line.Slope*class.H[i] + line.Intercept
			}
		}
	}
	testkit.Close(t, "t", estimator.Naive().Test(sample, nil).T(), apply(t, "complete_case", estimator.Mean, rows).T(),
		1e-12)
}

func randomRows(random estimator.Rand, missing float64) (rows [2]estimator.Rows) {
	for class := range rows {
		for i := range 5 + int(30*random.Float64()) {
			h := random.NormFloat64()
			s := h + random.NormFloat64()
			if i >= 3 && random.Float64() < missing {
				s = math.NaN()
			}
			rows[class].H, rows[class].S = append(rows[class].H, h), append(rows[class].S, s)
		}
	}
	return rows
}

func affine(values []float64, scale, shift float64) []float64 {
	values = slices.Clone(values)
	for i := range values {
		values[i] = scale*values[i] + shift
	}
	return values
}

func TestPropertiesOfEveryStatistic(t *testing.T) {
	random := sim.NewRand(1)
	for range 40 {
		rows := randomRows(random, 0.4)
		scaleS, scaleH, shiftS, shiftH := math.Pow(10, 200*random.Float64()-100), math.Exp(3*random.NormFloat64()),
			random.NormFloat64(), random.NormFloat64()
		for _, name := range ofMoments() {
			if name == "eq26" { // Its α̂ depends on the ratio of the two units.
				scaleH = scaleS
			}
			var moved [2]estimator.Rows
			for i := range rows {
				moved[i] = estimator.Rows{
					H: affine(rows[i].H, scaleH, 50*scaleH*shiftH), S: affine(rows[i].S, scaleS, 50*scaleS*shiftS),
				}
			}
			for _, method := range fitted {
				what, original, changed := name+" after "+string(method), apply(t, name, method, rows),
					apply(t, name, method, moved)
				testkit.Close(t, what+", shifted and scaled: t", changed.T(), original.T(), 1e-7)
				testkit.Close(t, what+", shifted and scaled: df", changed.DF, original.DF, 1e-7)
				if name != "rubin" { // Its draws would go to the other class.
					testkit.Close(t, what+", classes swapped",
						-apply(t, name, method, [2]estimator.Rows{rows[1], rows[0]}).T(), original.T(), 1e-9)
				}
			}
		}
	}
}

func TestNothingMissing(t *testing.T) {
	random := sim.NewRand(2)
	for range 40 {
		rows := randomRows(random, 0)
		for _, method := range fitted {
			want := apply(t, "complete_case", method, rows)
			for _, name := range []string{"naive", "naive_obs", "eq16", "eq17", "eq26", "eq27"} {
				if got := apply(t, name, method, rows); got != want {
					t.Errorf("%s after %s is %v, want exactly %v", name, method, got, want)
				}
			}
			testkit.Close(t, "rubin", apply(t, "rubin", method, rows).T(), want.T(), 1e-12)
			testkit.Close(t, "two_phase", apply(t, "two_phase", method, rows).T(), apply(t, "welch", method, rows).T(),
				1e-10)
		}
	}
}

func TestWhatIsUndefined(t *testing.T) {
	gap := math.NaN()
	full := estimator.Rows{H: []float64{1, 2, 4, 5}, S: []float64{1, 3, 2, 7}}
	flat := estimator.Rows{H: []float64{3, 3, 3, 3}, S: []float64{1, 3, 2, gap}}
	constant := estimator.Rows{H: full.H, S: []float64{0.07, 0.07, 0.07, gap}}
	perfect := estimator.Rows{H: full.H, S: []float64{0.1, 0.2, 0.4, gap}}
	ownFit := []string{"complete_case", "welch"}
	for name, c := range map[string]struct {
		rows    [2]estimator.Rows
		method  estimator.Imputation
		defined []string
	}{
		"no rows": {[2]estimator.Rows{{}, full}, estimator.Pooled, nil},
		"one observed row": {[2]estimator.Rows{{H: full.H, S: []float64{1, gap, gap, gap}}, full}, estimator.Pooled,
			nil},
		"two observed rows": {[2]estimator.Rows{{H: full.H, S: []float64{1, 2, gap, gap}}, full}, estimator.ByClass,
			append(ownFit, "rubin")},
		"constant helper":  {[2]estimator.Rows{flat, flat}, estimator.Pooled, ownFit},
		"constant feature": {[2]estimator.Rows{constant, constant}, estimator.ClassTerm, nil},
		"perfect helper":   {[2]estimator.Rows{perfect, perfect}, estimator.ByClass, ofMoments()},
	} {
		for _, statistic := range ofMoments() {
			got, want := apply(t, statistic, c.method, c.rows), slices.Contains(c.defined, statistic)
			if got.Defined() != want || math.IsNaN(got.P()) == want {
				t.Errorf("%s: %s is %v, want defined = %v", name, statistic, got, want)
			}
		}
	}
}

func TestNewSampleRefusesBadInput(t *testing.T) {
	good, pooled := estimator.Rows{H: []float64{1, 2}, S: []float64{1, 2}}, estimator.Imputer{Method: estimator.Pooled}
	for message, c := range map[string]struct {
		rows    estimator.Rows
		imputer estimator.Imputer
	}{
		"2 values of H but 0": {estimator.Rows{H: good.H}, pooled},
		"H must be finite":    {estimator.Rows{H: []float64{1, math.NaN()}, S: good.S}, pooled},
		"is not one of":       {good, estimator.Imputer{}},
		"needs a Line":        {good, estimator.Imputer{Method: estimator.Known}},
		"needs a Rand":        {good, estimator.Imputer{Method: estimator.Mean, Noise: true}},
	} {
		_, err := estimator.NewSample(good, c.rows, c.imputer, nil)
		testkit.Refused(t, err, message)
	}
}
