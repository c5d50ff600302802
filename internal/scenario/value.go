package scenario

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/source/population"
)

// Value is a key's value: a word, or else a number. A number that is NaN means no value.
type Value struct {
	Word   string
	Number float64
}

func number(x float64) Value {
	if x == 0 {
		return Value{} // Not −0.
	}
	return Value{Number: x}
}

func word[T ~string](text T) Value { return Value{Word: string(text)} }

func numbers(xs ...float64) (values []Value) {
	for _, x := range xs {
		values = append(values, number(x))
	}
	return values
}

func words(texts ...string) (values []Value) {
	for _, text := range texts {
		values = append(values, word(text))
	}
	return values
}

// String gives a number to 15 digits, which hides the rounding in a derived one.
func (v Value) String() string {
	switch {
	case v.Word != "":
		return v.Word
	case math.IsNaN(v.Number):
		return "NA"
	case v.Number == 0:
		return "0" // Not −0.
	}
	return strconv.FormatFloat(v.Number, 'g', 15, 64)
}

// MarshalJSON writes a value as a scenario would give it.
func (v Value) MarshalJSON() ([]byte, error) {
	switch v.Word {
	case "":
		return json.Marshal(v.Number)
	case "true", "false":
		return []byte(v.Word), nil
	}
	return json.Marshal(v.Word)
}

// parser reads one value from its text, since YAML's own reading takes 010 for 8 and lets .nan pass.
type parser func(text string) (Value, error)

// separators are ignored in names. A subscript is a class's number, so n₁ is n_1. But σ² is not σ_2.
var separators = strings.NewReplacer("-", "", "_", "", " ", "", ".", "", "₁", "1", "₂", "2")

// fold makes names that differ only in case or separators equal.
func fold(name string) string { return foldPlain(input.Plain(name)) }

// foldPlain is [fold] for names that are plain already, and so need none of the slow repairs of typed text.
func foldPlain(name string) string { return separators.Replace(strings.ToLower(name)) }

// indexFolded finds the name that text spells, or returns −1.
func indexFolded(names []string, text string) int {
	folded := fold(text)
	return slices.IndexFunc(names, func(name string) bool { return fold(name) == folded })
}

// numberWhere accepts the numbers that pass ok. Of any other it says that it "must be" what is needed.
func numberWhere(ok func(float64) bool, needed string) parser {
	return func(text string) (Value, error) {
		x, err := input.Number(text)
		switch {
		case err != nil:
		case !(math.Abs(x) <= population.MaxMagnitude):
			return Value{}, fmt.Errorf("%s is past the limit of ±%g", input.Quote(text), population.MaxMagnitude)
		case !ok(x):
			err = fmt.Errorf("%s must be %s", input.Shorten(input.Plain(text), 30), needed)
		}
		return number(x), err
	}
}

var (
	anyNumber   = numberWhere(func(float64) bool { return true }, "")
	positive    = numberWhere(func(x float64) bool { return x > 0 }, "above 0")
	notNegative = numberWhere(func(x float64) bool { return x >= 0 }, "0 or more")
	proportion  = share(within(0, 1), "from 0 to 1")
)

// whole accepts the whole numbers from low to high.
func whole(low, high int64) parser {
	parse := numberWhere(func(x float64) bool { return x == math.Trunc(x) && x >= float64(low) && x <= float64(high) },
		fmt.Sprintf("a whole number from %d to the limit of %d", low, high))
	return func(text string) (Value, error) {
		value, err := parse(text)
		grouping := input.CheckUngrouped(text)
		if err == nil && grouping != nil {
			return value, doubt{grouping}
		}
		return value, cmp.Or(grouping, err)
	}
}

// doubt comes with a value that may not be what was meant, such as 100 for 100.000. A flag is refused for it.
// A file gets a warning, since the first release read such files and they must still open.
type doubt struct{ error }

// share is numberWhere for a fraction, which people also type as a percentage without its sign.
func share(ok func(float64) bool, needed string) parser {
	parse := numberWhere(ok, needed)
	return func(text string) (Value, error) {
		v, err := parse(text)
		if err != nil && v.Number >= 1 && ok(v.Number/100) && !strings.Contains(text, "%") {
			err = fmt.Errorf("%w; for a percentage write %v or %v%%", err, number(v.Number/100), v)
		}
		return v, err
	}
}

// oneOf accepts any spelling of the choices.
func oneOf[T ~string](choices ...T) parser {
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	return func(text string) (Value, error) {
		if index := indexFolded(names, text); index >= 0 {
			return word(names[index]), nil
		}
		fault := fmt.Sprintf("%s is not one of %s", input.Quote(text), strings.Join(names, ", "))
		if advice := suggestion(text, names); advice != "" {
			fault += "; " + advice
		}
		return Value{}, errors.New(fault)
	}
}

func truth(text string) (Value, error) {
	switch fold(text) {
	case "true", "yes", "on", "t", "y":
		return word("true"), nil
	case "false", "no", "off", "f", "n":
		return word("false"), nil
	}
	return Value{}, fmt.Errorf("%s is neither true nor false", input.Quote(text))
}

func alphaValue(text string) (Value, error) {
	if rule := fold(text); rule == AlphaTotal || rule == AlphaAuto {
		return word(rule), nil
	}
	v, err := anyNumber(text)
	if err != nil {
		err = fmt.Errorf("%w; α is a number, total for α = N, or auto", err)
	}
	return v, err
}

// seedValue keeps a seed as a word, since a float64 can't hold every one.
func seedValue(text string) (Value, error) {
	if seed, err := strconv.ParseUint(strings.ReplaceAll(input.Plain(text), "_", ""), 10, 64); err == nil {
		return word(strconv.FormatUint(seed, 10)), nil
	}
	v, err := whole(0, 1<<53)(text)
	if err != nil && !errors.As(err, new(doubt)) {
		return v, errors.New(input.Quote(text) + " must be a whole number from 0 to 18446744073709551615")
	}
	return word(strconv.FormatUint(uint64(v.Number), 10)), err
}

// within tests for a closed range.
func within(low, high float64) func(float64) bool {
	return func(x float64) bool { return x >= low && x <= high }
}
