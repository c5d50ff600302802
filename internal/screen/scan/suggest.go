package scan

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/numeric/fit"
)

// Limits that keep suggesting cheap on a wide table.
const (
	previewRows    = 100
	previewValues  = 2_000_000
	mostCandidates = 20
	mostFollowed   = 200 // Features whose correlations are measured; those with an early gap come first.
	mostSuggested  = 3
	// leastCorrelation is where a helper explains a tenth of a feature's variance.
	leastCorrelation = 0.3
)

// suggester finds complete columns that correlate with the features that have gaps.
type suggester struct {
	preview    []previewRow
	started    bool
	candidates []*candidate
	followed   []slot
}

type previewRow struct {
	class  int
	values []float64
}

// slot is a feature, with its place in a row and its scale when the preview ended.
type slot struct {
	*Column
	position int
	unit     float64
}

type candidate struct {
	slot
	pairs [][2]fit.Class // With each followed feature.
}

func (s *suggester) add(class int, features []*Column, values []float64) {
	if !s.started {
		s.preview = append(s.preview, previewRow{class, slices.Clone(values)})
		if len(s.preview) == previewRows || len(s.preview)*len(values) >= previewValues {
			s.start(features)
		}
		return
	}
	s.candidates = slices.DeleteFunc(s.candidates, func(c *candidate) bool { return math.IsNaN(values[c.position]) })
	for _, c := range s.candidates {
		h := values[c.position] * c.unit
		for i, feature := range s.followed {
			if x := values[feature.position]; !math.IsNaN(x) {
				c.pairs[i][class].Add(h, x*feature.unit)
			}
		}
	}
}

// start picks the columns from the rows seen so far, and then takes those rows in.
func (s *suggester) start(features []*Column) {
	if s.started {
		return
	}
	s.started = true
	var complete []slot
	for position, c := range features {
		switch at := (slot{c, position, c.Scale(1)}); {
		case c.isText():
		case c.HasGaps():
			s.followed = append(s.followed, at)
		default:
			complete = append(complete, at)
		}
	}
	s.followed = append(s.followed, complete...)
	s.followed = s.followed[:min(len(s.followed), mostFollowed)]
	for _, at := range complete[:min(len(complete), mostCandidates)] {
		s.candidates = append(s.candidates, &candidate{at, make([][2]fit.Class, len(s.followed))})
	}
	for _, row := range s.preview {
		s.add(row.class, features, row.values)
	}
	s.preview = nil
}

// Correlation is that of S and H within the classes, over the observed rows.
func Correlation(classes *[2]fit.Class) float64 {
	one, two := &classes[0], &classes[1]
	return min(max((one.SH+two.SH)/math.Sqrt(one.SS+two.SS)/math.Sqrt(one.HH+two.HH), -1), 1)
}

// HelperAdvice names the columns that could best serve as a helper. It is empty where none was looked for.
func (t *Table) HelperAdvice() string {
	s := t.suggester
	if s == nil {
		return ""
	}
	type scored struct {
		name  string
		score float64
	}
	var best []scored
	for _, c := range s.candidates {
		sum, count := 0.0, 0.0
		for i, feature := range s.followed {
			r := Correlation(&c.pairs[i])
			if feature.HasGaps() && !feature.isText() && !math.IsNaN(r) {
				sum, count = sum+math.Abs(r), count+1
			}
		}
		if sum/count >= leastCorrelation && slices.Contains(t.Features, c.Column) {
			best = append(best, scored{c.Name, sum / count})
		}
	}
	if len(best) == 0 {
		return fmt.Sprintf("No helper to suggest: none of the first %d complete columns has a mean |r| of %v "+
			"with the features that have gaps.", mostCandidates, leastCorrelation)
	}
	slices.SortStableFunc(best, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	var parts []string
	for _, c := range best[:min(len(best), mostSuggested)] {
		parts = append(parts, fmt.Sprintf("%s (%.2f)", input.Shorten(c.name, 40), c.score))
	}
	return "Complete columns that could serve as --helper, by mean |r| with the features that have gaps: " +
		strings.Join(parts, ", ") +
		". Choose on what you know of the subject, since picking on the same data biases the test."
}
