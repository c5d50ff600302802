package engine_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync/atomic"
	"testing"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/numeric/fit"
	"example.com/imputesim/internal/numeric/rng"
	"example.com/imputesim/internal/numeric/student"
	"example.com/imputesim/internal/source/population"
)

var settings = method.Settings{
	Line: fit.KnownLine{Slope: 1, ResidualSD: 0.6}, Alpha: 1, LargestLevel: 0.2,
	Imputations: 3, Donors: 3, Trees: 2, Permutations: 19,
}

func newCell(sampler engine.Sampler, n int, imputer string, noise bool) *engine.Cell {
	class, own := population.Class{N: n, HelperSD: 0.8, ResidualSD: 0.6, Missing: 0.3}, settings
	own.Noise = noise
	return &engine.Cell{
		Number: 1, Sampler: sampler, Stream: rng.Version, Needs: estimator.Moments,
		Imputer: method.Standard.Imputer(imputer).New(own),
		Population: population.Population{
			Classes: [2]population.Class{class, class}, Slope: 1, Errors: population.Normal, Mechanism: population.MCAR,
		},
	}
}

func builtIn(names ...string) (statistics []engine.Statistic) {
	for _, name := range names {
		statistics = append(statistics, method.Standard.Statistic(name).New(settings))
	}
	return statistics
}

// spy is a statistic that is only shown each dataset.
func spy(see func(*estimator.Dataset)) engine.Statistic {
	look := func(_ context.Context, d *estimator.Dataset, _ estimator.Rand) estimator.Outcome {
		see(d)
		return estimator.Outcome{}
	}
	return engine.Statistic{Name: "spy", OfDataset: look}
}

func scoring(replicates int64, cells []*engine.Cell, statistics ...engine.Statistic) engine.Scoring {
	return engine.Scoring{
		Plan:       engine.Plan{Cells: cells, Seed: 1, Replicates: replicates},
		Statistics: func(int) []engine.Statistic { return statistics },
		Tests:      student.NewTests([]float64{0.05, 0.2}),
	}
}

func tally(t *testing.T, workers int, s engine.Scoring) []*measure.Cell {
	t.Helper()
	totals, err := s.Job(engine.Options{}).Tally(t.Context(), engine.Pool{Workers: workers})
	testkit.Must(t, err)
	return totals
}

// same compares every bit, and takes NaN as equal to itself.
func same(a, b any) bool { return fmt.Sprint(a) == fmt.Sprint(b) }

// everyImputer is a cell for each built-in imputer, with and without noise, all on one population.
func everyImputer(change func(*engine.Cell)) (cells []*engine.Cell) {
	for _, imputer := range method.Standard.Imputers {
		for _, noise := range []bool{false, true} {
			if !noise || imputer.Takes(method.Noise) {
				cell := newCell(engine.Rows, 12, imputer.Name, noise)
				change(cell)
				cells = append(cells, cell)
			}
		}
	}
	return cells
}

// firstGap reads the completed rows, and would change with their order or their noise.
var firstGap = engine.Statistic{
	Name: "first_gap",
	OfDataset: func(_ context.Context, d *estimator.Dataset, rand estimator.Rand) estimator.Outcome {
		row := max(slices.IndexFunc(d.S, math.IsNaN), 0)
		return estimator.ByT(estimator.Result{Difference: d.Completed[row], Variance: rand.Float64(), DF: 5})
	},
}

func TestACellHasTheSameNumbersAloneAsInAGroup(t *testing.T) {
	ofMoments := builtIn("naive", "eq14", "eq16", "eq26", "eq27", "complete_case", "two_phase", "rubin")
	ofRows := slices.Concat(ofMoments, builtIn("permutation", "rubin_pmm"), []engine.Statistic{firstGap})
	for name, c := range map[string]struct {
		change     func(*engine.Cell)
		statistics []engine.Statistic
	}{
		"only some hold rows": {func(*engine.Cell) {}, ofMoments},
		"tests read rows":     {func(c *engine.Cell) { c.Needs = estimator.CompletedRows }, ofRows},
		"spare helpers, and fits that fail": {func(c *engine.Cell) {
			c.Population.SpareHelpers, c.Population.Mechanism, c.Population.Strength = 5, population.MNAR, 1
			c.Population.Classes[1].Missing, c.Needs = 0.7, estimator.CompletedRows
		}, ofRows},
	} {
		cells := everyImputer(c.change)
		grouped := scoring(60, cells, c.statistics...)
		if groups := grouped.Job(engine.Options{}).Groups; len(groups) != 1 {
			t.Fatalf("%s: the cells make %d groups", name, len(groups))
		}
		for i, got := range tally(t, 1, grouped) {
			if alone := tally(t, 1, scoring(60, cells[i:i+1], c.statistics...))[0]; !same(got, alone) {
				t.Errorf("%s: %s has %v in the group, but %v alone", name, cells[i].Imputer.Name, got, alone)
			}
		}
	}
}

