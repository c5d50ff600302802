package draw

import (
	"math"

	"example.com/imputesim/internal/source/population"
)

// bend replaces e with √(1 − q)·e + √q·g(z), where g = (z² − 1 − γ·z)/√(κ − 1 − γ²).
// g has mean 0 and variance 1, and is uncorrelated with z, so the best straight line stays the same.
type bend struct{ onE, onG, skewness float64 }

func newBend(p *population.Population) bend {
	skewness, kurtosis := p.Errors.Shape()
	return bend{
		onE:      math.Sqrt(1 - p.Curvature),
		onG:      math.Sqrt(p.Curvature / (kurtosis - 1 - skewness*skewness)),
		skewness: skewness,
	}
}

func (b bend) apply(zs, es []float64) {
	if b.onG == 0 {
		return
	}
	for i, z := range zs {
		es[i] = b.onE*es[i] + b.onG*(z*(z-b.skewness)-1)
	}
}
