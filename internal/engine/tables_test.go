package engine_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/pipeline"
	"example.com/imputesim/internal/source/population"
)

func model(n int) engine.Model {
	class := population.TableClass{N: n, SD: 1, Missing: 0.3}
	return engine.Model{Table: population.Table{
		Classes: [2]population.TableClass{class, class}, Features: 20, Group: 5, Real: 0.3, Effect: 1.5,
		Errors: population.Normal, Mechanism: population.MCAR,
	}}
}

// noisy fills each gap with a draw from its own stream.
var noisy = pipeline.Imputer{Name: "noisy", Fill: func(_ context.Context, job *pipeline.Job) error {
	for _, values := range job.Completed.Columns {
		for row := range values {
			if math.IsNaN(values[row]) {
				values[row] = job.Rand.NormFloat64()
			}
		}
	}
	return nil
}}

// coin gives each feature a p-value at random.
var coin = pipeline.Test{Name: "coin", Run: func(_ context.Context, job *pipeline.Job) error {
	for i := range job.Outcomes {
		job.Outcomes[i] = estimator.OnlyP(job.Rand.Float64() / 10)
	}
	return nil
}}

// tables has two sources, each without an imputer and then with one. Its tests are naive and coin.
func tables() engine.Tables {
	plan := engine.Tables{Seed: 1, Replicates: 70, Levels: []float64{0.05, 0.2}}
	for _, imputer := range []pipeline.Imputer{pipeline.None, noisy} {
		for _, n := range []int{10, 15} {
			plan.Cells = append(plan.Cells, engine.TableCell{
				Place: fmt.Sprint("cell ", len(plan.Cells)+1), Source: model(n), Work: 1,
				Pipelines: []pipeline.Pipeline{
					{Imputer: imputer, Test: pipeline.Naive}, {Imputer: imputer, Test: coin},
				},
			})
		}
	}
	return plan
}

func tallyJob(t *testing.T, job engine.Job, workers int) []*measure.Cell {
	t.Helper()
	totals, err := job.Tally(t.Context(), engine.Pool{Workers: workers})
	testkit.Must(t, err)
	return totals
}

func sameCells(a, b []*measure.Cell) bool {
	return slices.EqualFunc(a, b, func(a, b *measure.Cell) bool { return same(a, b) })
}

// inTwoShares stops each cell after as many blocks as its index, and then does the rest.
func inTwoShares(t *testing.T, job engine.Job) []*measure.Cell {
	trees := make([]measure.Tree, len(job.BlockSizes))
	for _, job.ToDo = range []func(int) engine.Blocks{
		func(cell int) engine.Blocks { return engine.Blocks{End: int64(cell)} },
		func(cell int) engine.Blocks { return engine.Blocks{First: int64(cell), End: job.Blocks(cell)} },
	} {
		testkit.Must(t, job.Run(t.Context(), engine.Pool{Workers: 2}, func(block engine.Scored) error {
			trees[block.Cell].Push(block.Node())
			return nil
		}))
	}
	return measure.Totals(trees)
}

func againstNoImputer() *engine.Versus {
	return &engine.Versus{
		Imputation: "none", Names: []string{"naive", "coin"},
		Cell: func(cell int) int { return cell % 2 },
	}
}

func TestTablesGiveTheSameBitsHoweverTheyAreSplit(t *testing.T) {
	plan := tables()
	plan.Versus = againstNoImputer()
	job := plan.Job(engine.Options{})
	want := tallyJob(t, job, 1)
	if !sameCells(tallyJob(t, job, 5), want) || !sameCells(inTwoShares(t, job), want) {
		t.Error("five workers, or two shares, give other tallies than one worker does")
	}
	plan = tables()
	whole := tallyJob(t, plan.Job(engine.Options{}), 1)
	plan.Cells = plan.Cells[3:]
	if alone := tallyJob(t, plan.Job(engine.Options{}), 1); !sameCells(alone, whole[3:]) {
		t.Errorf("a cell has %v alone, and %v among others", alone[0], whole[3])
	}
}

// counted counts the tables that are drawn.
type counted struct {
	engine.Model
	draws *atomic.Int64
}

func (c counted) NewSampler(seed uint64) func(int64) (*estimator.FeatureTable, []measure.Truth) {
	draw := c.Model.NewSampler(seed)
	return func(replicate int64) (*estimator.FeatureTable, []measure.Truth) {
		c.draws.Add(1)
		return draw(replicate)
	}
}

func TestCellsThatDifferOnlyInThePipelineShareTheirTables(t *testing.T) {
	plan, draws := tables(), new(atomic.Int64)
	for i, cell := range plan.Cells {
		plan.Cells[i].Source = counted{cell.Source.(engine.Model), draws}
	}
	plan.Cells[2].Pipelines[1] = pipeline.Pipeline{}
	job := plan.Job(engine.Options{})
	totals := tallyJob(t, job, 2)
	if draws.Load() != 2*70 || !same(job.Turns, "[0 1 0 1]") {
		t.Errorf("%d tables were drawn, and the turns are %v", draws.Load(), job.Turns)
	}
	ran, skipped := totals[2].Statistics[0], totals[2].Statistics[1]
	if ran.Moments.Count != 70 || skipped.Moments.Count != 0 {
		t.Errorf("one pipeline has %v, and the skipped one %v", ran, skipped)
	}
}

