package screen

import (
	"slices"
	"strconv"
	"strings"

	"example.com/imputesim/internal/host/input"
)

// labelsListed is how many of a target's labels a message lists.
const labelsListed = 10

// labels sorts rows into classes. Labels that differ only in case or padding are one.
type labels struct {
	chosen []string // By --classes.
	met    []string
}

func indexOfLabel(list []string, label string) int {
	if index := slices.Index(list, label); index >= 0 {
		return index
	}
	return slices.IndexFunc(list, func(known string) bool { return strings.EqualFold(known, label) })
}

// class is 0 or 1, or −1 for a label of neither class.
func (l *labels) class(label string) int {
	index := indexOfLabel(l.met, label)
	if index < 0 && len(l.met) <= labelsListed {
		index, l.met = len(l.met), append(l.met, strings.Clone(label))
	}
	if l.chosen != nil {
		return indexOfLabel(l.chosen, label)
	}
	if index > 1 {
		return -1
	}
	return index
}

func (l *labels) list() string {
	var quoted []string
	for _, label := range l.met[:min(len(l.met), labelsListed)] {
		quoted = append(quoted, input.Quote(label))
	}
	if len(l.met) > labelsListed {
		quoted = append(quoted, "and more")
	}
	if len(quoted) == 0 {
		return "none"
	}
	return strings.Join(quoted, ", ")
}

// ordered gives the two classes' labels, and reports whether class 1 is the one that was met second.
func (l *labels) ordered() (names [2]string, swapped bool) {
	if l.chosen != nil {
		return [2]string(l.chosen), false
	}
	a, b := l.met[0], l.met[1]
	swapped = strings.ToLower(b) < strings.ToLower(a)
	x, errA := strconv.ParseFloat(a, 64)
	if y, errB := strconv.ParseFloat(b, 64); errA == nil && errB == nil && x != y { // As in R, 2 sorts before 10.
		swapped = y < x
	}
	if swapped {
		a, b = b, a
	}
	return [2]string{a, b}, swapped
}
