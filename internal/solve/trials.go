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

// A pass is the datasets on which a value is tried.
type pass struct {
	replicates int64
	seed       uint64
}

// rough has a tenth of the scenario's replicates, which are enough far from the target, but never so few that an
// interval can't be trusted.
func (q *Question) rough() pass {
	const fewest = 200
	return pass{min(max(q.Scenario.Replicates/10, fewest), q.Scenario.Replicates), q.Scenario.Seed}
}

func (q *Question) full() pass { return pass{q.Scenario.Replicates, q.Scenario.Seed} }

// fresh has a seed that no user is likely to have tried, and whose streams have nothing in common with the search's.
func (q *Question) fresh() pass { return pass{q.Scenario.Replicates, q.Scenario.Seed ^ 1<<63} }

// trials runs one cell at values of the key. It keeps the runs, since the cell's statistics and levels share them.
type trials struct {
	*Solution
	cell     int
	simulate Simulate
	made     map[trialKey]trial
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

// at runs the cell at a value. The fresh pass also runs its twin under H0, which shows whether a test holds its level.
func (t *trials) at(x float64, p pass) (trial, error) {
	if made, ok := t.made[trialKey{x, p}]; ok {
		return made, nil
	}
	s, refusal := t.Scenario.Only(t.cell,
		scenario.Setting("at "+t.setting(x), t.Key, scenario.Value{Number: x}),
		scenario.Override{Key: "replicates", Value: strconv.FormatInt(p.replicates, 10)},
		scenario.Override{Key: "seed", Value: strconv.FormatUint(p.seed, 10)})
	if refusal == nil && (p == t.fresh() || t.Measure == measure.AdjustedPower) {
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
		if first, err = t.at(x, t.rough()); err != nil || first.Summary != nil {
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
				row := &Row{Cell: cell, Series: series, Level: level, Achieved: measure.NoEstimate(), Holds: unknown}
				rows = append(rows, row)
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
	for _, pass := range []pass{t.rough(), t.full()} {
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
	made, err := t.at(row.solution, t.fresh())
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
		refusal := t.made[trialKey{x, t.rough()}].refusal
		if refusal != nil && len(s.points) > 0 && x > s.points[len(s.points)-1].x {
			return "it could go no further: " + strings.SplitN(refusal.Error(), "\n", 2)[0]
		}
	}
	return ""
}
