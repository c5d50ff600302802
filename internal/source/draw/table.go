package draw

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/numeric/column"
	"example.com/imputesim/internal/numeric/kernel"
	"example.com/imputesim/internal/numeric/rng"
	"example.com/imputesim/internal/source/population"
)

// TableSource can draw any table of a population. Goroutines share it, each through a [TableSampler] of its own.
type TableSource struct {
	population *population.Table
	key        rng.Key
	law        *kernel.Law
	classes    [2]tableClass
}

// tableClass is one class's law, in units of σ_1 about μ.
type tableClass struct {
	start, end  int     // Its rows.
	shared, own float64 // The weights of F and e.
	shift       float64 // The weight of d: 0 in class 1, and 1 in class 2.
	missing     float64
	// Except under mcar, a value y is lost when the score Intercept + OnZ·F + OnE·y exceeds a threshold.
	score kernel.Score
}

// NewTableSource prepares a population. Its streams depend on nothing else, so all pipelines see the same tables.
func NewTableSource(p *population.Table, seed uint64) *TableSource {
	s := &TableSource{population: p, key: rng.NewKey(seed, p.Identity(), "data"), law: stream2Laws[p.Errors]()}
	for i, c := range p.Classes {
		sd, start := c.SD/p.Classes[0].SD, i*p.Classes[0].N
		s.classes[i] = tableClass{
			start: start, end: start + c.N, shift: float64(i), missing: c.Missing, score: tableScore(p, c.Missing),
			shared: sd * math.Sqrt(p.Correlation), own: sd * math.Sqrt(1-p.Correlation),
		}
	}
	return s
}

// tableScore is the score that loses a given share of a class. The threshold is 0 under a detection limit, and
// otherwise a logistic draw. τ is the SD of a null value over all features, were their SDs equal.
func tableScore(p *population.Table, missing float64) kernel.Score {
	tau := math.Hypot(1, p.MeanSpread)
	switch p.Mechanism {
	case population.MAR:
		return kernel.Score{Intercept: intercept(missing, math.Abs(p.Strength)), OnZ: p.Strength}
	case population.MNAR:
		return kernel.Score{Intercept: intercept(missing, math.Abs(p.Strength)), OnE: p.Strength / tau}
	case population.DetectionLimit:
		return kernel.Score{Intercept: tau * distuv.UnitNormal.Quantile(missing), OnE: -1}
	default:
		return kernel.Score{Intercept: logit(missing)}
	}
}

// TableSampler draws tables, and allocates nothing once it has held one as large.
// Its zero value is ready, and one goroutine at a time may use it.
type TableSampler struct {
	table  estimator.FeatureTable
	values []float64 // Behind the columns.
	names  []string

	effects, means, spreads []float64 // d, u and v, by feature.
	factor, thresholds      []float64 // F and the gaps' thresholds, by row.
	rows                    []int32   // Each class's rows, in the order that the last choice of gaps left them.

	lanes  kernel.Lanes
	random rng.SplitMix // For choices among features and among rows.
}

// Draw gives a replicate's table in the user's units, and each feature's d: class 2's mean less class 1's, in SDs.
// Both last until the next call.
func (s *TableSampler) Draw(source *TableSource, replicate int64) (table *estimator.FeatureTable, effects []float64) {
	p := source.population
	var stream rng.Stream
	stream.Seek(source.key, replicate)
	s.lanes.Seed(stream.Uint64(), stream.Uint64())
	s.random = rng.SplitMix(stream.Uint64())
	s.reset(p)
	s.drawEffects(p)
	s.lanes.Fill(kernel.Normal(), s.means)
	s.lanes.Fill(kernel.Normal(), s.spreads)
	for j, values := range s.table.Columns {
		if j%p.Group == 0 {
			s.lanes.Fill(source.law, s.factor)
		}
		s.lanes.Fill(source.law, values)
		scale := math.Exp(p.SDSpread * s.spreads[j])
		for class := range source.classes {
			s.drawClass(p, &source.classes[class], j, scale)
		}
	}
	return &s.table, s.effects
}

// reset sizes the memory, and clears all that an earlier table could pass on.
func (s *TableSampler) reset(p *population.Table) {
	rows, features := p.Rows(), p.Features
	for j := len(s.names); j < features; j++ {
		s.names = append(s.names, fmt.Sprint("f", j+1))
	}
	s.values = column.Resize(s.values, rows*features)
	columns := column.Room(s.table.Columns, features)
	for values := range slices.Chunk(s.values, rows) {
		columns = append(columns, values)
	}
	s.table = estimator.FeatureTable{Names: s.names[:features:features], Columns: columns, Size1: p.Classes[0].N}

	s.effects = column.Resize(s.effects, features)
	s.means = column.Resize(s.means, features)
	s.spreads = column.Resize(s.spreads, features)
	s.factor = column.Resize(s.factor, rows)
	s.thresholds = column.Resize(s.thresholds, rows)
	clear(s.effects)
	clear(s.thresholds)
	s.rows = s.rows[:0]
	for row := range int32(rows) {
		s.rows = append(s.rows, row)
	}
}

func (s *TableSampler) drawEffects(p *population.Table) {
	signed := func() float64 { return math.Copysign(p.Effect, s.random.Uniform()-0.5) }
	if p.RealGroups {
		for group := range slices.Chunk(s.effects[:p.RealFeatures()], p.Group) {
			effect := signed()
			for j := range group {
				group[j] = effect
			}
		}
		return
	}
	for last := p.Features - p.RealFeatures(); last < p.Features; last++ { // Floyd's algorithm for a random subset.
		pick, _ := rng.TwoBelow(s.random.Next(), last+1, 1)
		if s.effects[pick] != 0 {
			pick = last
		}
		s.effects[pick] = signed()
	}
}

// drawClass turns one class's errors e of feature j into its values and gaps. scale is the feature's SD over σ.
func (s *TableSampler) drawClass(p *population.Table, c *tableClass, j int, scale float64) {
	values, factor := s.table.Columns[j][c.start:c.end], s.factor[c.start:c.end]
	mean, shared, own := p.MeanSpread*s.means[j]+scale*c.shift*s.effects[j], scale*c.shared, scale*c.own
	origin, unit := p.Mean, p.Classes[0].SD
	if p.Mechanism == population.MCAR {
		for i, f := range factor {
			values[i] = origin + unit*(mean+shared*f+own*values[i])
		}
		s.loseExactly(s.table.Columns[j], s.rows[c.start:c.end], population.Gaps(c.missing, len(values)))
		return
	}
	thresholds, score := s.thresholds[:len(factor)], c.score
	if p.Mechanism != population.DetectionLimit {
		s.lanes.Fill(kernel.Logistic(), thresholds)
	}
	origins := [2]float64{origin, math.NaN()} // A gap comes by an index, since no processor could predict a branch.
	for i, f := range factor {
		y := mean + shared*f + own*values[i]
		values[i] = origins[column.OneIf(score.Intercept+score.OnZ*f+score.OnE*y > thresholds[i])] + unit*y
	}
}

// loseExactly makes gaps in a random subset of some rows, by the first steps of a Fisher–Yates shuffle.
func (s *TableSampler) loseExactly(values []float64, rows []int32, gaps int) {
	random := s.random
	for i := range gaps {
		offset, _ := rng.TwoBelow(random.Next(), len(rows)-i, 1)
		row := rows[i+offset]
		rows[i+offset], rows[i] = rows[i], row
		values[row] = math.NaN()
	}
	s.random = random
}
