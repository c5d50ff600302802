package engine_test

import (
	"context"
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/measure"
)

// outcomesOf lists each outcome by cell, statistic and replicate.
func outcomesOf(t *testing.T, s engine.Scoring) [][2][]estimator.Outcome {
	all := make([][2][]estimator.Outcome, len(s.Cells))
	job := s.Job(engine.Options{KeepOutcomes: true})
	testkit.Must(t, job.Run(t.Context(), engine.Pool{}, func(b engine.Scored) error {
		for i, outcomes := range b.Outcomes {
			all[b.Cell][i] = append(all[b.Cell][i], outcomes...)
		}
		return nil
	}))
	return all
}

func checkDifference(t *testing.T, what string, tally *measure.Statistic, own, reference []estimator.Outcome) {
	t.Helper()
	rejects := func(o estimator.Outcome) float64 { return math.Floor(min(0.2/o.P(), 1)) }
	var differences []float64
	for i := range own {
		if own[i].Defined() && reference[i].Defined() {
			differences = append(differences, rejects(own[i])-rejects(reference[i]))
		}
	}
	mean, sd := stat.MeanStdDev(differences, nil)
	read := measure.OneFeature.WithVersus().Read(tally, int64(len(own)), measure.Target{Level: 0.2, LevelIndex: 1})
	got := read.Of(measure.RejectionDifference)
	testkit.Close(t, what, got.Value, mean, 1e-12)
	testkit.Close(t, what+": the MCSE", got.MCSE, sd/math.Sqrt(float64(len(differences))), 1e-9)
}

func TestADifferenceFollowsItsDefinitionHoweverTheWorkIsSplit(t *testing.T) {
	s := scoring(2500, unlikeBlocks(t), builtIn("naive", "two_phase")...)
	outcomes := outcomesOf(t, s)
	s.KeepLogP = true
	s.Versus = &engine.Versus{Statistic: "a", Cell: func(int) int { return 1 }, Names: []string{"a", "b"}}
	job := s.Job(engine.Options{})
	totals := tallyJob(t, job, 2)
	for cell, total := range totals {
		for i := range total.Statistics {
			what := fmt.Sprint("cell ", cell, ", statistic ", i)
			checkDifference(t, what, &total.Statistics[i], outcomes[cell][i], outcomes[1][0])
		}
	}
	apart := tallyJob(t, s.Job(engine.Options{KeepOutcomes: true}), 2)
	if !sameCells(inTwoShares(t, job), totals) || !sameCells(apart, totals) {
		t.Error("two shares, or a group for each cell, give other tallies")
	}
}

func TestAnotherProgramIsPairedOnEitherSide(t *testing.T) {
	cells := []*engine.Cell{newCell(engine.Rows, 10, "mean", false), newCell(engine.Rows, 10, "by-class", false)}
	s := scoring(1500, cells, builtIn("naive", "two_phase")...)
	outcomes := outcomesOf(t, s)
	theirs := slices.Clone(outcomes[1][0])
	clear(theirs[:200]) // The program left these out.
	report := func(ctx context.Context, block engine.Block) ([]engine.Reported, error) {
		return []engine.Reported{{
			Outside:  measure.Outside{Name: "mine", Lines: block.Count},
			Outcomes: theirs[block.First:][:block.Count],
		}}, ctx.Err()
	}
	run := func(reference string) *measure.Cell {
		s.Versus = &engine.Versus{
			Statistic: reference, Names: []string{"naive", "two_phase"},
			Cell: func(cell int) int { return cell },
		}
		return tallyJob(t, s.Job(engine.Options{Report: report}), 2)[0]
	}
	checkDifference(t, "theirs less ours", &run("two_phase").Outside[0].Statistic, theirs, outcomes[0][1])
	checkDifference(t, "ours less theirs", &run("mine").Statistics[0], outcomes[0][0], theirs)
}