func TestTablesAreScoredAgainstTheirTruth(t *testing.T) {
	plan := tables()
	plan.Replicates = 2000
	plan.Cells = plan.Cells[:1]
	tally := tallyJob(t, plan.Job(engine.Options{}), 2)[0]
	// Every p of coin is under 0.1, so at level 0.2 it selects all 20 features, of which 6 are real.
	all := measure.Tables.Read(&tally.Statistics[1], 2000, measure.Target{Level: 0.2, LevelIndex: 1})
	testkit.Close(t, "coin's fdr", all.Of(measure.FDR).Value, 0.7, 1e-12)
	testkit.Close(t, "coin's sensitivity", all.Of(measure.Sensitivity).Value, 1, 1e-12)
	testkit.Agrees(t, "coin's auc", all.Of(measure.AUC).Value, 0.5, all.Of(measure.AUC).MCSE)
	// With independent exact tests, the false discovery rate is the level times the share of null features.
	naive := measure.Tables.Read(&tally.Statistics[0], 2000, measure.Target{Level: 0.05})
	testkit.Agrees(t, "naive's fdr", naive.Judged.Value, 0.7*0.05, naive.Judged.MCSE)
	rate := naive.Of(measure.NullRejectionRate)
	testkit.Agrees(t, "naive's rate", rate.Value, 0.05, rate.MCSE)
}

func TestPipelinesArePairedTableByTable(t *testing.T) {
	plan := tables()
	plan.Versus = againstNoImputer()
	job, sensitivities := plan.Job(engine.Options{}), make([][]float64, len(plan.Cells))
	testkit.Must(t, job.Run(t.Context(), engine.Pool{}, func(block engine.Scored) error {
		sensitivities[block.Cell] = append(sensitivities[block.Cell], block.Scores[0][1].Sensitivity...)
		return nil
	}))
	target := measure.Target{Level: 0.2, LevelIndex: 1}
	read := measure.Tables.WithVersus().Read(&tallyJob(t, job, 2)[3].Statistics[0], 70, target)
	got, want := read.Of(measure.SensitivityDifference), measure.Paired(sensitivities[3], sensitivities[1])
	testkit.Close(t, "the difference", got.Value, want.Value, 1e-12)
	testkit.Close(t, "its MCSE", got.MCSE, want.MCSE, 1e-9)
	if !(want.Value < -measure.DecisiveZ*want.MCSE) {
		t.Errorf("noise in the gaps changes the sensitivity by %v", want)
	}
}

func TestAnotherProgramJoinsInOnceForEachTable(t *testing.T) {
	var mutex sync.Mutex
	seeds := map[uint64]int{}
	asNoisy := func(_ context.Context, table engine.OutsideTable) ([]pipeline.Pipeline, error) {
		mutex.Lock()
		defer mutex.Unlock()
		seeds[table.Seed]++
		return []pipeline.Pipeline{{Imputer: noisy, Test: pipeline.Naive}}, nil
	}
	plan := tables()
	plan.Command, plan.Versus = true, againstNoImputer()
	totals := tallyJob(t, plan.Job(engine.Options{OutsideTable: asNoisy}), 3)
	theirs := totals[0].Outside[0]
	if theirs.Name != "naive" || theirs.Lines != 70 || !same(theirs.Statistic, totals[2].Statistics[0]) {
		t.Errorf("it has %v, and the same pipeline of our own %v", theirs, totals[2].Statistics[0])
	}
	for seed, uses := range seeds {
		if uses != 1 || len(seeds) != 2*70 {
			t.Fatalf("of %d seeds, %d was used %d times", len(seeds), seed, uses)
		}
	}

	// With the program as the reference, the differences change their sign.
	plan.Versus.Imputation, plan.Versus.Cell = engine.External, func(cell int) int { return cell }
	reversed := tallyJob(t, plan.Job(engine.Options{OutsideTable: asNoisy}), 3)
	difference := func(tally *measure.Statistic) float64 {
		read := measure.Tables.WithVersus().Read(tally, 70, measure.Target{Level: 0.05})
		return read.Of(measure.FDRDifference).Value
	}
	testkit.Close(t, "the difference",
		difference(&reversed[0].Statistics[0]), -difference(&totals[2].Statistics[0]), 1e-12)
	if unpaired := difference(&reversed[0].Statistics[1]); !math.IsNaN(unpaired) {
		t.Errorf("a test that never followed the program differs from it by %v", unpaired)
	}
}

func TestAFailureSaysWhichTableItWasIn(t *testing.T) {
	failing := func(_ context.Context, table engine.OutsideTable) (_ []pipeline.Pipeline, err error) {
		if table.Cell == 1 && table.Replicate == 40 {
			err = errors.New("no luck")
		}
		return nil, err
	}
	_, err := tables().Job(engine.Options{OutsideTable: failing}).Tally(t.Context(), engine.Pool{})
	testkit.Refused(t, err, fmt.Sprintf("in cell %d, table %d: no luck", 2, 41))
}