func TestAStatisticHasTheSameNumbersBesideAnyOthers(t *testing.T) {
	cell := newCell(engine.Rows, 12, "pooled", true)
	alone := tally(t, 1, scoring(200, []*engine.Cell{cell}, builtIn("naive", "rubin")...))[0].Statistics
	cell.Needs = estimator.CompletedRows
	more := slices.Concat([]engine.Statistic{firstGap}, builtIn("rubin_pmm", "naive", "rubin"))
	if beside := tally(t, 1, scoring(200, []*engine.Cell{cell}, more...))[0].Statistics[2:]; !same(beside, alone) {
		t.Errorf("got %v beside others, but %v alone", beside, alone)
	}
}

func TestAGroupDrawsOnceAndComputesWhatItSharesOnce(t *testing.T) {
	const replicates = 10
	cells := everyImputer(func(*engine.Cell) {})
	datasets, sharedCalls := map[*estimator.Dataset]int{}, 0
	shared := spy(func(*estimator.Dataset) { sharedCalls++ })
	shared.Name, shared.Shared = "shared", "shared"
	tally(t, 1, scoring(replicates, cells, spy(func(d *estimator.Dataset) { datasets[d]++ }), shared))
	if len(datasets) != 1 || sharedCalls != replicates {
		t.Errorf("%d drawers, and %d calls of a shared statistic", len(datasets), sharedCalls)
	}
}

func TestOnlyCellsWithTheSameDatasetsAreGrouped(t *testing.T) {
	var cells []*engine.Cell
	for _, change := range []func(*engine.Cell){
		func(*engine.Cell) {},
		func(c *engine.Cell) { c.Population.SpareHelpers = 1 },
		func(c *engine.Cell) { c.Sampler = engine.Moments },
		func(c *engine.Cell) { c.Stream = 1 },
		func(c *engine.Cell) { c.Batch = 7 },
		func(c *engine.Cell) { c.Imputer = estimator.Median() },
		func(c *engine.Cell) { c.Needs = estimator.ObservedRows },
	} {
		cells = append(cells, newCell(engine.Rows, 10, "pooled", false))
		change(cells[len(cells)-1])
	}
	job := scoring(5, cells).Job(engine.Options{})
	if want := "[[0 4 5 6] [1] [2] [3]]"; !same(job.Groups, want) {
		t.Errorf("the groups are %v, want %s", job.Groups, want)
	}
	if want := "[0 1 2 3 4 0 0]"; !same(job.Turns, want) { // A command's cell has a turn of its own.
		t.Errorf("the turns are %v, want %s", job.Turns, want)
	}
	many := scoring(5, slices.Repeat(cells[:1], 130)).Job(engine.Options{}).Groups
	if len(many) != 3 || len(many[1]) != 64 || !same(many[2], "[128 129]") {
		t.Errorf("130 cells make the groups %v", many)
	}
}

func mixedCells() []*engine.Cell {
	return []*engine.Cell{
		newCell(engine.Moments, 20, "pooled", true), newCell(engine.Rows, 300, "hot-deck", false),
		newCell(engine.Moments, 20, "by-class", false), newCell(engine.Rows, 300, "mean", true),
	}
}

func TestAnyWorkersGiveTheSameBits(t *testing.T) {
	s := scoring(2500, mixedCells(), builtIn("naive", "two_phase", "rubin")...)
	want := tally(t, 1, s)
	for _, workers := range []int{2, 7} {
		for i, got := range tally(t, workers, s) {
			if !same(got, want[i]) || got.Replicates != 2500 {
				t.Errorf("cell %d: %d workers give %v, and one gives %v", i+1, workers, got, want[i])
			}
		}
	}
}

