package screen

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/imputesim/internal/host/table"
)

// numberFormat reads fields.
type numberFormat struct {
	decimalComma bool
	gapWords     []string
	gapNumbers   []float64 // So that --na -999 also covers -999.0.
}

func newNumberFormat(decimalComma bool, gaps []string) *numberFormat {
	f := &numberFormat{decimalComma: decimalComma}
	var numbers []float64
	for _, gap := range gaps {
		gap = strings.TrimSpace(gap)
		if x, ok := f.parse(gap); ok {
			numbers = append(numbers, x)
		}
		f.gapWords = append(f.gapWords, gap)
	}
	f.gapNumbers = numbers
	return f
}

func (f *numberFormat) isGap(field string) bool {
	return table.IsGap(field) || slices.ContainsFunc(f.gapWords, func(gap string) bool { return strings.EqualFold(gap, field) })
}

var swapMarks = strings.NewReplacer(",", ".", ".", ",")

// parse gives NaN for a gap, and reports false for text.
func (f *numberFormat) parse(field string) (x float64, ok bool) {
	if x, ok = plainDecimal(field); !ok || f.decimalComma {
		if field = strings.TrimSpace(field); f.isGap(field) {
			return math.NaN(), true
		}
		x, ok = f.anyNumber(field)
	}
	if !ok || slices.Contains(f.gapNumbers, x) {
		return math.NaN(), ok
	}
	return x, true
}

func (f *numberFormat) anyNumber(field string) (float64, bool) {
	if field = strings.Replace(field, "−", "-", 1); field[0] > '9' || strings.IndexByte(field, '_') >= 0 { // Go reads 1_2 as 12.
		return 0, false
	}
	if f.decimalComma {
		field = swapMarks.Replace(field)
	}
	x, err := strconv.ParseFloat(field, 64)
	return x, err == nil && !math.IsInf(x, 0)
}

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

// plainDecimal reads the likes of -12.345, on which strconv.ParseFloat spends a third of a scan.
// Up to 15 digits, both terms of the division are exact, so the result is the same.
func plainDecimal(field string) (float64, bool) {
	if len(field) == 0 || len(field) > 15 {
		return 0, false
	}
	negative := 0
	if field[0] == '-' {
		negative = 1
	}
	digits, point := int64(0), -1
	for i := negative; i < len(field); i++ {
		if digit := field[i] - '0'; digit <= 9 {
			digits = 10*digits + int64(digit)
		} else if field[i] == '.' && point < 0 && i < len(field)-1 {
			point = i
		} else {
			return 0, false
		}
	}
	x := float64(digits * int64(1-2*negative))
	if point >= 0 {
		x /= powersOfTen[len(field)-1-point]
	}
	return x, len(field) > negative
}
