package scenario

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/method"
)

// Key declares a scenario key. Its parsing, default and CSV column all follow from here.
type Key struct {
	Name   string
	Label  string // For an axis.
	Symbol string // For "n = 100". Without one, a value speaks for itself.
	// Resolved is the key's value in a cell, whether set or not. It is nil for a key that makes no cells.
	Resolved func(*Cell) Value
	// Release is the release that brought a key that makes cells, counted from 1. Its column follows all earlier ones,
	// and a file from before it is read as if it had the default. [tableKeys] are counted differently.
	Release int

	aliases   []string
	defaults  []Value
	parse     parser
	apply     func(*Cell, Value)              // Nil where the cell follows from several keys at once.
	names     func(*method.Registry) []string // In place of parse, for a key that names methods.
	parameter bool                            // It is one of the user's own.
	single    string                          // Why a list is refused, if it is.
	rival     string                          // A key that would say the same thing in other terms.
	class     int                             // 1 or 2 for a key of one class.
	stem      string                          // The name without its class, for a key that can be set by class.
	// idle says why the key has no effect in any cell, or returns "" if it has one.
	idle func(*Scenario) string
	// outside is its value in the rows of another program, where the cell's own value would not be true of them.
	outside *Value
}

// inRelease joins lists of keys, and marks them as brought by a release.
func inRelease(release int, lists ...[]*Key) []*Key {
	keys := slices.Concat(lists...)
	for _, key := range keys {
		key.Release = release
	}
	return keys
}

// numeric completes a key whose value is a number, which a cell holds in a field.
func numeric[T int | float64](key Key, byDefault T, parse parser, field func(*Cell) *T) *Key {
	key.defaults, key.parse = numbers(float64(byDefault)), parse
	key.apply = func(c *Cell, v Value) { *field(c) = T(v.Number) }
	key.Resolved = func(c *Cell) Value { return number(float64(*field(c))) }
	return &key
}

// choice is [numeric] for a key that takes one of some words. The first is its default.
func choice[T ~string](key Key, choices []T, field func(*Cell) *T) *Key {
	key.defaults, key.parse = words(string(choices[0])), oneOf(choices...)
	key.apply = func(c *Cell, v Value) { *field(c) = T(v.Word) }
	key.Resolved = func(c *Cell) Value { return word(*field(c)) }
	return &key
}

// toggle is [numeric] for a key whose two words, off and on, a cell holds as a bool.
func toggle(key Key, parse parser, off, on string, field func(*Cell) *bool) *Key {
	key.parse = parse
	key.apply = func(c *Cell, v Value) { *field(c) = v.Word == on }
	key.Resolved = func(c *Cell) Value {
		if *field(c) {
			return word(on)
		}
		return word(off)
	}
	return &key
}

var classSuffixes = [2]string{"_1", "_2"}

// byClass declares a key for both classes, and its _1 and _2 forms.
func byClass(both Key, get func(c *Cell, class int) float64) []*Key {
	both.stem = both.Name
	both.Resolved = func(c *Cell) Value {
		if one := get(c, 0); math.Abs(one-get(c, 1)) <= 1e-15*math.Abs(one) {
			return number(one)
		}
		return number(math.NaN())
	}
	keys := []*Key{&both}
	for class, subscript := range []string{"₁", "₂"} {
		suffix := classSuffixes[class]
		key := &Key{
			Name: both.Name + suffix, Label: fmt.Sprintf("%s, class %d", both.Label, class+1),
			Symbol:   both.Symbol + subscript,
			Resolved: func(c *Cell) Value { return number(get(c, class)) },
			parse:    both.parse, class: class + 1, stem: both.Name, rival: both.rival,
		}
		for _, alias := range both.aliases {
			key.aliases = append(key.aliases, alias+suffix)
		}
		keys = append(keys, key)
	}
	return keys
}

// find looks a name up among keys, in any of their spellings. It returns nil if there is no such key.
func find(name string, keys []*Key) *Key {
	if i := slices.IndexFunc(keys, func(key *Key) bool { return key.Name == name }); i >= 0 {
		return keys[i] // The program itself asks by exact names, and folding them all is slow.
	}
	folded := fold(name)
	isTyped := func(spelling string) bool { return foldPlain(spelling) == folded }
	for _, key := range keys {
		if isTyped(key.Name) || slices.ContainsFunc(key.aliases, isTyped) {
			return key
		}
	}
	return nil
}

// parser reads a key's values. A key that names methods accepts those that suit the scenario's kind.
func (s *Scenario) parser(key *Key) parser {
	if key.names == nil {
		return key.parse
	}
	parse := oneOf(key.names(s.methods)...)
	return func(text string) (Value, error) {
		value, err := parse(text)
		if err != nil {
			err = cmp.Or(s.methodOfOtherKind(key, text), err)
		}
		return value, err
	}
}

// Parse reads a value of a key that names no methods. For any key, see [Scenario.ParseValue].
func (k *Key) Parse(text string) (Value, error) { return k.parse(text) }

// Default is the value of a key that has one default. For a key with none, it is no value.
func (k *Key) Default() Value {
	if k.defaults == nil {
		return number(math.NaN())
	}
	return k.defaults[0]
}

// Stated reports whether the key's value in c goes into the seed that a user's command is given. A key of release 1
// always does. A later one does only when it is off its default, so that adding a key changes no seed in the scenarios
// that don't use it.
func (k *Key) Stated(c *Cell) bool { return k.Release == 1 || k.Resolved(c) != k.Default() }

// Identifies reports whether the key is used to match a baseline's row to a cell. A key of both classes, such as n, is
// not, since n_1 and n_2 say the same. Nor is sampler, since both samplers draw from one law. Nor are imputation and
// noise, which another program's rows lack, so the gate matches them apart.
func (k *Key) Identifies() bool { return k.stem != k.Name && k.outside == nil }

// ExternalImputation stands for the imputation of another program.
const ExternalImputation = engine.External

// Rounding is the most that rounding may leave of the key's value in a cell where it should be 0. The first release
// wrote what was left of known_b, which differs from one kind of CPU to another.
func (k *Key) Rounding(c *Cell) float64 {
	if k.Name != "known_b" {
		return 0
	}
	return c.Population.InterceptRounding(c.Settings.Line.Slope)
}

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
	case k.parameter, k.Name == "real_groups":
		return k.Symbol + " = " + v.String()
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
