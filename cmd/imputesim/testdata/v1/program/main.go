// This program is written against the first release, with its structs given by position. Never edit it.
package main

import (
	"context"
	"fmt"
	"io"
	"math"

	"example.com/imputesim/estimator"
	"example.com/imputesim/plots"
	"example.com/imputesim/scenarios"
	"example.com/imputesim/sim"
)

type steady struct{}

func (steady) Float64() float64          { return 0.5 }
func (steady) NormFloat64() float64      { return 0.25 }
func (steady) ChiSquared(df int) float64 { return float64(max(df, 0)) }

func must(err error) {
	if err != nil {
		panic(err)
	}
}

func main() {
	nan := math.NaN()
	one := estimator.Rows{[]float64{1, 2, 3, 4, 6}, []float64{1.5, nan, 2.5, 4.5, 5}}
	two := estimator.Rows{[]float64{2, 3, 5, 7, 8}, []float64{3, 2, nan, 8, 7.5}}
	sample, err := estimator.NewSample(one, two, estimator.Imputer{estimator.Known, true, &estimator.Line{1, 0, 0.5}}, steady{})
	must(err)
	var kept estimator.Sample = *sample
	class, _ := kept.Classes()
	fmt.Printf("%.6g\n", class)
	fmt.Printf("%.6g %.6g %.6g %.6g %.6g %v\n", kept.Difference(), kept.CompletedVariance(), kept.ObservedVariance(),
		kept.ResidualVariance(), kept.MissingFraction(), class == estimator.Class{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0})

	own := estimator.Statistic{"own", func(s *estimator.Sample, rand estimator.Rand) estimator.Result {
		return estimator.Result{s.Difference(), s.ObservedVariance() * (0.02 + rand.Float64()/100), 30}
	}}
	statistics := []estimator.Statistic{
		own, estimator.Naive(), estimator.NaiveObserved(), estimator.CompleteCase(), estimator.Welch(), estimator.Eq14(),
		estimator.Eq16(), estimator.Eq17(), estimator.Eq26(), estimator.Eq27(2), estimator.TwoPhase(), estimator.Rubin(3),
	}
	for _, statistic := range statistics {
		result := statistic.Test(sample, sim.NewRand(4))
		fmt.Printf("%s %.6g %.6g %.6g %v\n", statistic.Name, result, result.T(), result.P(), result.Defined())
	}

	classes := [2]sim.Class{{40, 0, 0.8, 0.6, 0.5}, {6, 0, 0.8, 0.6, 0.3}}
	design := sim.Design{classes, 1, 0, sim.Normal, false, sim.MCAR, 1, estimator.Imputer{estimator.ByClass, true, nil}}
	byRows := sim.DefaultDesign()
	byRows.Errors, byRows.Mechanism = sim.T5, sim.MAR
	for _, design := range []sim.Design{design, byRows} {
		measures, err := sim.Run(context.Background(), design, sim.Options{2000, 0.05, 3, 2, false}, statistics...)
		must(err)
		for _, m := range measures {
			fmt.Printf("%v %.5g %.5g %v %v\n", m, m.Bias, m.EmpiricalVariance, m.RatioUnreliable, m.CheckCalibrated() == nil)
		}
	}
	estimate := sim.Estimate{0.05, 0.001}
	fmt.Println(sim.Measures{"made", 0.05, 10, 0, estimate, 0, 1, estimate, false, estimate, 1, sim.Inconclusive}, sim.DefaultOptions())

	marks, target := plots.Marks{"", "", "", ""}, plots.Target{1, 0, 2}
	series := plots.Series{"s", plots.Style(1), []plots.Point{{1, 2, 1, 3, nan, false}}, false}
	for _, chart := range []plots.Chart{
		plots.Curves{"x", "y", nil, false, 0, []plots.Panel{{"p", plots.Line(1), []plots.Series{series}}}, marks},
		plots.Lollipop{"x", false, []string{"r"}, []plots.LollipopPanel{{"p", []plots.Stem{{1, 0, 2, target, 0, false}}}}, marks},
		plots.HeatMap{"x", []string{"c"}, []string{"r"}, []plots.HeatPanel{{"p", []plots.Tile{{plots.Above, "t", "+"}}}}, map[plots.Shade]string{}},
	} {
		figure := plots.Figure{"title", "caption", chart}
		must(figure.WritePNG(io.Discard))
		must(figure.WriteSVG(io.Discard))
	}
	_, found := scenarios.Text("sample-size")
	fmt.Println(found, len(scenarios.Names()) >= 17)
}
