package draw_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/numeric/fit"
	"example.com/imputesim/internal/numeric/rng"
	"example.com/imputesim/internal/source/draw"
	"example.com/imputesim/internal/source/population"
)

// unlike has classes that differ in every way, so that a mix-up shows. σ_1 is 1, so it is its own standard form.
func unlike(n int, missing float64, mechanism population.Mechanism, errors population.Errors) population.Population {
	return population.Population{
		Classes: [2]population.Class{
			{N: n, HelperSD: 0.4, ResidualSD: 0.6, Missing: missing},
			{N: n, Mean: 0.5, HelperSD: 0.6, ResidualSD: 0.8, Missing: missing},
		},
		Slope: -2, HelperShift: 0.3, Errors: errors, Mechanism: mechanism, Strength: 1,
	}
}

func eachVersion(t *testing.T, test func(t *testing.T, version int)) {
	for version := 1; version <= rng.Version; version++ {
		t.Run(fmt.Sprint("stream ", version), func(t *testing.T) { test(t, version) })
	}
}

// sampler draws a population's replicates by rows.
type sampler struct {
	t    *testing.T
	rows *draw.RowSampler
}

func newSampler(t *testing.T, p population.Population, version int) *sampler {
	testkit.Must(t, p.Check())
	return &sampler{t: t, rows: draw.NewSource(&p, 1).Rows(version)}
}

func drawOne(t *testing.T, s draw.Sampler, replicate int, held *estimator.Dataset) fit.Data {
	batch := make([]estimator.Sample, 1)
	testkit.Must(t, s.Draw(t.Context(), int64(replicate), batch, held))
	return *batch[0].Internal()
}

func (s *sampler) moments(replicate int) fit.Data { return drawOne(s.t, s.rows, replicate, nil) }

func (s *sampler) held(replicate int) (data fit.Data, dataset *estimator.Dataset) {
	dataset = new(estimator.Dataset)
	return drawOne(s.t, s.rows, replicate, dataset), dataset
}

// listed is each class's rows, as they are drawn.
func (s *sampler) listed(replicate int) (rows [2][][]float64) {
	keep := func(class int, row []float64) { rows[class] = append(rows[class], slices.Clone(row)) }
	testkit.Must(s.t, s.rows.Each(s.t.Context(), int64(replicate), true, keep))
	return rows
}

// average gathers a mean with its standard error.
type average struct{ sums measure.Sums }

func (a *average) add(x float64) { a.sums.Add(x, 0) }

func (a *average) mean() measure.Estimate { return new(a.sums.Moments()).MeanOfD() }

func (a *average) variance() measure.Estimate { return new(a.sums.Moments()).Variance() }

