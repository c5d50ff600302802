// Package solve finds the value of a key at which a measure reaches a target, such as the rows that give 80% power.
//
// It runs the scenario's own cells at trial values of the key, so it works for any kind of scenario, any method and
// a user's command. [Ask] reads the question, and [Question.Solve] makes one search for each row that a run would have.
package solve

import (
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/summary"
)

// Simulate runs a scenario.
type Simulate func(*scenario.Scenario) (*summary.Summary, error)

// Solution is the answer to a question for each cell, statistic and level.
type Solution struct {
	*Question
	Rows  []*Row
	tried []scenario.Cell // At every value of the key that was run.
	keys  []*scenario.Key // See [Solution.otherKeys].
}

// Row is one search, and what fresh datasets say of its solution.
type Row struct {
	answer
	Cell     *scenario.Cell
	Series   scenario.Series
	Level    float64 // NaN where the level is what is solved for.
	Achieved measure.Estimate
	Holds    holding

	falsePower bool   // What it achieves looks like power, but the test is liberal.
	remark     string // The note of the run at the solution or, with no solution, why the span was cut short.
}

// Solve makes the searches. done hears the share of the work that each was.
func (q *Question) Solve(simulate Simulate, done func(share float64)) (*Solution, error) {
	solution := &Solution{Question: q}
	for i := range q.Scenario.Cells {
		t := &trials{Solution: solution, cell: i, simulate: simulate, made: map[trialKey]trial{}}
		rows, err := t.rows()
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			if err := t.solve(row); err != nil {
				return nil, err
			}
			done(1 / float64(len(rows)*len(q.Scenario.Cells)))
		}
		solution.Rows = append(solution.Rows, rows...)
	}
	solution.keys = solution.otherKeys()
	return solution, nil
}

// holding says whether a method holds its level: in solve.csv, in a reader's table, and in a sentence.
type holding struct{ value, word, sentence string }

var (
	holds   = holding{"true", "yes", "It holds its level there."}
	fails   = holding{"false", "no", "It does not hold its level there."}
	unknown = holding{"NA", "unknown", "The run can't tell whether it holds its level there."}
)

// holdingOf judges a row by its twin if its rate is power, and otherwise by its own verdict.
func holdingOf(row *summary.Row) holding {
	switch row.Judgement() {
	case measure.Power, measure.Calibrated, measure.Conservative, measure.Controlled:
		return holds
	case measure.Liberal, summary.LevelNotHeld:
		return fails
	default:
		return unknown
	}
}
