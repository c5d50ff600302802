package scenario

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Range words the values that a key takes over the grid, as in "100", "20 to 500" or "pooled, by-class".
// Where the classes differ, it gives class 1's and then class 2's.
func (s *Scenario) Range(name string) string {
	key := Lookup(name)
	if key.stem == name {
		return strings.Join(slices.Compact([]string{s.Range(name + "_1"), s.Range(name + "_2")}), " and ")
	}
	var words []string
	low, high := math.Inf(1), math.Inf(-1)
	for i := range s.Cells {
		value := key.Resolved(&s.Cells[i])
		if value.Word != "" && !slices.Contains(words, value.Word) {
			words = append(words, value.Word)
		}
		low, high = min(low, value.Number), max(high, value.Number)
	}
	if len(words) > 0 {
		return strings.Join(words, ", ")
	}
	if brief(low) == brief(high) {
		return brief(low)
	}
	return brief(low) + " to " + brief(high)
}

// brief gives a whole number in full, and any other to three digits.
func brief(x float64) string {
	if x == math.Trunc(x) {
		return number(x).String()
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', 3, 64), 64)
	if rounded == 1 || rounded == math.Trunc(rounded) && math.Abs(x-rounded) < 1e-3 { // 0.9999 is not 1.
		return strconv.FormatFloat(x, 'g', 8, 64)
	}
	return number(rounded).String()
}

// ImputerText says how gaps are filled, and whether with noise.
func (s *Scenario) ImputerText() string {
	noise := map[string]string{"true": "with noise", "false": "no noise"}[s.Range("noise")]
	if noise == "" {
		noise = "with and without noise"
	}
	return fmt.Sprintf("Imputation: %s; %s.", s.Range("imputation"), noise)
}

// PopulationText states what a reader needs to know of the data to read a table or a figure.
func (s *Scenario) PopulationText() string {
	text := fmt.Sprintf("Correlation %s; n = %s per class; missing %s (%s)",
		s.Range("correlation"), s.Range("n"), s.Range("missing"), s.Range("mechanism"))
	if laws := s.Range("errors"); laws != "normal" {
		text += "; " + laws + " errors"
	}
	if shift := s.Range("helper_shift"); shift != "0" {
		text += "; helper shift " + shift
	}
	return text + "."
}