func TestSharesOfBlocksMergeToTheWholeRun(t *testing.T) {
	s := scoring(2500, mixedCells(), builtIn("naive", "rubin")...)
	want, trees := tally(t, 1, s), make([]measure.Tree, len(s.Cells))
	cut := func(cell int) int64 { return int64(cell) } // Cells of one group stop at different blocks.
	job := s.Job(engine.Options{})
	for _, job.ToDo = range []func(int) engine.Blocks{
		func(cell int) engine.Blocks { return engine.Blocks{End: cut(cell)} },
		func(cell int) engine.Blocks { return engine.Blocks{First: cut(cell), End: job.Blocks(cell)} },
	} {
		testkit.Must(t, job.Run(t.Context(), engine.Pool{Workers: 2}, func(block engine.Scored) error {
			trees[block.Cell].Push(block.Node())
			return nil
		}))
	}
	for i, got := range measure.Totals(trees) {
		if !same(got, want[i]) {
			t.Errorf("cell %d: the shares give %v, and the whole run %v", i+1, got, want[i])
		}
	}
}

func TestProgressAddsUpToTheCost(t *testing.T) {
	var reported, want float64
	s := scoring(1500, mixedCells(), builtIn("naive")...)
	job := s.Job(engine.Options{})
	_, err := job.Tally(t.Context(), engine.Pool{Workers: 3, Progress: func(cost float64) { reported += cost }})
	testkit.Must(t, err)
	for _, cell := range s.Cells {
		want += cell.Cost(1500)
	}
	testkit.Close(t, "the progress", reported, want, 1e-12)
	testkit.Close(t, "the job's cost", job.Cost(), want, 1e-12)
}

func TestOnlyCellsThatDrawRowsChangeWithTheStream(t *testing.T) {
	for sampler, changes := range map[engine.Sampler]bool{engine.Moments: false, engine.Rows: true} {
		cells := []*engine.Cell{newCell(sampler, 20, "pooled", true), newCell(sampler, 20, "pooled", true)}
		cells[0].Stream = 1
		totals := tally(t, 1, scoring(100, cells, builtIn("naive", "rubin")...))
		if same(totals[0], totals[1]) == changes {
			t.Errorf("%s: stream 1 gives %v, and stream 2 %v", sampler, totals[0], totals[1])
		}
	}
}

func TestAPanicIsBlamedOnItsMethod(t *testing.T) {
	panicAt := func(call int64) func() {
		var calls atomic.Int64
		return func() {
			if calls.Add(1) == call {
				panic("out of range")
			}
		}
	}
	run := func(imputer estimator.Method, statistic engine.Statistic) error {
		cells := []*engine.Cell{newCell(engine.Rows, 10, "pooled", false), newCell(engine.Rows, 10, "pooled", false)}
		cells[1].Number, cells[1].Imputer = 2, imputer
		// The second cell computes no two_phase of its own, which must not shift the blame.
		statistics := slices.Concat(builtIn("two_phase", "naive"), []engine.Statistic{statistic}, builtIn("eq16"))
		_, err := scoring(50, cells, statistics...).Job(engine.Options{}).Tally(t.Context(), engine.Pool{Workers: 2})
		return err
	}
	inFill, inFit, inTest, inStatistic := panicAt(3), panicAt(4), panicAt(10), panicAt(1)
	fill := func(context.Context, estimator.Table, estimator.Rand) bool { inFill(); return false }
	fitLine := func(*estimator.Sample, *estimator.Model) bool { inFit(); return false }
	ofMoments := func(*estimator.Sample, estimator.Rand) estimator.Result { inStatistic(); return estimator.Result{} }
	for want, err := range map[string]error{
		`imputer "filler" panicked in cell 2, replicate 3`: run(
			estimator.Method{Name: "filler", Fill: fill}, builtIn("eq17")[0]),
		`imputer "fitter" panicked in cell 2, replicate 4`: run(
			estimator.Method{Name: "fitter", Fit: fitLine}, builtIn("eq17")[0]),
		`statistic "spy" panicked in cell 2, replicate 5`: run(
			estimator.Median(), spy(func(*estimator.Dataset) { inTest() })),
		`statistic "t" panicked in cell 1, replicate 1`: run(
			estimator.Median(), engine.Statistic{Name: "t", OfMoments: ofMoments}),
	} {
		testkit.Refused(t, err, want+": out of range")
	}
}

