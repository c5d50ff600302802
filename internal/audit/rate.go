package audit

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/numeric/student"
)

// bandEdges part the missing fractions, in percent. A band holds its upper edge.
var bandEdges = []float64{0, 10, 25, 50, 75, 100}

// Band is the false-positive rate of the probes with some missing fractions.
type Band struct {
	Missing           string
	Probes, Undefined int
	Rate              measure.Rate
	Verdict           measure.Verdict
}

// Bands gives all probes first, and then each band that has any.
func (a *Audit) Bands() []Band {
	bands := []Band{a.band("all", a.probes)}
	byBand := make([][]probe, len(bandEdges))
	for _, p := range a.probes {
		const rounding = 1e-9
		upper, _ := slices.BinarySearch(bandEdges, 100*p.source.GapShare()-rounding)
		byBand[upper] = append(byBand[upper], p)
	}
	for upper, probes := range byBand {
		if probes != nil {
			bands = append(bands, a.band(fmt.Sprintf("%v-%v%%", bandEdges[upper-1], bandEdges[upper]), probes))
		}
	}
	return bands
}

// count is a round's defined probes, and those of them that were rejected.
type count struct{ defined, rejected int64 }

func (a *Audit) band(name string, probes []probe) Band {
	b, rounds := Band{Missing: name, Probes: len(probes)}, make([]count, a.Rounds)
	for _, p := range probes {
		if !p.defined() {
			b.Undefined++
			continue
		}
		rounds[p.round].defined++
		if p.p < a.Level {
			rounds[p.round].rejected++
		}
	}
	b.Rate = rateOverRounds(slices.DeleteFunc(rounds, func(c count) bool { return c.defined == 0 }))
	b.Verdict = measure.Judge(b.Rate, int64(b.Probes-b.Undefined), measure.Target{Level: a.Level})
	return b
}

// rateOverRounds allows for the probes of a round failing together, as they can where they share an imputer's fit.
// With k rounds, of which round i rejects x_i of n_i probes, the rate r = Σx/Σn has the error of a ratio over clusters:
//
//	MCSE² = k/(k − 1) · Σ(x_i − r·n_i)² / (Σn)²
//
// The interval is Korn and Graubard's (1998): Clopper and Pearson's, at the number of independent probes that would be
// as precise, r(1 − r)/MCSE². That is cut by (z/t_{k−1})², since an MCSE from few rounds is itself uncertain. Neither
// the error nor the interval is ever narrower than for independent probes.
func rateOverRounds(rounds []count) measure.Rate {
	var all count
	for _, c := range rounds {
		all.defined, all.rejected = all.defined+c.defined, all.rejected+c.rejected
	}
	rate := measure.NewRate(all.rejected, all.defined)
	if len(rounds) < 2 { // One round says nothing of the spread between rounds.
		rate.MCSE, rate.Low, rate.High = math.NaN(), math.NaN(), math.NaN()
		return rate
	}
	squares, df := 0.0, float64(len(rounds)-1)
	for _, c := range rounds {
		excess := float64(c.rejected) - rate.Value*float64(c.defined)
		squares += excess * excess
	}
	trials := float64(all.defined)
	if mcse := math.Sqrt(squares*(df+1)/df) / trials; mcse > 0 {
		forFewRounds := measure.Z95 * measure.Z95 / student.CriticalSquared(0.05, df)
		trials = min(trials, rate.Value*(1-rate.Value)/(mcse*mcse)*forFewRounds)
		rate.MCSE = max(rate.MCSE, mcse)
	}
	rate.Low, rate.High = lowerBound(rate.Value, trials), 1-lowerBound(1-rate.Value, trials)
	return rate
}

// lowerBound is that of Clopper and Pearson's 95% interval.
func lowerBound(share, trials float64) float64 {
	if share == 0 {
		return 0
	}
	return distuv.Beta{Alpha: share * trials, Beta: (1-share)*trials + 1}.Quantile(0.025)
}
