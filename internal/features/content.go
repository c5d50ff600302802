package features

import (
	"regexp"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/shell"
	"example.com/imputesim/internal/host/table"
)

// content counts the kinds of field in a column, which tell at the end whether it is numbers, text, or a mistake.
// Each row of a wide table visits every column's, so it is kept small for the processor's cache.
type content struct {
	counts      [kinds]int
	likeNumbers int              // Of the first [textsSampled] texts.
	examples    *[kinds]*example // The first of each kind but gaps and plain numbers. Most columns have none.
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
		`(\d[\d,' \x{a0}\x{202f}]*|\d{1,3}(\.\d{3})+(,\d+)?)?[.,]?\d+([eE][-+]?\d+)? ?[%$€£)-]?$` +
		`|(?i)^[-+−]?(inf|infinity|∞)$`)
	decimalComma = regexp.MustCompile(`^[-+]?\d*,\d+([eE][-+]?\d+)?$`)
	decimalPoint = regexp.MustCompile(`^[-+]?\d*\.\d+([eE][-+]?\d+)?$`)
)

func (c *content) count(k kind, field string, line int) {
	if c.counts[k]++; c.counts[k] == 1 || k == text {
		c.examine(k, field, line)
	}
}

func (c *content) examine(k kind, field string, line int) {
	if c.counts[k] == 1 && k > plain {
		if c.examples == nil {
			c.examples = new([kinds]*example)
		}
		c.examples[k] = newExample(field, line)
	}
	if k == text && c.counts[text] <= textsSampled && likeNumber.MatchString(strings.TrimSpace(field)) {
		c.likeNumbers++
	}
}

func (c *content) numbers() int { return c.counts[plain] + c.counts[withPoint] + c.counts[withComma] }

// first is the first field of a kind, or nil.
func (c *content) first(k kind) *example {
	if c.examples == nil {
		return nil
	}
	return c.examples[k]
}

// stray is the kind of field that keeps the column from being all numbers or all truth values, if it has any.
func (c *content) stray() kind {
	if c.counts[text] == 0 && c.numbers() > 0 {
		return truth
	}
	return text
}

// IsText reports whether a field so far has been neither a number nor a gap.
func (c *content) IsText() bool { return c.counts[c.stray()] > 0 }

// check refuses a column of text if half its fields or more are numbers, or look like them, as <0.1 and 5% do.
func (c *content) check(file, noun, name string) error {
	stray, strays, texts := c.first(c.stray()), c.counts[c.stray()], c.counts[text]
	numberLike := c.numbers() + texts*c.likeNumbers/max(min(texts, textsSampled), 1)
	if strays == 0 || 2*numberLike < c.numbers()+texts+c.counts[truth] {
		return nil
	}
	return input.At(file, stray.line, "%s %s looks like numbers, but %s is not one (%s like it). %s",
		noun, input.Quote(name), input.Quote(stray.field), table.Plural(strays, "value"), cure(stray.field))
}

// cure says what to do about a field that stands among numbers.
func cure(field string) string {
	switch {
	case mayBeThousands.MatchString(field):
		return "If the comma is a thousands separator, use --decimal '.'; if it is a decimal mark, use --decimal ','"
	case byCommas.pattern.MatchString(field):
		return "If its commas are thousands separators, use --decimal '.'; or leave it out with --ignore"
	case decimalComma.MatchString(field):
		return "If the comma is a decimal mark, use --decimal ','; or see --na and --ignore"
	case decimalPoint.MatchString(field):
		return "It has a point, but --decimal says comma; correct one of them, or see --na and --ignore"
	case byPoints.pattern.MatchString(field):
		return "It has a thousands separator; save the numbers without one, or leave it out with --ignore"
	}
	return "If it means a gap, add " + shell.Join("--na="+field) + "; to leave it out, use --ignore"
}

// checkMarks refuses the numbers of the file being read if their decimal mark was left to be inferred, and they leave
// a doubt of it: they have both marks, or every comma could part thousands.
func (p *pass) checkMarks() error {
	var point, comma *example
	note := func(c *content) {
		point, comma = earlier(point, c.first(withPoint)), earlier(comma, c.first(withComma))
	}
	for _, f := range p.Features {
		note(f.content)
	}
	if !p.FeaturesInRows || p.Features == nil { // The file is the one with the helpers: a sheet is read first.
		for _, h := range p.Helpers {
			note(&h.content)
		}
	}
	switch {
	case p.format.decimal != Usual || comma == nil:
		return nil
	case point != nil:
		return input.At(p.File, comma.line,
			"%s has a comma, but %s on line %d has a point. If commas part thousands, use --decimal '.'; "+
				"if points do, save the numbers without them; or see --ignore",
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
