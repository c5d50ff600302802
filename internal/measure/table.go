package measure

import "math"

// Tables measures a pipeline on whole tables. Each measure is a mean over the tables.
var Tables = &Set{
	Measures: []*Measure{FDR, Sensitivity, Selected, Untested, AUC, NullRejectionRate},
	Judged:   FDR,
	Merit:    Sensitivity,
	Release:  3,
	Verdicts: []Verdict{Controlled, Liberal, Inconclusive, Undefined},
	Judge:    judgeFDR,
}

// Truth is what a feature of a simulated table really is.
type Truth uint8

// The truths.
const (
	Null Truth = iota // Its classes don't differ.
	Real              // They differ, and a pipeline should find that.
	// Incidental is a real difference that the simulation didn't plant. To select it is no error, and no merit.
	Incidental
)

// Findings are what a pipeline found in one table, at one level. Features are known by their indices.
type Findings struct {
	Truth    []Truth
	P        []float64 // NaN where a feature is untested.
	Tested   []int32   // By rising p.
	Selected []int32
	Level    float64
}

// among counts those of some features that have a truth.
func (f *Findings) among(features []int32, truth Truth) float64 {
	count := 0
	for _, feature := range features {
		if f.Truth[feature] == truth {
			count++
		}
	}
	return float64(count)
}

// inAll counts the table's features that have a truth.
func (f *Findings) inAll(truth Truth) float64 {
	count := 0
	for _, its := range f.Truth {
		if its == truth {
			count++
		}
	}
	return float64(count)
}

// judgeFDR gives the verdict on a false discovery rate. The level is only a bound, so no rate is too low.
func judgeFDR(rate Rate, tables int64, target Target) Verdict {
	_, highest := BradleyBand(target.Level)
	switch {
	case math.IsNaN(rate.Value):
		return Undefined
	case !Enough(tables, target.Level):
		return Inconclusive
	case rate.Low > highest:
		return Liberal
	case rate.High < highest:
		return Controlled
	}
	return Inconclusive
}

// Scores are a pipeline's false discovery rates and sensitivities at one level, table by table.
type Scores struct{ FDR, Sensitivity []float64 }

// AddTable tallies a pipeline's findings in one table at one level, and appends them to scores.
// The caller counts the table, once for all levels.
func (s *Statistic) AddTable(f *Findings, level int, scores *Scores) {
	for _, m := range Tables.Measures {
		value := m.Score(f)
		s.average(m.Name, level).add(value)
		switch m {
		case FDR:
			scores.FDR = append(scores.FDR, value)
		case Sensitivity:
			scores.Sensitivity = append(scores.Sensitivity, value)
		}
	}
}