func TestABlockThatWasCancelledDoesNotCount(t *testing.T) {
	for _, sampler := range []engine.Sampler{engine.Moments, engine.Rows} {
		for _, at := range []int{1, 100} { // The second is the block's last replicate.
			ctx, cancel := context.WithCancel(t.Context())
			calls := 0
			s := scoring(100, []*engine.Cell{newCell(sampler, 10, "pooled", false)}, spy(func(*estimator.Dataset) {
				calls++
				if calls == at {
					cancel()
				}
			}))
			collect := func(engine.Scored) error { return errors.New("collected") }
			err := s.Job(engine.Options{}).Run(ctx, engine.Pool{Workers: 1}, collect)
			cancel()
			if !errors.Is(err, context.Canceled) || calls != at {
				t.Errorf("%s, cancelled in replicate %d: got %v after %d", sampler, at, err, calls)
			}
		}
	}
}

func TestADatasetHoldsNoMoreThanItsMethodsNeed(t *testing.T) {
	for _, c := range []struct {
		imputer         string
		needs           estimator.Needs
		rows, completed int
	}{
		{"pooled", estimator.Moments, 0, 0}, {"pooled", estimator.ObservedRows, 20, 0},
		{"pooled", estimator.CompletedRows, 20, 20}, {"median", estimator.Moments, 20, 20},
	} {
		cell, rows, completed := newCell(engine.Rows, 10, c.imputer, true), -1, -1
		cell.Needs, cell.Population.SpareHelpers = c.needs, 2
		tally(t, 1, scoring(3, []*engine.Cell{cell}, spy(func(d *estimator.Dataset) {
			rows, completed = len(d.S), len(d.Completed)
		})))
		if rows != c.rows || completed != c.completed {
			t.Errorf("%+v: it holds %d rows, and %d completed", c, rows, completed)
		}
	}
}

func TestTheOrderOfRowsSaysNothingOfTheGaps(t *testing.T) {
	const n, replicates, fraction = 10, 5000, 0.3
	for _, mechanism := range []population.Mechanism{population.MCAR, population.MAR} {
		cell := newCell(engine.Rows, n, "pooled", false)
		cell.Needs, cell.Population.Mechanism, cell.Population.Strength = estimator.ObservedRows, mechanism, 1
		var gaps [2 * n]float64
		seen := 0.0
		tally(t, 1, scoring(replicates, []*engine.Cell{cell}, spy(func(d *estimator.Dataset) {
			seen++
			for row, s := range d.S {
				if math.IsNaN(s) {
					gaps[row]++
				}
			}
		})))
		for row, count := range gaps {
			what := fmt.Sprint(mechanism, ": the share of gaps in row ", row)
			testkit.Agrees(t, what, count/seen, fraction, math.Sqrt(fraction*(1-fraction)/seen))
		}
	}
}

