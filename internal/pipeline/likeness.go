package pipeline

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"example.com/imputesim/internal/numeric/column"
	"example.com/imputesim/internal/numeric/gram"
)

// MostHelpers is the number of features that can be helpers. Past it, the search for helpers grows only in step with
// the features, and not with their square.
const MostHelpers = 2000

// noHelper stands for a feature that is not among the candidates, or for a helper that was not found.
const noHelper = -1

// byName lists the table's features by name, in the memory of old. Searches give a tie to the first that they meet, so
// in this order no result depends on that of the columns.
func (j *Job) byName(old []int32) []int32 {
	features, names := column.Counting(old, len(j.Observed.Names)), j.Observed.Names
	slices.SortFunc(features, func(a, b int32) int { return cmp.Or(strings.Compare(names[a], names[b]), int(a-b)) })
	return features
}

// search finds the features that are most like others. The likeness of two features is the cosine of their
// standardised columns. It reuses its memory.
type search struct {
	candidates []int32 // The features that can be helpers, by name.
	place      []int32 // Each feature's index in candidates, or noHelper.

	keys    []float64
	sorter  column.Sorter
	vector  []float64
	queries gram.Units
	matcher gram.Matcher
}

// setCandidates takes the [MostHelpers] features with the most values, and then leaves out any that are unfit.
func (s *search) setCandidates(job *Job, unfit func(*classMoments) bool) {
	s.candidates = job.byName(s.candidates)
	if len(s.candidates) > MostHelpers {
		s.keys = s.keys[:0]
		for _, feature := range s.candidates {
			s.keys = append(s.keys, -job.observedMoments[feature].count())
		}
		s.sorter.Sort(s.keys) // From the most values, and then by name.
		fullest := s.sorter.Order[:MostHelpers]
		slices.Sort(fullest) // By name again. Rising places can also be gathered in the same slice.
		s.candidates = column.Gather(s.candidates, s.candidates, fullest)
	}
	s.candidates = slices.DeleteFunc(s.candidates, func(f int32) bool { return unfit(&job.observedMoments[f]) })
	s.place = column.Resize(s.place, len(job.observedMoments))
	for feature := range s.place {
		s.place[feature] = noHelper
	}
	for place, feature := range s.candidates {
		s.place[feature] = int32(place)
	}
}

// view is the rows over which likeness is measured. The first size1 of them are centred apart from the rest, so a
// view that is blind to the class has a size1 of 0.
type view struct {
	rows       []int32
	size1      int
	candidates gram.Units
}

// pack sets a view's candidates.
func (s *search) pack(job *Job, v *view) {
	v.candidates.Reset(len(s.candidates), len(v.rows))
	for place, feature := range s.candidates {
		v.candidates.Set(place, s.seen(job, feature, v))
	}
}

// seen returns the feature's values in the rows of v, after [normalise]. The slice lasts until the next call.
func (s *search) seen(job *Job, feature int32, v *view) []float64 {
	s.vector = column.Gather(s.vector, job.Observed.Columns[feature], v.rows)
	normalise(s.vector, v.size1)
	return s.vector
}

// compare prepares for [search.likest], for at most [gram.Width] features. The view must have been packed.
func (s *search) compare(job *Job, features []int32, v *view) {
	s.queries.Reset(len(features), len(v.rows))
	for i, feature := range features {
		if own := s.place[feature]; own != noHelper { // It has been normalised already.
			s.queries.Set(i, v.candidates.Vector(int(own)))
		} else {
			s.queries.Set(i, s.seen(job, feature, v))
		}
	}
	s.matcher.Compare(&s.queries, &v.candidates)
}

// likest returns up to count candidates, those of greatest |likeness| to feature, leaving out feature itself. i is
// feature's index in the list that was last given to [search.compare].
func (s *search) likest(i int, feature int32, count int) []gram.Match {
	return s.matcher.Best(i, count, int(s.place[feature]))
}

// normalise centres values[:size1] and values[size1:] each on its mean, puts 0 in the gaps, and scales the whole to
// length 1. A constant becomes 0. It returns the number of values that were not gaps.
func normalise(values []float64, size1 int) (count float64) {
	classes, scale := classMomentsOf(values, size1), 0.0
	if classes.squares() > 0 {
		scale = 1 / math.Sqrt(classes.squares())
	}
	for class, part := range [2][]float64{values[:size1], values[size1:]} {
		mean := classes[class].mean
		for row, x := range part {
			part[row] = column.OnlyIf(!math.IsNaN(x), (x-mean)*scale)
		}
	}
	return classes.count()
}

// standardise is [normalise], but to a mean square of 1 over the values that were not gaps.
func standardise(values []float64, size1 int) {
	floats.Scale(math.Sqrt(normalise(values, size1)), values)
}

// helpers gives each feature the one helper that a one-feature method sees: the feature of greatest |likeness|, found
// without the class. All the methods on a table share one search.
type helpers struct {
	of []int32 // Each feature's. It is empty until they are found.

	search
	view     view
	features []int32
}

func (h *helpers) find(ctx context.Context, job *Job) error {
	if len(h.of) > 0 {
		return nil
	}
	h.setCandidates(job, func(*classMoments) bool { return false })
	h.view.rows, h.features = column.Counting(h.view.rows, job.Observed.Rows()), column.Counting(h.features, len(h.place))
	h.pack(job, &h.view)
	for features := range slices.Chunk(h.features, gram.Width) {
		if err := ctx.Err(); err != nil {
			return err
		}
		h.compare(job, features, &h.view)
		for i, feature := range features {
			helper := int32(noHelper)
			if best := h.likest(i, feature, 1); len(best) > 0 {
				helper = h.candidates[best[0].Place]
			}
			h.of = append(h.of, helper)
		}
	}
	return nil
}
