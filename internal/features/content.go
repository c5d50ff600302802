package features

import (
	"regexp"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
)

// content counts the kinds of field in a column, which tell at the end whether it is numbers, text, or a mistake.
// Each row of a wide table visits every column's, so what is seldom needed lies apart, and the rest fits the cache.
type content struct {
	numbers int
	routine [kinds]bool // Another field of such a kind tells nothing new, beyond the count of numbers.
	*examined
}

// examined is what the fields that were not routine have shown.
type examined struct {
	codes, truths, texts int
	likeNumbers          int // Of the texts that were sampled.
	first                [kinds]*example
	notPositive          *example // A value that has no logarithm.
}

func (p *pass) newContent() content {
	markIsKnown := p.format.decimal != Usual // Otherwise [pass.checkMarks] needs an example of each.
	return content{
		routine:  [kinds]bool{gap: true, whole: true, withPoint: markIsKnown, withComma: markIsKnown},
		examined: &examined{},
	}
}

// example is a field for a message.
type example struct {
	field string
	line  int
}

func newExample(field string, line int) *example {
	return &example{strings.Clone(input.Shorten(strings.TrimSpace(field), 60)), line}
}

// textsSampled is how many of a column's texts are examined, which is enough to tell its kind.
const textsSampled = 100

var (
	likeNumber = regexp.MustCompile(`^[<>≤≥~(]?=? ?[-+]?[$€£¥]?` +
		`(\d[\d,' \x{a0}\x{202f}]*|\d{1,3}(\.\d{3})+(,\d+)?)?[.,]?\d+([eE][-+]?\d+)? ?[%$€£)-]?$`)
	infinity     = regexp.MustCompile(`(?i)^[-+−]?(inf|infinity|∞)$`)
	decimalComma = regexp.MustCompile(`^[-+]?\d*,\d+([eE][-+]?\d+)?$`)
	decimalPoint = regexp.MustCompile(`^[-+]?\d*\.\d+([eE][-+]?\d+)?$`)
	thousands    = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}([,.' \x{a0}\x{202f}]\d{3})+([.,]\d+)?$`)
)

// isNumber counts without a branch, which the gaps would defeat.
var isNumber = [kinds]uint8{whole: 1, withPoint: 1, withComma: 1}

func (c *content) count(k kind, field string, line int) {
	c.numbers += int(isNumber[k])
	if !c.routine[k] {
		c.examine(k, field, line)
	}
}

func (c *content) examine(k kind, field string, line int) {
	if c.first[k] == nil {
		c.first[k] = newExample(field, line)
	}
	switch k {
	case code:
		c.codes++
	case truth:
		c.truths++
	case text:
		c.addText(field)
	default:
		c.routine[k] = true
	}
}

func (c *content) addText(field string) {
	c.texts++
	if c.texts > textsSampled {
		return
	}
	field = strings.TrimSpace(field)
	if likeNumber.MatchString(field) || infinity.MatchString(field) {
		c.likeNumbers++
	}
}

// stray is the first field that keeps the column from being all numbers or all truth values, and how many are like it.
func (c *content) stray() (*example, int) {
	if c.texts == 0 && c.numbers > 0 {
		return c.first[truth], c.truths
	}
	return c.first[text], c.texts
}

// IsText reports whether a field so far has been neither a number nor a gap.
func (c *content) IsText() bool {
	_, strays := c.stray()
	return strays > 0
}

// check refuses a column of text if half its fields or more are numbers, or look like them, as <0.1 and 5% do.
func (c *content) check(file, noun, name string) error {
	stray, strays := c.stray()
	numberLike := c.numbers + c.texts*c.likeNumbers/max(min(c.texts, textsSampled), 1)
	if strays == 0 || 2*numberLike < c.numbers+c.texts+c.truths {
		return nil
	}
	return input.At(file, stray.line, "%s %s looks like numbers, but %s is not one (%s like it). %s",
		noun, input.Quote(name), input.Quote(stray.field), table.Plural(strays, "value"), cure(stray.field))
}

// cure says what to do about a field that stands among numbers.
func cure(field string) string {
	switch {
	case mayBeThousands.MatchString(field):
		return "If the comma is a thousands separator, save the numbers without it; " +
			"if it is a decimal mark, use --decimal ','"
	case decimalComma.MatchString(field):
		return "If the comma is a decimal mark, use --decimal ','; or see --na and --ignore"
	case decimalPoint.MatchString(field):
		return "It has a point, but --decimal says comma; correct one of them, or see --na and --ignore"
	case thousands.MatchString(field):
		return "It has a thousands separator; save the numbers without one, or leave it out with --ignore"
	case infinity.MatchString(field):
		return "If it is the log of 0 and means a gap, use --na=" + field + "; to leave it out, use --ignore"
	}
	return "If it means a gap, add it to --na; to leave it out, use --ignore"
}

// checkMarks refuses the numbers of the file being read if their decimal mark was left to be inferred, and they leave
// a doubt of it: they have both marks, or every comma could part thousands.
func (p *pass) checkMarks() error {
	var point, comma *example
	note := func(c *content) {
		point, comma = earlier(point, c.first[withPoint]), earlier(comma, c.first[withComma])
	}
	for _, f := range p.Features {
		note(f.content)
	}
	if isTheirFile := !p.FeaturesInRows || p.Features == nil; isTheirFile {
		for _, h := range p.Helpers {
			note(&h.content)
		}
	}
	switch {
	case p.format.decimal != Usual || comma == nil:
		return nil
	case point != nil:
		return input.At(p.File, comma.line,
			"%s has a comma, but %s on line %d has a point. If one of them is a thousands "+
				"separator, save the numbers without it; or see --decimal and --ignore",
			input.Quote(comma.field), input.Quote(point.field), point.line)
	case !p.format.sureOfComma:
		return input.At(p.File, comma.line, "%s can be read in two ways. %s", input.Quote(comma.field),
			cure(comma.field))
	}
	for _, list := range p.options.Gaps {
		if splitsANumber(list) {
			return input.At(p.File, comma.line, "the numbers have decimal commas, so --na %s can be read in two ways; "+
				"with --decimal ',' it is one number, and a list needs an --na for each", input.Quote(list))
		}
	}
	return nil
}

func earlier(a, b *example) *example {
	if a == nil || b != nil && b.line < a.line {
		return b
	}
	return a
}
