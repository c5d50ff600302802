package charts

import (
	"math"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/plots"
)

func TestUniformPairsEachPWithItsRank(t *testing.T) {
	chart := Uniform("", PValues{Values: []float64{0.1, 0, 0.01}}).Chart.(plots.Scatter)
	for i, want := range []plots.Dot{{X: 0.25, Y: 300}, {X: 0.5, Y: 2}, {X: 0.75, Y: 1}} {
		testkit.Close(t, "x", chart.Clouds[0].Dots[i].X, -math.Log10(want.X), 1e-12)
		testkit.Close(t, "y", chart.Clouds[0].Dots[i].Y, want.Y, 1e-12)
	}
	// The least of three uniform values is under x with the chance 1 − (1 − x)³.
	last := len(chart.Envelope.X) - 1
	testkit.Close(t, "the band's top", chart.Envelope.High[last], -math.Log10(1-math.Cbrt(0.975)), 1e-9)
	testkit.Close(t, "the band's foot", chart.Envelope.Low[last], -math.Log10(1-math.Cbrt(0.025)), 1e-9)
}
