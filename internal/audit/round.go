package audit

import (
	"context"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/features"
	"example.com/imputesim/internal/host/child"
	"example.com/imputesim/internal/numeric/rng"
	"example.com/imputesim/internal/pipeline"
	"example.com/imputesim/internal/study/bridge"
)

// probe is one shuffled copy of a feature, and the test of it once completed.
type probe struct {
	round  int
	source *features.Feature
	// effect is the difference of the class means, in SDs. It and p are NaN where there is no test.
	effect, p float64
}

func (p *probe) defined() bool { return !math.IsNaN(p.p) }

// round is what one run of the imputer gave.
type round struct {
	probes  []probe
	altered bool
}

// runRound sends a set of probes through the pipeline of the user's imputer and the ordinary t-test.
// The imputer also gets the real features, but they need no test, so the pipeline's table holds the probes alone.
func (a *Audit) runRound(ctx context.Context, number int, impute Imputer) (r round, err error) {
	probes, sent := a.drawProbes(number)
	sds := make([]float64, len(probes))
	fill := func(ctx context.Context, job *pipeline.Job) error {
		whole := a.withProbes(sent)
		read := func(output io.Reader) (err error) {
			r.altered, err = whole.ReadCompleted(ctx, output, job.Completed.Columns)
			return err
		}
		err := impute(ctx, child.Call{Seed: a.imputerSeed(number), Feed: whole.Write, Read: read})
		for i, completed := range job.Completed.Columns {
			// The command may print any unit, in which squares could vanish or overflow.
			floats.Scale(1/max(floats.Norm(completed, math.Inf(1)), 1e-300), completed)
			sds[i] = observedSD(sent.Columns[i], completed)
		}
		return err
	}
	audited := pipeline.Pipeline{Imputer: pipeline.Imputer{Name: bridge.External, Fill: fill}, Test: pipeline.Naive}
	worker := pipeline.NewWorker(pipeline.Plan{Pipelines: []pipeline.Pipeline{audited}})
	err = worker.Run(ctx, sent, int64(number), func(_ int, result *pipeline.Result) {
		for i, outcome := range result.Outcomes {
			probes[i].p, probes[i].effect = result.P[i], math.NaN()
			if outcome.Defined() {
				probes[i].effect = outcome.Result().Difference / sds[i]
			}
		}
	})
	if err != nil {
		return round{}, fmt.Errorf("in round %d of %d, %w", number+1, a.Rounds, err)
	}
	r.probes = probes
	return r, nil
}

// withProbes is the table that the imputer gets: the features and then the probes, in the file's order of rows.
func (a *Audit) withProbes(probes *estimator.FeatureTable) bridge.Table {
	whole := *a.Values
	whole.Names, whole.Columns = slices.Concat(whole.Names, probes.Names), slices.Concat(whole.Columns, probes.Columns)
	return bridge.Table{Classes: bridge.Classes{Target: a.Target, Labels: a.Labels}, Features: &whole, Places: a.places}
}

// drawProbes gives a round's probes and their values. It copies the sources in a random order, each once before any
// is copied again.
func (a *Audit) drawProbes(round int) ([]probe, *estimator.FeatureTable) {
	var stream rng.Stream
	stream.Seek(rng.NewKey(a.seed, "", "audit"), int64(round))
	random := rand.New(&stream)
	order := random.Perm(len(a.sources))
	probes := make([]probe, len(a.probeNames))
	values := &estimator.FeatureTable{Names: a.probeNames, Size1: a.Values.Size1, Log2: a.Log2}
	for i := range probes {
		source := a.sources[order[i%len(order)]]
		shuffled := make([]float64, len(a.places))
		for to, from := range random.Perm(len(shuffled)) {
			shuffled[a.places[to]] = a.Values.Columns[source][a.places[from]]
		}
		probes[i], values.Columns = probe{round: round, source: a.sent[source]}, append(values.Columns, shuffled)
	}
	return probes, values
}

// imputerSeed counts up from one random number, so that the rounds' seeds differ however few bits the imputer keeps.
func (a *Audit) imputerSeed(round int) uint64 {
	var stream rng.Stream
	stream.Seek(rng.NewKey(a.seed, "", "audit's imputer"), 0)
	return stream.Uint64() + uint64(round)
}

// observedSD is the SD of a completed probe over the rows that were sent with a value. The filled rows would shrink
// it, and the values as they were sent may be in another unit.
func observedSD(sent, completed []float64) float64 {
	var values []float64
	for row, x := range completed {
		if !math.IsNaN(sent[row]) {
			values = append(values, x)
		}
	}
	return stat.StdDev(values, nil)
}