func TestEachRowShowsTheDatasetThatMethodsSee(t *testing.T) {
	cell := newCell(engine.Rows, 9, "pooled", false)
	cell.Needs, cell.Population.SpareHelpers, cell.Population.HelperBase = estimator.ObservedRows, 1, 7
	for class := range cell.Population.Classes { // σ is 2, μ is 5, and μ_H is 12.
		cell.Population.Classes[class] = population.Class{N: 9, Mean: 5, HelperSD: 1.6, ResidualSD: 1.2, Missing: 0.3}
	}
	var want, got []string
	tally(t, 1, scoring(3, []*engine.Cell{cell}, spy(func(d *estimator.Dataset) {
		want = want[:0]
		for i, s := range d.S {
			row := []float64{12 + 2*d.Helpers[0][i], 2 * d.Helpers[1][i], 2 * (s - d.Zero)}
			want = append(want, fmt.Sprintf("%d %.9f", 1+i/9, row))
		}
	})))
	testkit.Must(t, cell.EachRow(t.Context(), 1, 2, 1, func(_ int64, class int, row []float64) {
		got = append(got, fmt.Sprintf("%d %.9f", class, row))
	}))
	if len(got) != 18 || !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestKeptOutcomesAreThoseThatWereTallied(t *testing.T) {
	cells := []*engine.Cell{newCell(engine.Rows, 6, "by-class", false), newCell(engine.Rows, 6, "mean", false)}
	for _, cell := range cells { // Some replicates are then undefined.
		cell.Population.Mechanism, cell.Needs = population.MCARBernoulli, estimator.ObservedRows
	}
	statistics := builtIn("naive", "two_phase", "permutation")
	s := scoring(1500, cells, statistics...)
	want := tally(t, 1, s)
	job := s.Job(engine.Options{KeepOutcomes: true})
	outcomes := make([][3][]estimator.Outcome, len(cells))
	testkit.Must(t, job.Run(t.Context(), engine.Pool{Workers: 2}, func(block engine.Scored) error {
		for i, kept := range block.Outcomes {
			outcomes[block.Cell][i] = append(outcomes[block.Cell][i], kept...)
		}
		return nil
	}))
	for cell := range cells {
		var defined, rejections [3]int64
		for i, kept := range outcomes[cell] {
			for _, outcome := range kept {
				if outcome.Defined() {
					defined[i]++
				}
				if outcome.P() <= 0.05 {
					rejections[i]++
				}
			}
		}
		for i, tallied := range want[cell].Statistics {
			if defined[i] != tallied.Moments.Count || rejections[i] != tallied.Rejections[0] || defined[i] == 1500 {
				t.Errorf("%s: %d defined and %d rejected, but %v",
					statistics[i].Name, defined[i], rejections[i], tallied)
			}
		}
	}
}

func TestAReplicateAllocatesNothing(t *testing.T) {
	ofMoments := builtIn("naive", "eq16", "eq27", "two_phase", "rubin")
	for name, change := range map[string]func(*engine.Cell){
		"moments": func(c *engine.Cell) { c.Sampler = engine.Moments },
		"random counts": func(c *engine.Cell) {
			c.Sampler, c.Population.Mechanism = engine.Moments, population.MCARBernoulli
		},
		"rows":           func(*engine.Cell) {},
		"stream 1":       func(c *engine.Cell) { c.Stream, c.Population.Mechanism = 1, population.MAR },
		"mnar":           func(c *engine.Cell) { c.Population.Mechanism, c.Population.Strength = population.MNAR, 1 },
		"spare helpers":  func(c *engine.Cell) { c.Population.SpareHelpers = 3 },
		"completed rows": func(c *engine.Cell) { c.Needs = estimator.CompletedRows },
		"pmm":            func(c *engine.Cell) { c.Imputer = estimator.PMM(3).ClassTerm() },
		"knn":            func(c *engine.Cell) { c.Imputer = estimator.KNN(3).ByClass() },
		"forest":         func(c *engine.Cell) { c.Imputer = estimator.Forest(2) },
		"median":         func(c *engine.Cell) { c.Imputer = estimator.Median() },
	} {
		cell := newCell(engine.Rows, 12, "by-class", true)
		change(cell)
		if raceDetector && (cell.HoldsRows() || cell.Population.SpareHelpers > 0) {
			continue // It makes a sync.Pool drop its memory at random.
		}
		allocations := func(replicates int64) float64 {
			s := scoring(replicates, []*engine.Cell{cell}, ofMoments...)
			return testing.AllocsPerRun(3, func() { tally(t, 1, s) })
		}
		// A collection may empty a sync.Pool, which then takes a few allocations to refill.
		if few, many := allocations(10), allocations(1000); many > few+20 {
			t.Errorf("%s: %v allocations for 10 replicates, and %v for 1,000", name, few, many)
		}
	}
}

func TestAPlanThatSkipsReplicatesTalliesTheRestOfALongerRun(t *testing.T) {
	total := func(skip, replicates int64) float64 {
		s := scoring(replicates, mixedCells()[:1], builtIn("naive")...)
		s.Skip = skip
		return tallyJob(t, s.Job(engine.Options{}), 2)[0].Statistics[0].Moments.MeanD * float64(replicates)
	}
	testkit.Close(t, "the sum of Δ", total(0, 40)+total(40, 60), total(0, 100), 1e-9)
}
