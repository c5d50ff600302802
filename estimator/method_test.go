package estimator_test

import (
	"fmt"
	"math"
	"testing"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/dev/testkit"
)

func withFit(fit func(*estimator.Model)) estimator.Method {
	return estimator.Method{Name: "mine", Fit: func(_ *estimator.Sample, model *estimator.Model) bool {
		fit(model)
		return true
	}}
}

func TestFitMayHandOverSlopesOfItsOwn(t *testing.T) {
	classes, slopes := randomTables(testkit.Rand(1), 2, 0.4), []float64{1, 2}
	mine := withFit(func(model *estimator.Model) { model.Slopes = [2][]float64{slopes, slopes} })
	first, second := impute(t, mine, classes, nil).Sample, impute(t, mine, classes, nil).Sample
	if first.Difference() != second.Difference() || slopes[1] != 2 {
		t.Errorf("Δ is %v and then %v, and the slopes are left as %v", first.Difference(), second.Difference(), slopes)
	}
	if alpha := first.AutoAlpha(); !math.IsNaN(alpha) {
		t.Errorf("the formula gives α = %v for a fit that it knows nothing of", alpha)
	}
}

func TestAMisusedMethodPanics(t *testing.T) {
	classes := randomTables(testkit.Rand(1), 2, 0.4)
	fitting := func(fit func(*estimator.Model)) func() { return func() { impute(t, withFit(fit), classes, nil) } }
	for want, misuse := range map[string]func(){
		"1 and 2 slopes for 2 helpers": fitting(func(m *estimator.Model) { m.Slopes[0] = m.Slopes[0][:1] }),
		"ResidualVariance of -1":       fitting(func(m *estimator.Model) { m.ResidualVariance = -1 }),
		"no -by-class form":            func() { linearMethods(t, false)[0].ByClass() },
	} {
		func() {
			defer func() { testkit.Says(t, fmt.Sprint(recover()), want) }()
			misuse()
		}()
	}
}

func TestNoiseMayBeSetOnALinearMethod(t *testing.T) {
	classes, later := randomTables(testkit.Rand(1), 1, 0.4), linearMethods(t, false)[0]
	later.Noise = true
	got, want := impute(t, later, classes, testkit.Rand(2)),
		impute(t, linearMethods(t, true)[0], classes, testkit.Rand(2))
	testkit.Close(t, "Δ", got.Sample.Difference(), want.Sample.Difference(), 1e-12)
}

// The gap is equally far from the donors with S = 0 and S = 10, on helpers that are whole numbers.
func TestKNNBreaksTiesAtRandomWhicheverRowIsFirst(t *testing.T) {
	const draws = 2000
	rows := [][3]float64{{4, 7, math.NaN()}, {3, 6, 0}, {5, 8, 10}, {31, 2, 99}, {17, 44, 99}, {-23, 19, 99},
		{90, 1, 99}}
	random := testkit.Rand(1)
	for first := range rows {
		tens := 0.0
		for range draws {
			table := estimator.Table{Helpers: make([][]float64, 2)}
			for i := range rows {
				row := rows[(first+i)%len(rows)]
				table.Helpers[0], table.Helpers[1] = append(table.Helpers[0], row[0]), append(table.Helpers[1], row[1])
				table.S = append(table.S, row[2])
			}
			estimator.KNN(1).Fill(t.Context(), table, random)
			tens += table.S[(len(rows)-first)%len(rows)] / 10
		}
		testkit.Agrees(t, fmt.Sprint("the share from one donor, with row ", first, " first"), tens/draws, 0.5,
			0.5/math.Sqrt(draws))
	}
}
