package scenario

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/source/population"
)

// Key declares a scenario key. Its parsing, default, CSV column and starter comment all follow from here.
type Key struct {
	Name   string
	Label  string // For an axis.
	Symbol string // For "n = 100". Without one, a value speaks for itself.
	// Resolved is the key's value in a cell, whether set or not. It is nil for a key that makes no cells.
	Resolved func(*Cell) Value
	// Release is the release that brought a key that makes cells, counted from 1. Its column follows all earlier
	// ones, and a file from before it is read as if it had the default.
	Release int

	help, starter string // The starter file sets the key if starter is not empty, and shows it as a comment otherwise.
	aliases       []string
	defaults      []string
	example       string // Shown in the starter where there is no default.
	parse         parser
	names         func(*method.Registry) []string // In place of parse, for a key that names methods.
	single        string                          // Why a list is refused, if it is.
	rival         string                          // A key that would say the same thing in other terms.
	class         int                             // 1 or 2 for a key of one class.
	stem          string                          // The name without its class.
	// idle says why the key has no effect in a cell, or nothing if it has one.
	idle func(*Scenario, *Cell) string
}

func inRelease(release int, keys []*Key) []*Key {
	for _, key := range keys {
		key.Release = release
	}
	return keys
}

// byClass declares a key for both classes, and its _1 and _2 forms.
func byClass(both Key, get func(p *population.Population, class int) float64) []*Key {
	both.stem = both.Name
	both.Resolved = func(c *Cell) Value {
		if one := get(&c.Population, 0); math.Abs(one-get(&c.Population, 1)) <= 1e-15*math.Abs(one) {
			return number(one)
		}
		return number(math.NaN())
	}
	keys := []*Key{&both}
	for class, subscript := range []string{"₁", "₂"} {
		suffix := fmt.Sprintf("_%d", class+1)
		key := &Key{
			Name: both.Name + suffix, Label: fmt.Sprintf("%s, class %d", both.Label, class+1),
			Symbol:   both.Symbol + subscript,
			Resolved: func(c *Cell) Value { return number(get(&c.Population, class)) },
			parse:    both.parse, class: class + 1, stem: both.Name, rival: both.rival,
		}
		for _, alias := range both.aliases {
			key.aliases = append(key.aliases, alias+suffix)
		}
		keys = append(keys, key)
	}
	return keys
}

var keysBySpelling = func() map[string]*Key {
	keys := map[string]*Key{}
	for _, key := range allKeys {
		for _, spelling := range append([]string{key.Name}, key.aliases...) {
			keys[fold(spelling)] = key
		}
	}
	return keys
}()

// The keys that add rows to a cell.
var (
	AlphaKey = Lookup("alpha")
	LevelKey = Lookup("level")
)

// rowKeys are the keys that tell one statistic's summary rows apart.
var rowKeys = append(slices.Clone(CellKeys), AlphaKey, LevelKey)

// Lookup finds a key by any of its spellings, or returns nil.
func Lookup(name string) *Key { return keysBySpelling[fold(name)] }

// parser reads the key's values, among some methods.
func (k *Key) parser(methods *method.Registry) parser {
	if k.names != nil {
		return oneOf(k.names(methods)...)
	}
	return k.parse
}

// Parse reads a value of a key that names no methods. For any key, see [Scenario.ParseValue].
func (k *Key) Parse(text string) (Value, error) { return k.parse(text) }

// Default is the value of a key that has one default.
func (k *Key) Default() Value { return defaultValues[k.Name][0] }

// Describe words a value of the key, as in "n = 100".
func (k *Key) Describe(v Value) string {
	switch {
	case k.Name == "noise" && v.Word == "true":
		return "with noise"
	case k.Name == "noise":
		return "no noise"
	case k.Name == "alpha" && v.Word == AlphaTotal:
		return "α = N"
	case k.Name == "alpha" && v.Word == AlphaAuto:
		return "α by formula"
	case k.Symbol == "":
		return v.String()
	case v.Word != "":
		return v.Word + " " + k.Symbol
	}
	return k.Symbol + " = " + strconv.FormatFloat(v.Number, 'g', 10, 64)
}

// Names lists the keys' names.
func Names(keys []*Key) []string {
	names := make([]string, len(keys))
	for i, key := range keys {
		names[i] = key.Name
	}
	return names
}
