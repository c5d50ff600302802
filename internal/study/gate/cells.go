package gate

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/summary"
)

// cellIndex finds the cell that a baseline's row is of, by its keys and not its number, since the grid may have
// changed. A row's numbers may have been rounded, so each is first moved to the nearest that its key has in the grid.
type cellIndex struct {
	scenario *scenario.Scenario
	keys     []indexedKey     // Those that identify a cell. The imputer is matched last, as a row may name none.
	cells    map[string][]int // By the values of those keys.
}

type indexedKey struct {
	*scenario.Key
	numbers  []float64 // Its values in the grid, sorted.
	hasWords bool
	rounding float64 // The most that rounding may leave of a 0.
}

func newCellIndex(s *scenario.Scenario) *cellIndex {
	x := &cellIndex{scenario: s, cells: map[string][]int{}}
	for _, key := range s.Keys() {
		if key.Identifies() {
			x.keys = append(x.keys, indexKey(key, s.Cells))
		}
	}
	for i := range s.Cells {
		identity := x.identity(func(key *indexedKey) scenario.Value { return key.Resolved(&s.Cells[i]) })
		x.cells[identity] = append(x.cells[identity], i)
	}
	return x
}

func indexKey(key *scenario.Key, cells []scenario.Cell) indexedKey {
	k := indexedKey{Key: key}
	for i := range cells {
		value := key.Resolved(&cells[i])
		k.hasWords, k.rounding = k.hasWords || value.Word != "", max(k.rounding, key.Rounding(&cells[i]))
		if !math.IsNaN(value.Number) {
			k.numbers = append(k.numbers, value.Number)
		}
	}
	slices.Sort(k.numbers)
	k.numbers = slices.Clone(slices.Compact(k.numbers))
	return k
}

func (x *cellIndex) identity(value func(*indexedKey) scenario.Value) string {
	texts := make([]string, len(x.keys))
	for i := range x.keys {
		texts[i] = strings.ToLower(value(&x.keys[i]).String()) // R writes TRUE, and pandas True.
	}
	return strings.Join(texts, " ")
}

// find gives the cells with a row's keys, the likeliest first. Several can have them, as when the sampler is swept.
// The row's own sampler then decides, and after that its number.
func (x *cellIndex) find(r *table.NamedRow) (found []int) {
	for _, index := range x.cells[x.identity(func(key *indexedKey) scenario.Value { return key.in(r) })] {
		if x.sameImputer(r, &x.scenario.Cells[index]) {
			found = append(found, index)
		}
	}
	likeness := func(index int) (score int) {
		if r.Text("sampler") == string(x.scenario.Cells[index].Sampler) {
			score += 2
		}
		if r.Text("cell") == strconv.Itoa(index+1) {
			score++
		}
		return score
	}
	slices.SortStableFunc(found, func(a, b int) int { return likeness(b) - likeness(a) })
	return found
}

// in is the key's value in a row, as the grid has it if that is near enough.
func (k *indexedKey) in(r *table.NamedRow) scenario.Value {
	if !r.Has(k.Name) { // The baseline is older than the key.
		return k.Default()
	}
	text := r.Text(k.Name)
	if _, notNumber := strconv.ParseFloat(text, 64); k.hasWords && notNumber != nil && !table.IsGap(text) {
		return scenario.Value{Word: text}
	}
	number := r.Number(k.Name)
	if nearest := nearest(k.numbers, number); summary.Near(number, nearest) {
		number = nearest
	} else if math.Abs(number) <= k.rounding {
		number = 0
	}
	return scenario.Value{Number: number}
}

// sameImputer allows for the row of another program, which has "external" for its imputation and NA for its noise.
func (x *cellIndex) sameImputer(r *table.NamedRow, cell *scenario.Cell) bool {
	imputation, noise := r.Text("imputation"), r.Text("noise")
	return (imputation == scenario.ExternalImputation || strings.EqualFold(imputation, cell.Imputation.Name)) &&
		(table.IsGap(noise) || strings.EqualFold(noise, x.scenario.Key("noise").Resolved(cell).Word))
}

// nearest finds the number of a sorted list that is closest to x. It is NaN if the list is empty.
func nearest(sorted []float64, x float64) float64 {
	i, _ := slices.BinarySearch(sorted, x)
	switch {
	case len(sorted) == 0:
		return math.NaN()
	case i == len(sorted) || i > 0 && x-sorted[i-1] < sorted[i]-x:
		return sorted[i-1]
	}
	return sorted[i]
}
