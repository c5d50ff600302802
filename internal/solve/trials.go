package solve

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/summary"
)

// A pass is one of the three ways in which a value is tried.
type pass int

const (
	rough pass = iota // With few replicates, which are enough far from the target.
	full
	fresh // On datasets that the search has not seen, and with the twin under H0.
)

// trials runs one cell at values of the key. It keeps the runs, since the cell's statistics and levels share them.
type trials struct {
	*Question
	cell     int
	simulate Simulate
	made     map[trialKey]trial
	tried    []scenario.Cell
}

type trialKey struct {
	x    float64
	pass pass
}

// trial is a run, or else the reason why the cell can't exist at its value.
type trial struct {
	*summary.Summary
	refusal error
}

// roughReplicates is a tenth of a scenario's, but enough for an interval to be trusted.
func (q *Question) roughReplicates() int64 {
	const fewest = 200
	return min(max(q.Scenario.Replicates/10, fewest), q.Scenario.Replicates)
}

// freshSeed is a seed that no user is likely to have tried, and whose streams have nothing in common with the search's.
func (q *Question) freshSeed() uint64 { return q.Scenario.Seed ^ 1<<63 }

func (t *trials) at(x float64, p pass) (trial, error) {
	if p == rough && t.roughReplicates() == t.Scenario.Replicates {
		p = full
	}
	if made, ok := t.made[trialKey{x, p}]; ok {
		return made, nil
	}
	replicates, seed := t.Scenario.Replicates, t.Scenario.Seed
	if p == rough {
		replicates = t.roughReplicates()
	}
	if p == fresh {
		seed = t.freshSeed()
	}
	s, refusal := t.Scenario.Only(t.cell,
		scenario.Setting("at "+t.setting(x), t.Key, scenario.Value{Number: x}),
		scenario.Override{Key: "replicates", Value: strconv.FormatInt(replicates, 10)},
		scenario.Override{Key: "seed", Value: strconv.FormatUint(seed, 10)})
	if refusal == nil && (p == fresh || t.Measure == measure.AdjustedPower) {
		s, refusal = s.WithTwin()
	}
	made, err := trial{refusal: refusal}, error(nil)
	if refusal == nil {
		t.tried = append(t.tried, s.Cells[0])
		made.Summary, err = t.simulate(s)
	}
	t.made[trialKey{x, p}] = made
	return made, err
}

// rows lists the cell's searches. It takes them from a first run, since a command names its statistics only as it runs.
func (t *trials) rows() (rows []*Row, err error) {
	cell := &t.Scenario.Cells[t.cell]
	hasRows := func(series scenario.Series) bool { return t.Scenario.Applies(cell, series) }
	if !slices.ContainsFunc(t.Scenario.Series, hasRows) {
		return nil, nil
	}
	var first trial
	var refusal error
	for _, x := range t.spanIn(cell).values {
		if first, err = t.at(x, rough); err != nil || first.Summary != nil {
			break
		}
		refusal = first.refusal
	}
	if first.Summary == nil {
		return nil, cmp.Or(err, refusal)
	}
	levels := t.Scenario.Levels
	if t.Key == scenario.LevelKey {
		levels = []float64{math.NaN()}
	}
	for _, series := range first.Series {
		for _, level := range levels {
			if hasRows(series) {
				rows = append(rows, &Row{Cell: cell, Series: series, Level: level, Achieved: measure.NoEstimate()})
			}
		}
	}
	return rows, nil
}

// find gives a search's row in a trial, or nil. The key that is solved for differs from trial to trial.
func (t *trials) find(in trial, row *Row) *summary.Row {
	if in.Summary == nil {
		return nil
	}
	for i, series := range in.Series {
		sameAlpha := t.Key == scenario.AlphaKey || series.String() == row.Series.String()
		sameOrigin := series.Method.Origin == row.Series.Method.Origin // Our tests also follow a command.
		if series.Statistic == row.Series.Statistic && sameAlpha && sameOrigin {
			return in.Row(0, i, max(slices.Index(in.Levels, row.Level), 0))
		}
	}
	return nil
}

// measure gives a search's point at a value. It makes the full run only if a rough one is not plainly to one side.
func (t *trials) measure(row *Row, x float64) (p point, err error) {
	for _, pass := range []pass{rough, full} {
		made, err := t.at(x, pass)
		found := t.find(made, row)
		if err != nil || found == nil {
			return point{value: math.NaN()}, err
		}
		p = point{x: x, value: found.Of(t.Measure).Value}
		p.low, p.high = found.Interval(t.Measure)
		if math.IsNaN(p.value) || p.side(t.Target) != 0 {
			break
		}
	}
	return p, nil
}

func (t *trials) solve(row *Row) (err error) {
	s := search{span: t.spanIn(row.Cell), target: t.Target}
	s.measure = func(x float64) (point, error) { return t.measure(row, x) }
	if row.answer, err = s.run(); err != nil || row.outcome != solved {
		row.remark = t.whyNoFurther(s)
		return err
	}
	made, err := t.at(row.solution, fresh)
	if found := t.find(made, row); err == nil && found != nil {
		row.Achieved, row.Holds, row.remark = found.Of(t.Measure), holdingOf(found), found.Note()
		isErrorRate := found.Null() && t.Measure == t.Scenario.Measures.Judged
		row.falsePower = row.Holds == fails && t.Measure == t.power() && !isErrorRate
	}
	return err
}

// whyNoFurther gives the first refusal of a value past a search's last point, if there was one.
func (t *trials) whyNoFurther(s search) string {
	for _, x := range s.values {
		refusal := cmp.Or(t.made[trialKey{x, rough}].refusal, t.made[trialKey{x, full}].refusal)
		if refusal != nil && len(s.points) > 0 && x > s.points[len(s.points)-1].x {
			return "it could go no further: " + strings.SplitN(refusal.Error(), "\n", 2)[0]
		}
	}
	return ""
}
