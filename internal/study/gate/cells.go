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

var (
	imputationKey = scenario.Lookup("imputation")
	noiseKey      = scenario.Lookup("noise")
	samplerKey    = scenario.Lookup("sampler")
	interceptKey  = scenario.Lookup("known_b")
)

// identityKeys are matched through an index. The sampler is left out, since either gives the same law, and so are
// the keys of both classes, which only repeat those of each. The imputer is matched last, as a row may name none.
var identityKeys = slices.DeleteFunc(slices.Clone(scenario.CellKeys), func(key *scenario.Key) bool {
	return key == samplerKey || key == imputationKey || key == noiseKey || scenario.Lookup(key.Name+"_1") != nil
})

// cellIndex finds a scenario's cells by their parameters, as a baseline's rows give them.
type cellIndex struct {
	scenario *scenario.Scenario
	numbers  [][]float64      // The values of each identity key, sorted.
	cells    map[string][]int // By identity.
	// zeroIntercept is the most that rounding leaves of a known_b of 0. The first release wrote what was left,
	// which differs from one kind of CPU to another.
	zeroIntercept float64
}

func newCellIndex(s *scenario.Scenario) *cellIndex {
	x := &cellIndex{scenario: s, numbers: make([][]float64, len(identityKeys)), cells: map[string][]int{}}
	for index := range s.Cells {
		cell := &s.Cells[index]
		x.zeroIntercept = max(x.zeroIntercept, cell.Population.InterceptRounding(cell.Settings.Line.Slope))
		var identity []byte
		for i, key := range identityKeys {
			value := key.Resolved(cell)
			identity = appendIdentity(identity, value)
			if !math.IsNaN(value.Number) {
				x.numbers[i] = append(x.numbers[i], value.Number)
			}
		}
		x.cells[string(identity)] = append(x.cells[string(identity)], index)
	}
	for i := range x.numbers {
		slices.Sort(x.numbers[i])
		x.numbers[i] = slices.Clone(slices.Compact(x.numbers[i]))
	}
	return x
}

func appendIdentity(identity []byte, v scenario.Value) []byte {
	return append(append(identity, v.String()...), ' ')
}

// find gives the cell with a record's parameters, or −1.
func (x *cellIndex) find(r *table.NamedRow) int {
	var identity []byte
	for i := range identityKeys {
		identity = appendIdentity(identity, x.value(r, i))
	}
	best, bestLikeness := -1, -1
	for _, index := range x.cells[string(identity)] {
		cell := &x.scenario.Cells[index]
		if !sameImputer(r, cell) {
			continue
		}
		likeness := 0 // Cells can share their parameters, as when the sampler is swept.
		if r.Text(samplerKey.Name) == string(cell.Sampler) {
			likeness += 2
		}
		if r.Text("cell") == strconv.Itoa(cell.Number) {
			likeness++
		}
		if likeness > bestLikeness {
			best, bestLikeness = index, likeness
		}
	}
	return best
}

// value is a record's value of an identity key, as the scenario has it if that is near enough.
func (x *cellIndex) value(r *table.NamedRow, i int) scenario.Value {
	key := identityKeys[i]
	if !r.Has(key.Name) { // The baseline is older than the key.
		return key.Default()
	}
	if text := r.Text(key.Name); key.Resolved(&x.scenario.Cells[0]).Word != "" && !table.IsGap(text) {
		return scenario.Value{Word: strings.ToLower(text)} // R writes TRUE, and pandas True.
	}
	number := nearest(x.numbers[i], r.Number(key.Name))
	_, known := slices.BinarySearch(x.numbers[i], number)
	if key == interceptKey && !known && math.Abs(number) <= x.zeroIntercept {
		number = 0
	}
	return scenario.Value{Number: number}
}

func sameImputer(r *table.NamedRow, cell *scenario.Cell) bool {
	imputation, noise := r.Text(imputationKey.Name), r.Text(noiseKey.Name)
	sameImputation := imputation == summary.ExternalImputation ||
		strings.EqualFold(imputation, imputationKey.Resolved(cell).Word)
	return sameImputation && (table.IsGap(noise) || strings.EqualFold(noise, noiseKey.Resolved(cell).Word))
}

// near allows for numbers that a spreadsheet or a person has rounded. Two NaNs are the same absence.
func near(a, b float64) bool {
	return math.Abs(a-b) <= 1e-6*math.Abs(b) || math.IsNaN(a) && math.IsNaN(b)
}

// nearest finds the number in a sorted list that x stands for, or else returns x.
func nearest(sorted []float64, x float64) float64 {
	i, _ := slices.BinarySearch(sorted, x)
	if i == len(sorted) || i > 0 && x-sorted[i-1] < sorted[i]-x {
		i--
	}
	if i >= 0 && near(x, sorted[i]) {
		return sorted[i]
	}
	return x
}