func (a *average) is(t *testing.T, what string, want float64) {
	t.Helper()
	testkit.Agrees(t, what, a.mean().Value, want, a.mean().MCSE)
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

const featureCount = 11

// features are what a class's moments show of their joint law. A mean of no rows counts as 0.
func features(c fit.Class) [featureCount]float64 {
	some, gaps := min(c.Observed, 1), min(c.Missing, 1)
	return [...]float64{
		c.Observed, c.Missing, some * c.MeanS, some * c.MeanH, some * c.MeanS * c.MeanH, c.SS, c.SH, c.HH,
		math.Sqrt(max(c.SS*c.HH-c.SH*c.SH-1e-9, 0)), gaps * c.MissingMeanH, c.MissingHH,
	}
}

// checkSameLaw compares the means and variances of class 2's features under two ways of drawing.
func checkSameLaw(t *testing.T, what string, replicates int, ways ...func(replicate int) [2]fit.Class) {
	t.Helper()
	var seen [2][featureCount]average
	for replicate := range replicates {
		for way, draw := range ways {
			for i, x := range features(draw(replicate)[1]) {
				seen[way][i].add(x)
			}
		}
	}
	agree := func(what string, a, b measure.Estimate) {
		testkit.Agrees(t, what, a.Value, b.Value, math.Hypot(a.MCSE, b.MCSE))
	}
	for i := range featureCount {
		agree(fmt.Sprintf("%s: mean of feature %d", what, i), seen[0][i].mean(), seen[1][i].mean())
		agree(fmt.Sprintf("%s: variance of feature %d", what, i), seen[0][i].variance(), seen[1][i].variance())
	}
}

func (s *sampler) classes(replicate int) [2]fit.Class { return s.moments(replicate).Classes }

func TestSamplersAgreeDownToNoRows(t *testing.T) {
	mcar := func(n int, missing float64) population.Population {
		return unlike(n, missing, population.MCAR, population.Normal)
	}
	random := mcar(4, 0.5)
	random.Classes[1].N, random.RandomClasses = 2, true
	eachVersion(t, func(t *testing.T, version int) {
		for i, p := range []population.Population{
			mcar(4, 0.9), mcar(4, 0.75), mcar(4, 0.5), mcar(4, 0.25), mcar(2, 0), mcar(30, 0.4), mcar(401, 0.3),
			unlike(5, 0.5, population.MCARBernoulli, population.Normal), random,
		} {
			moments := draw.NewSource(&p, 2).Moments() // Another seed, so that the two are independent.
			byMoments := func(replicate int) [2]fit.Class { return drawOne(t, moments, replicate, nil).Classes }
			checkSameLaw(t, fmt.Sprint("population ", i), 30_000, byMoments, newSampler(t, p, version).classes)
		}
	})
}

// The two versions share no generator, table or loop, so each checks the other.
func TestStreamVersionsDrawTheSameLaw(t *testing.T) {
	// Lognormal features have tails too long for a normal error. TestEachLawHasItsQuantiles covers that law.
	for _, errors := range []population.Errors{population.Normal, population.Exponential, population.Uniform} {
		for _, mechanism := range population.Mechanisms {
			p := unlike(23, 0.4, mechanism, errors)
			what := fmt.Sprint(errors, " ", mechanism)
			checkSameLaw(t, what, 20_000, newSampler(t, p, 1).classes, newSampler(t, p, 2).classes)
		}
	}
}

// fingerprint changes with any draw of ten replicates, but not with the rounding of another processor.
func fingerprint(s *sampler) (sum float64) {
	for replicate := range 10 {
		for _, c := range s.classes(replicate) {
			sum += c.SS + c.SH/3 + c.MissingHH/7 + c.MeanS + c.Observed
		}
	}
	return sum
}

// If one of these changes, so do users' numbers, and that takes a new stream version.
func TestASeedKeepsItsNumbers(t *testing.T) {
	for _, c := range []struct {
		errors    population.Errors
		mechanism population.Mechanism
		want      [rng.Version]float64
	}{
		{population.Normal, population.MCAR, [...]float64{16559.788779344643, 16990.67964251341}},
		{population.T5, population.MCARBernoulli, [...]float64{17344.416752922916, 16823.169031173333}},
		{population.Exponential, population.MAR, [...]float64{13742.126453039766, 13503.159432638184}},
		{population.Uniform, population.MNAR, [...]float64{15322.4414192242, 15192.699342741}},
		{population.Lognormal, population.DetectionLimit, [...]float64{13931.51401564366, 13964.583654668337}},
	} {
		for i, want := range c.want {
			got := fingerprint(newSampler(t, unlike(501, 0.3, c.mechanism, c.errors), i+1))
			testkit.Close(t, fmt.Sprint(c.errors, " ", c.mechanism, " on stream ", i+1), got, want, 1e-12)
		}
	}
}

func TestAReplicateDoesNotDependOnThoseBeforeIt(t *testing.T) {
	eachVersion(t, func(t *testing.T, version int) {
		for _, mechanism := range population.Mechanisms {
			p := unlike(45, 0.3, mechanism, population.T5)
			p.SpareHelpers = 2
			used := newSampler(t, p, version)
			used.listed(3)
			if fmt.Sprint(used.listed(4)) != fmt.Sprint(newSampler(t, p, version).listed(4)) {
				t.Errorf("%s: a used sampler draws other rows than a new one", mechanism)
			}
		}
	})
}

// A replicate's lanes are seeded from its stream, so a fault there would tie neighbours together.
func TestReplicatesClassesAndSpareHelpersAreIndependent(t *testing.T) {
	p := unlike(8, 0, population.MCAR, population.Normal)
	p.Classes[1], p.HelperShift, p.SpareHelpers = p.Classes[0], 0, 1
	s := newSampler(t, p, rng.Version)
	var nextReplicate, otherClass, spare, residual [8]average
	before := s.listed(0)
	for replicate := 1; replicate < 20_000; replicate++ {
		rows := s.listed(replicate)
		for i, row := range rows[0] {
			nextReplicate[i].add(row[0] * before[0][i][0])
			otherClass[i].add(row[0] * rows[1][i][0])
			spare[i].add(row[0] * row[1])
			residual[i].add(row[0] * (row[2] - p.Slope*row[0]))
		}
		before = rows
	}
	for i := range nextReplicate {
		nextReplicate[i].is(t, fmt.Sprint("row ", i, " times the next replicate's"), 0)
		otherClass[i].is(t, fmt.Sprint("row ", i, " times the other class's"), 0)
		spare[i].is(t, fmt.Sprint("row ", i, " times its spare helper"), 0)
		residual[i].is(t, fmt.Sprint("row ", i, " times its residual"), 0)
	}
}

func TestCancellingStopsInsideAReplicate(t *testing.T) {
	s := newSampler(t, unlike(1_000_000, 0.3, population.MCAR, population.Normal), rng.Version)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	visited := 0
	err := s.rows.Each(ctx, 0, true, func(int, []float64) {
		visited++
		cancel()
	})
	if !errors.Is(err, context.Canceled) || visited > 10_000 {
		t.Errorf("got %v after %d rows", err, visited)
	}
}
