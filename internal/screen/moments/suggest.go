package moments

import (
	"cmp"
	"math"
	"slices"

	"example.com/imputesim/internal/features"
)

// Limits that keep suggesting cheap on a wide table.
const (
	// MostCandidates is how many complete columns are tried as helpers.
	MostCandidates = 20
	mostFollowed   = 200 // Features whose correlations with those are measured. Those with an early gap come first.
	previewRows    = 100
	previewValues  = 1_000_000
)

// suggester measures how the first complete columns correlate with the features that have gaps. It keeps the first
// rows as a preview, from which it learns which columns those are.
type suggester struct {
	preview    features.Samples
	started    bool
	candidates []*candidate
	followed   []slot
	block      block
	values     []float64
}

// slot is a feature, with the unit that it had when the preview ended.
type slot struct {
	*features.Feature
	Unit
}

type candidate struct {
	slot
	variables [][]float64 // As a [block]'s.
	pairs     [][2]sums   // With each followed feature, by class.
}

// add takes in some rows. columns have taken in all the earlier ones.
func (s *suggester) add(samples *features.Samples, columns []*Column) {
	if rows := len(s.preview.Rows); rows >= previewRows || rows*len(columns) >= previewValues {
		s.start(columns)
	}
	if !s.started {
		s.preview.Classes = append(s.preview.Classes, samples.Classes...)
		for _, row := range samples.Rows {
			s.preview.Rows = append(s.preview.Rows, slices.Clone(row))
		}
		return
	}
	s.candidates = slices.DeleteFunc(s.candidates, func(c *candidate) bool { return !c.load(samples.Rows) })
	s.block.reset(samples.Classes, pair)
	for i, feature := range s.followed {
		s.values = s.values[:0]
		for _, row := range samples.Rows {
			s.values = append(s.values, row[feature.Index])
		}
		for class := range 2 {
			observed, _ := s.block.part(class, s.values)
			for _, c := range s.candidates {
				c.pairs[i][class].grow(pair)
				c.pairs[i][class].addPairs(observed, feature.Scale(1), c.variables)
			}
		}
	}
}

// load sets the candidate's variables to its values in rows, and reports whether it has no gap there.
func (c *candidate) load(rows [][]float64) bool {
	for len(c.variables) < len(rows) {
		c.variables = append(c.variables, make([]float64, pair))
	}
	for sample, row := range rows {
		c.variables[sample][1] = c.Scale(row[c.Index])
	}
	return !slices.ContainsFunc(rows, func(row []float64) bool { return math.IsNaN(row[c.Index]) })
}

// start picks the candidates and the features to follow, and then takes in the preview. A second call does nothing.
func (s *suggester) start(columns []*Column) {
	if s.started {
		return
	}
	var complete []slot
	for _, c := range columns {
		switch {
		case c.IsText():
		case c.HasGaps():
			s.followed = append(s.followed, slot{c.Feature, c.Unit})
		default:
			complete = append(complete, slot{c.Feature, c.Unit})
		}
	}
	s.followed = append(s.followed, complete...)
	s.followed = slices.Clone(s.followed[:min(len(s.followed), mostFollowed)])
	for _, at := range complete[:min(len(complete), MostCandidates)] {
		s.candidates = append(s.candidates, &candidate{slot: at, pairs: make([][2]sums, len(s.followed))})
	}
	preview := s.preview
	s.started, s.preview = true, features.Samples{}
	s.add(&preview, columns)
}

// Suggestion is a complete column that could serve as a helper.
type Suggestion struct {
	Name string
	// Correlation is the mean of its |r|, within the classes, with the features that have gaps.
	Correlation float64
}

// Suggestions lists the candidates whose correlation is at least least, best first. ok is false if none was sought.
func (t *Table) Suggestions(least float64) (best []Suggestion, ok bool) {
	if t.suggester == nil {
		return nil, false
	}
	for _, c := range t.suggester.candidates {
		sum, count := 0.0, 0.0
		for i, feature := range t.suggester.followed {
			within := func(a, b int) float64 { return c.pairs[i][0].product(a, b) + c.pairs[i][1].product(a, b) }
			r := within(0, 1) / math.Sqrt(within(0, 0)) / math.Sqrt(within(1, 1))
			if feature.HasGaps() && !feature.IsText() && !math.IsNaN(r) {
				sum, count = sum+math.Abs(r), count+1
			}
		}
		if sum/count >= least && slices.Contains(t.Features, c.Feature) {
			best = append(best, Suggestion{c.Name, sum / count})
		}
	}
	slices.SortStableFunc(best, func(a, b Suggestion) int { return cmp.Compare(b.Correlation, a.Correlation) })
	return best, true
}
