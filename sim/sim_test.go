package sim_test

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/sim"
)

func TestDefaultsMatchAnEmptyScenario(t *testing.T) {
	measures, err := sim.Run(t.Context(), sim.DefaultDesign(), sim.DefaultOptions(), estimator.Naive())
	testkit.Must(t, err)
	want := testkit.Run(t, "").Row(0, 0, 0)
	testkit.Close(t, "rate", measures[0].Rejection.Value, want.Judged.Value, 0)
	testkit.Close(t, "ratio", measures[0].VarianceRatio.Value, want.Of(measure.VarianceRatio).Value, 1e-12)
}

func TestMCSEsMatchTheSpreadOverSeeds(t *testing.T) {
	const seeds = 600
	design := sim.DefaultDesign()
	design.Classes[0].N, design.Classes[1].N, design.Imputer.Method = 20, 20, estimator.ByClass
	values, errors := map[string][]float64{}, map[string][]float64{}
	for seed := range uint64(seeds) {
		measures, err := sim.Run(t.Context(), design, sim.Options{Replicates: 2500, Level: 0.05, Seed: seed},
			estimator.Naive())
		testkit.Must(t, err)
		m := measures[0]
		for name, e := range map[string]sim.Estimate{"rate": m.Rejection, "ratio": m.VarianceRatio, "bias": m.Bias} {
			values[name], errors[name] = append(values[name], e.Value), append(errors[name], e.MCSE)
		}
	}
	for name := range values {
		testkit.Agrees(t, name+": spread over MCSE", stat.StdDev(values[name], nil)/stat.Mean(errors[name], nil), 1,
			1/math.Sqrt(2*(seeds-1)))
	}
}

func TestAPanicNamesItsCellAndReplicate(t *testing.T) {
	calls := 0
	faulty := estimator.Statistic{Name: "faulty", Test: func(*estimator.Sample, estimator.Rand) estimator.Result {
		if calls++; calls == 1500 {
			panic("oops")
		}
		return estimator.Result{}
	}}
	options := sim.DefaultOptions()
	options.Workers = 1
	_, err := sim.Run(t.Context(), sim.DefaultDesign(), options, estimator.Naive(), faulty)
	testkit.Refused(t, err, `"faulty" panicked in cell 1, replicate 1500: oops`)
}

func TestAStatisticThatEndsItsGoroutineIsAnError(t *testing.T) {
	quitter := estimator.Statistic{Name: "quitter",
		Test: func(s *estimator.Sample, random estimator.Rand) estimator.Result {
			if random.Float64() < 1e-4 {
				runtime.Goexit()
			}
			return estimator.Naive().Test(s, nil)
		}}
	for _, workers := range []int{1, 3} {
		_, err := sim.Run(t.Context(), sim.DefaultDesign(), sim.Options{Replicates: 1e6, Level: 0.05, Workers: workers},
			quitter)
		testkit.Refused(t, err, "ended its goroutine")
	}
}

func TestUndefinedReplicatesFailTheAssertion(t *testing.T) {
	shy := estimator.Statistic{Name: "shy", Test: func(s *estimator.Sample, random estimator.Rand) estimator.Result {
		if random.Float64() < 0.1 {
			return estimator.Result{}
		}
		return estimator.Naive().Test(s, nil)
	}}
	measures, err := sim.Run(t.Context(), sim.DefaultDesign(), sim.DefaultOptions(), shy)
	testkit.Must(t, err)
	testkit.Agrees(t, "undefined", float64(measures[0].Undefined), 10_000, math.Sqrt(9000))
	testkit.Refused(t, measures[0].CheckCalibrated(), "shy is calibrated", "replicates undefined")
}

func TestZeroValuesAreRefused(t *testing.T) {
	_, err := sim.Run(t.Context(), sim.Design{}, sim.Options{}, estimator.Statistic{})
	testkit.Refused(t, err, "errors", "replicates must be", "needs a Name and a Test")
}

func TestTheManualsExampleFromAnotherModule(t *testing.T) {
	root, err := filepath.Abs("..")
	testkit.Must(t, err)
	module := t.TempDir()
	write := func(name, text string) {
		testkit.Must(t, os.WriteFile(filepath.Join(module, name), []byte(text), 0o666))
	}
	var blocks []string
	for _, rest := range strings.Split(testkit.ReadFile(t, root, "docs/own-estimator.md"), "```go\n")[1:] {
		block, _, _ := strings.Cut(rest, "```")
		blocks = append(blocks, block)
	}
	write("main.go", blocks[0])
	write("main_test.go", "package main\nimport \"testing\"\n"+blocks[1])
	for _, name := range []string{"nearest.go", "ranksum.go", "scenario.yaml"} {
		write(name, testkit.ReadFile(t, root, "docs/examples/own-methods", name))
	}
	requirements := strings.Replace(testkit.ReadFile(t, root, "go.mod"), "example.com/imputesim", "mine", 1)
	requirements += fmt.Sprintf("\nrequire example.com/imputesim v0.0.0\nreplace example.com/imputesim => %q\n", root)
	write("go.mod", requirements)
	write("go.sum", testkit.ReadFile(t, root, "go.sum"))
	cmd := exec.CommandContext(t.Context(), "go", "test", "-v", ".")
	cmd.Dir = module
	output, _ := cmd.CombinedOutput()
	testkit.Says(t, string(output), "--- PASS: TestCalibration")
}
