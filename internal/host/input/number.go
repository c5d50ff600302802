package input

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

var typographic = strings.NewReplacer("−", "-", "–", "-", "“", "", "”", "", "‘", "", "’", "")

// Plain undoes what word processors do to typed text. It leaves raised, lowered and circled digits and fractions
// as they are, since as plain digits they would mean something else: 10² is not 102.
func Plain(text string) string {
	unusualDigit := runes.Predicate(func(r rune) bool { return unicode.Is(unicode.No, r) || r == '⁻' || r == '⁺' })
	text, _, _ = transform.String(runes.If(unusualDigit, nil, norm.NFKC), text) // NFKC takes any bytes.
	return strings.TrimSpace(typographic.Replace(text))
}

const unsigned = `(?:\d+\.?\d*|\.\d+)`

var (
	decimal = regexp.MustCompile(`^[+-]?` + unsigned + `([eE][+-]?\d+)?$`)
	// power matches a sign, an optional factor, a base, and an exponent that is raised or follows ^ or **.
	power = regexp.MustCompile(`^([+-]?)(?:(` + unsigned + `) ?[·⋅×xX*] ?)?(\d+)` +
		`(?:([⁺⁻]?[⁰¹²³⁴-⁹]+)|(?:\^|\*\*)([+-]?\d+))$`)
)

// Number reads a number as people type it: 0.3, 30%, 1e6, 1_000_000, 10⁶, 10^6 or 1.3·10⁶. A leading 0 is not octal.
// It is infinite if it is too large for a float64.
func Number(text string) (float64, error) {
	digits, percent := strings.CutSuffix(strings.ReplaceAll(Plain(text), "_", ""), "%")
	digits = strings.TrimSpace(digits)
	if percent {
		digits += "e-2"
	}
	pointed := strings.Replace(digits, ",", ".", 1)
	switch parts := power.FindStringSubmatch(digits); {
	case decimal.MatchString(digits):
		return parseFloat(digits), nil
	case parts != nil:
		return evaluate(parts[1], parts[2], parts[3], typographic.Replace(norm.NFKC.String(parts[4]+parts[5]))), nil
	case decimal.MatchString(pointed):
		return 0, fmt.Errorf("%s has a comma: write %s for a decimal, no separator for thousands, or [a, b] for a list",
			Quote(text), strings.Replace(Plain(text), ",", ".", 1))
	case pointed != digits:
		return 0, fmt.Errorf("%s has commas: write a number without them, or a list as [a, b]", Quote(text))
	}
	return 0, fmt.Errorf("%s is not a number", Quote(text))
}

// evaluate is factor·base^exponent, with a sign.
func evaluate(sign, factor, base, exponent string) float64 {
	if factor == "" {
		factor = "1"
	}
	if base == "10" { // Exactly the number that 1.3e6 is.
		return parseFloat(sign + factor + "e" + exponent)
	}
	return parseFloat(sign+factor) * math.Pow(parseFloat(base), parseFloat(exponent))
}

// parseFloat reads text whose form has been checked.
func parseFloat(text string) float64 {
	x, _ := strconv.ParseFloat(text, 64) // Out of range, it is infinite.
	return x
}

var grouped = regexp.MustCompile(`^[1-9]\d{0,2}([., ]\d{3})+$`)

// CheckUngrouped refuses a count with what may be thousands separators. To half the world, 100.000 is not 100.
func CheckUngrouped(text string) error {
	if !grouped.MatchString(Plain(text)) {
		return nil
	}
	digits := strings.NewReplacer(".", "", ",", "", " ", "").Replace(Plain(text))
	return fmt.Errorf("%s seems to have a thousands separator: write %s, or [a, b] for a list", Quote(text), digits)
}

// Whole reads a whole number, written in any way that [Number] takes, but for what [CheckUngrouped] refuses.
func Whole(text string) (int64, error) {
	if err := CheckUngrouped(text); err != nil {
		return 0, err
	}
	if exact, err := strconv.ParseInt(text, 10, 64); err == nil {
		return exact, nil
	}
	const largestExact = 1 << 53
	x, err := Number(text)
	if err == nil && (x != math.Trunc(x) || math.Abs(x) > largestExact) {
		err = fmt.Errorf("%s is not a whole number, or is too large", Quote(text))
	}
	return int64(x), err
}
