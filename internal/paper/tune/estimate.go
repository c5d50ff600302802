package tune

import (
	"cmp"
	"context"
	"math"
	"sync"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/numeric/student"
)

// biasTolerance is the mean of Δ, in its SDs, past which a cell counts as biased.
const biasTolerance = 0.05

// evidence is what the first pass has gathered of one cell.
type evidence struct {
	rows     []*Row
	moments  measure.Moments // Of Δ, and V at α = 0.
	slopeSum float64
	// One of these is filled, as [memory] finds cheaper.
	lines  []line
	stores []largest // Each level's largest α_i.
}

func (t *Tuning) estimate(ctx context.Context, pool engine.Pool) error {
	memory := newMemory(t.Scenario)
	open := map[int]*evidence{}
	var stopped error
	err := engine.Watch[[]line]{
		Plan: t.plan(memory.cellsAtOnce()), Name: "eq27",
		Add: func(cell int, lines *[]line, sample *estimator.Sample, _ estimator.Rand) {
			if *lines == nil {
				*lines = make([]line, 0, min(t.Cells[cell].BlockSize(), t.Replicates))
			}
			if l, defined := newLine(sample); defined {
				*lines = append(*lines, l)
			}
		},
		Collect: func(block engine.Block, lines *[]line) {
			if block.Number == 0 {
				open[block.Cell] = t.newEvidence(block.Cell, memory)
			}
			e := open[block.Cell]
			e.add(*lines)
			pool.Report(float64(block.Count) * float64(len(e.stores)) * selectionCost)
			if block.First+block.Count == t.Replicates {
				delete(open, block.Cell)
				stopped = cmp.Or(stopped, t.conclude(ctx, memory.limit(pool), e))
			}
		},
	}.Run(ctx, pool)
	return cmp.Or(err, stopped)
}

func (t *Tuning) newEvidence(cell int, memory memory) *evidence {
	e, nan := &evidence{rows: t.rowsOf(cell)}, math.NaN()
	for i, level := range t.Levels {
		e.rows[i] = &Row{
			Cell: &t.Cells[cell], Level: level, levelIndex: i,
			Alpha: nan, Low: nan, High: nan, AlphaVariance: nan,
		}
	}
	if memory.keepsLines() {
		e.lines = make([]line, 0, t.Replicates)
		return e
	}
	e.stores = make([]largest, len(e.rows))
	for level, row := range e.rows {
		t.prepare(row, &e.stores[level])
	}
	return e
}

// prepare readies a row and a store for the row's α_i.
func (t *Tuning) prepare(row *Row, store *largest) {
	const slack = 3 // For the interval's end, and the two ways that counts are bounded.
	_, most := centralCounts(t.Replicates, row.Level)
	store.reset(most + slack)
	row.critical = student.CriticalSquared(row.Level, float64(row.Cell.Population.Size()-2))
}

func (e *evidence) add(lines []line) {
	var sums measure.Sums
	for _, l := range lines {
		sums.Add(l.difference, l.atZero)
		e.slopeSum += l.slope
	}
	e.moments.Merge(sums.Moments())
	if e.stores == nil {
		e.lines = append(e.lines, lines...)
	}
	for level := range e.stores {
		e.stores[level].addThresholds(lines, e.rows[level].critical)
	}
}

func (l *largest) addThresholds(lines []line, criticalSquared float64) {
	for _, line := range lines {
		l.add(line.threshold(criticalSquared))
	}
}

// conclude fills in a cell's rows. Where the lines were kept, the levels take turns at a few stores.
func (t *Tuning) conclude(ctx context.Context, pool engine.Pool, e *evidence) error {
	if e.stores != nil {
		for level, row := range e.rows {
			t.read(row, e, &e.stores[level])
		}
		return nil
	}
	stores := sync.Pool{New: func() any { return new(largest) }}
	tuneLevel := func(ctx context.Context, level int) (struct{}, error) {
		store, _ := stores.Get().(*largest)
		defer stores.Put(store)
		t.prepare(e.rows[level], store)
		store.addThresholds(e.lines, e.rows[level].critical)
		t.read(e.rows[level], e, store)
		return struct{}{}, ctx.Err()
	}
	return engine.Map(ctx, pool, len(e.rows), tuneLevel, func(int, struct{}) error {
		pool.Report(float64(t.Replicates) * selectionCost)
		return nil
	})
}

// read takes a row's α and its interval from the order statistics in a store.
func (t *Tuning) read(row *Row, e *evidence, store *largest) {
	row.defined = e.moments.Count
	if row.defined < 2 {
		return
	}
	defined, mean, variance := float64(row.defined), e.moments.MeanOfD(), e.moments.Variance().Value
	row.biased = math.Abs(mean.Value) > max(measure.DecisiveZ*mean.MCSE, biasTolerance*math.Sqrt(variance))
	row.noEffect = e.slopeSum == 0
	if row.noEffect {
		return
	}
	row.AlphaVariance = (variance - e.moments.MeanV) / (e.slopeSum / defined)
	if defined*row.Level < measure.MinExpectedRejections {
		needed := measure.MinExpectedRejections / row.Level * float64(t.Replicates) / defined
		row.needed = int64(math.Ceil(needed - 1e-6))
		return
	}
	alpha := store.rank(int(row.Level*defined+1e-9) + 1)
	row.unreachable = math.IsInf(alpha, 0)
	if !row.unreachable {
		few, many := centralCounts(row.defined, row.Level)
		row.Alpha, row.Low, row.High = alpha, store.rank(many+1), store.rank(few)
	}
}
