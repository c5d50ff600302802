package features

import (
	"math"
	"slices"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
)

func (p *pass) warnOfZeros() {
	var names []string
	for _, f := range p.Features {
		if f.zerosLookLikeGaps() && !p.Log2 {
			names = append(names, f.Name)
		}
	}
	if names != nil {
		p.warn("zeros abound among the positive values of %s, such as %s. They are tested as values; "+
			"if they mean gaps, use --zero-is-gap", table.Plural(len(names), "feature"), input.Quote(names[0]))
	}
}

// No logarithm of an intensity passes mostLogged, since 2⁵⁰ is 10¹⁵. Few are under leastLogged, as ratios and
// concentrations often are.
const leastLogged, mostLogged = 3, 50

// warnOfScale speaks where values that were logged look like logarithms already, and where values that were not look
// like raw intensities. It judges by most of the features, so that a few odd ones, or a clinical table's mix of units,
// set off neither. A logarithm seldom doubles from one sample to another, and an intensity often does.
func (p *pass) warnOfScale() {
	const leastFeatures, most, manyOrders = 10, 0.8, 100
	var lows, highs []float64
	var logged, raw, doubling float64
	for _, f := range p.Features {
		low, high := f.leastPositive, f.High()
		if p.Log2 {
			low, high = math.Exp2(f.Low()), math.Exp2(high)
		}
		if f.IsHelper || f.Observed() < 2 {
			continue
		}
		lows, highs = append(lows, low), append(highs, high)
		switch {
		case low >= leastLogged && high <= mostLogged && high < 2*low:
			logged++
		case f.Low() >= 0 && high > mostLogged:
			raw++
		}
		if high >= 2*low {
			doubling++
		}
	}
	switch count := float64(len(lows)); {
	case count < leastFeatures:
	case p.Log2 && logged >= most*count:
		p.warn("the values look logged already, since they lie from %s to %s, and --log2 has logged them again; "+
			"if they are logarithms, leave it out", table.Brief(slices.Min(lows)), table.Brief(slices.Max(highs)))
	case !p.Log2 && raw >= most*count && 2*doubling >= count && slices.Max(highs) >= manyOrders*slices.Min(lows):
		p.warn("the values span several orders of magnitude, from %s to %s, as raw intensities do; "+
			"those are usually tested with --log2", table.Brief(slices.Min(lows)), table.Brief(slices.Max(highs)))
	}
}
