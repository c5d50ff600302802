package features

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/numeric/column"
)

// Decimal says which mark a table's numbers have.
type Decimal uint8

// The decimal marks.
const (
	// Usual is a point where commas part the fields. Elsewhere it is whichever mark the numbers agree on.
	Usual Decimal = iota
	Point
	Comma
)

// kind is what a field holds.
type kind uint8

const (
	gap   kind = iota
	code       // A number that --na makes a gap.
	plain      // A number that tells nothing of the decimal mark: it has none, or the mark is known.
	withPoint
	withComma
	truth // TRUE or FALSE, read as 1 or 0.
	text
	kinds
)

// numberFormat reads fields.
type numberFormat struct {
	decimal    Decimal // Usual takes both marks, and [pass.checkMarks] sees afterwards that they were not mixed.
	gapWords   []string
	gapNumbers []float64 // So that --na -999 also covers -999.0.
	// sureOfComma says that some comma can't have parted thousands.
	sureOfComma bool
	grouping    *grouping // Nil unless commas or points are known to part thousands.
}

func newNumberFormat(decimal Decimal, delimiter string, gaps []string) *numberFormat {
	f := &numberFormat{decimal: decimal}
	if decimal == Point {
		f.grouping = byCommas
	} else if decimal == Usual && delimiter == "," {
		f.decimal = Point
	}
	bare := numberFormat{decimal: f.decimal}
	for _, word := range gaps {
		if x, k := bare.parse(word); k.isNumber() {
			f.gapNumbers = append(f.gapNumbers, x)
		} else {
			f.gapWords = append(f.gapWords, strings.TrimSpace(word))
		}
	}
	return f
}

func (k kind) isNumber() bool { return plain <= k && k <= withComma }

func (f *numberFormat) isGapWord(field string) bool {
	return slices.ContainsFunc(f.gapWords, func(word string) bool { return strings.EqualFold(word, field) })
}

// isGivenGap reports whether --na names a field.
func (f *numberFormat) isGivenGap(field string) bool {
	_, k := f.parse(field)
	return k == code || f.isGapWord(field)
}

// parse gives NaN for a gap or text.
func (f *numberFormat) parse(field string) (float64, kind) {
	if field == "" || field == table.NA {
		return math.NaN(), gap
	}
	x, k := plainDecimal(field)
	if k == text || k == withPoint && f.decimal == Comma {
		x, k = f.parseAny(strings.TrimSpace(field))
	}
	switch {
	case !k.isNumber():
	case slices.Contains(f.gapNumbers, x):
		return math.NaN(), code
	case f.decimal != Usual:
		return x, plain
	}
	return x, k
}

// mayBeThousands matches the likes of 1,234, which is a number under either mark.
var mayBeThousands = regexp.MustCompile(`^[-+]?[1-9]\d{0,2},\d{3}$`)

// parseAny is the slow way, for a trimmed field of any kind.
func (f *numberFormat) parseAny(field string) (float64, kind) {
	switch {
	case table.IsGap(field) || f.isGapWord(field):
		return math.NaN(), gap
	case strings.EqualFold(field, "true"):
		return 1, truth
	case strings.EqualFold(field, "false"):
		return 0, truth
	}
	field = strings.Replace(field, "−", "-", 1)
	if field[0] > '9' || strings.Contains(field, "_") { // Go reads 1_2 as 12.
		return math.NaN(), text
	}
	field = bySpaces.remove(f.grouping.remove(field))
	k, withGoMark := plain, field
	switch {
	case strings.Contains(field, "."):
		k = withPoint
	case strings.Contains(field, ","):
		k, withGoMark = withComma, strings.Replace(field, ",", ".", 1)
	}
	x, err := strconv.ParseFloat(withGoMark, 64)
	hasOtherMark := k == withPoint && f.decimal == Comma || k == withComma && f.decimal == Point
	if err != nil || math.IsInf(x, 0) || hasOtherMark {
		return math.NaN(), text
	}
	if k == withComma && !f.sureOfComma {
		f.sureOfComma = !mayBeThousands.MatchString(field)
	}
	return x, k
}

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

// plainDecimal reads the likes of -12.345 as 12345 / 10³, and calls all else text. strconv.ParseFloat would take a
// third of the time of reading. Up to 15 digits both terms are exact, so the quotient is correctly rounded, and the
// same as strconv's.
func plainDecimal(field string) (float64, kind) {
	if len(field) == 0 || len(field) > 15 {
		return 0, text
	}
	negative := column.OneIf(field[0] == '-')
	sign := int64(1 - 2*negative) // A branch on it would be guessed wrong half the time.
	digits, end := addDigits(0, field, negative)
	if end == len(field) && end > negative {
		return float64(sign * digits), plain
	}
	places := len(field) - end - 1
	if places < 1 || field[end] != '.' {
		return 0, text
	}
	digits, end = addDigits(digits, field, end+1)
	if end < len(field) {
		return 0, text
	}
	return float64(sign*digits) / powersOfTen[places], withPoint
}

// addDigits appends the digits that stand from start on to a number, and returns where they end.
func addDigits(number int64, field string, start int) (longer int64, end int) {
	for end = start; end < len(field); end++ {
		digit := field[end] - '0'
		if digit > 9 {
			break
		}
		number = 10*number + int64(digit)
	}
	return number, end
}
