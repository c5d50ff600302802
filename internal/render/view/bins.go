package view

import (
	"slices"
	"strings"

	"example.com/imputesim/internal/host/list"
	"example.com/imputesim/internal/scenario"
)

// Bins gathers the steps of an axis into runs of neighbouring values.
type Bins struct {
	Axis int
	Keys []*scenario.Key // Those that the axis sweeps.
	Name string          // Of the axis, as in "n" or "n_1 with n_2".

	values [][]scenario.Value // By key, and then by step.
	binOf  []int              // By step.
	steps  [][]int            // By bin.
}

// Bins cuts an axis into bins of nearly equal size. There are most of them, or one for each step if that is fewer.
func (sp *Space) Bins(axis, most int) Bins {
	swept := sp.Axes[axis]
	order := InOrder(swept.Values[0])
	b := Bins{axis, swept.Keys, KeyNames(swept), swept.Values, make([]int, len(order)), make([][]int, min(most, len(order)))}
	for i, step := range order {
		bin := i * len(b.steps) / len(order)
		b.binOf[step], b.steps[bin] = bin, append(b.steps[bin], step)
	}
	return b
}

// Of is the bin that holds a position.
func (b Bins) Of(p Position) int { return b.binOf[p[b.Axis]] }

// Len is the number of bins.
func (b Bins) Len() int { return len(b.steps) }

// Values words a bin without its keys' names, as in "20 to 50". It is true of each step in the bin.
func (b Bins) Values(bin int) string {
	return strings.Join(b.word(bin, func(_ *scenario.Key, v scenario.Value) string { return v.String() }), ", ")
}

// Describe words a bin as in "n = 20 to 50" or "known or pooled".
func (b Bins) Describe(bin int) string {
	return strings.Join(b.word(bin, (*scenario.Key).Describe), ", ")
}

// Parts words a bin key by key, for columns that are headed by the keys' symbols.
func (b Bins) Parts(bin int) []string {
	return b.word(bin, func(key *scenario.Key, v scenario.Value) string {
		return strings.TrimPrefix(key.Describe(v), key.Symbol+" = ")
	})
}

func (b Bins) word(bin int, describe func(*scenario.Key, scenario.Value) string) []string {
	parts := make([]string, len(b.Keys))
	for k, key := range b.Keys {
		values := pick(b.values[k], b.steps[bin])
		values = slices.Compact(pick(values, InOrder(values)))
		if len(values) > 1 && Continuous(values) {
			parts[k] = describe(key, values[0]) + " to " + values[len(values)-1].String()
			continue
		}
		var words []string
		for _, value := range values {
			words = append(words, describe(key, value))
		}
		parts[k] = strings.Join(list.Distinct(words), " or ")
	}
	return parts
}
