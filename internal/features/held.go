package features

import (
	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/host/input"
)

// MostHeld is the most values that a [Holder] keeps, at 8 bytes each.
const MostHeld = 20_000_000

// Held is a table with all its values.
type Held struct {
	*Table
	*Holder
}

// Columns moves the values into a table for a pipeline, with class 1's rows first, and otherwise in the file's order.
// Each feature is released as it is copied, so that the table is never in memory twice.
func (h *Held) Columns() *estimator.FeatureTable {
	t := &estimator.FeatureTable{Size1: h.Sizes[0], Log2: h.Log2}
	rows := h.RowsByClass()
	for _, f := range h.Features {
		values := make([]float64, len(rows))
		for i, row := range rows {
			values[i] = h.Value(f, int(row))
		}
		t.Names, t.Columns = append(t.Names, f.Name), append(t.Columns, values)
		h.Release(f)
	}
	return t
}

// Holder is a [Sink] that keeps the values, until they pass [MostHeld] and it lets go of them all.
// The zero Holder is ready to use.
type Holder struct {
	Whole   bool    // Past [MostHeld], fail with an error instead of dropping the values.
	ClassOf []uint8 // For each sample, in the file's order, which is that of the rows in [Holder.Value].

	helpers  []series
	features []*series // By [Feature.Index]. One that was released is nil.
	count    int
	released bool
}

// Samples keeps the samples' classes and helpers.
func (h *Holder) Samples(t *Table, s *Samples) error {
	if h.released {
		return nil
	}
	if h.helpers == nil {
		h.helpers = make([]series, len(t.Helpers))
	}
	h.ClassOf = append(h.ClassOf, s.Classes...)
	for _, values := range s.Helpers {
		for i := range values {
			h.helpers[i].add(values[i : i+1])
		}
	}
	return nil
}

// Values keeps a feature's values, unless it has been released or has turned out to be text.
func (h *Holder) Values(f *Feature, values []float64) error {
	if !h.released && f.Index == len(h.features) {
		h.features = append(h.features, &series{})
	}
	switch {
	case !h.Holds(f):
	case f.counts[text] > 0:
		h.Release(f)
	case h.count+len(values) > MostHeld && h.Whole:
		return input.Errorf("the table is too large to hold: the limit is %d million values; "+
			"give it some of the features", MostHeld/1_000_000)
	case h.count+len(values) > MostHeld:
		h.ReleaseAll()
	default:
		h.features[f.Index].add(values)
		h.count += len(values)
	}
	return nil
}

// SwapClasses gives each sample the other class.
func (h *Holder) SwapClasses() {
	for row := range h.ClassOf {
		h.ClassOf[row] ^= 1
	}
}

// RowsByClass lists the rows of class 1, and then those of class 2.
func (h *Holder) RowsByClass() []int32 {
	rows := make([]int32, 0, len(h.ClassOf))
	for class := range uint8(2) {
		for row, own := range h.ClassOf {
			if own == class {
				rows = append(rows, int32(row))
			}
		}
	}
	return rows
}

// Count is the number of the features' values that are held.
func (h *Holder) Count() int { return h.count }

// Holds reports whether [Holder.Value] can be called for a feature.
func (h *Holder) Holds(f *Feature) bool {
	return f.Index < len(h.features) && h.features[f.Index] != nil
}

// Value is a feature's value in a sample, or NaN in a gap.
func (h *Holder) Value(f *Feature, row int) float64 { return h.features[f.Index].at(row) }

// HelperValue is a helper's value in a sample, as in [Samples].
func (h *Holder) HelperValue(helper, row int) float64 { return h.helpers[helper].at(row) }

// Release lets go of a feature's values for good.
func (h *Holder) Release(f *Feature) {
	if h.Holds(f) {
		h.count -= h.features[f.Index].length
		h.features[f.Index] = nil
	}
}

// ReleaseAll lets go of everything, and keeps nothing that comes later.
func (h *Holder) ReleaseAll() { *h = Holder{released: true} }

// chunkSize is small, so that a wide table wastes little in each feature's last chunk.
const chunkSize = 16

// series is a list that grows without copying its values, so that holding a table takes little more than its size.
type series struct {
	chunks []*[chunkSize]float64
	length int
}

func (s *series) add(values []float64) {
	for len(values) > 0 {
		if s.length%chunkSize == 0 {
			s.chunks = append(s.chunks, new([chunkSize]float64))
		}
		copied := copy(s.chunks[len(s.chunks)-1][s.length%chunkSize:], values)
		values, s.length = values[copied:], s.length+copied
	}
}

func (s *series) at(row int) float64 { return s.chunks[row/chunkSize][row%chunkSize] }
