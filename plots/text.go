package plots

import (
	"image/color"
	"math"
	"slices"
	"strings"
	"unicode"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/recorder"
)

// smallestText is the least size that journals accept.
const smallestText = vg.Length(7)

// middleOfDigits aligns text so that a number is level with its tick. text.YCenter sets it too low.
const middleOfDigits text.YAlignment = -0.42

func textStyle(size vg.Length, colour color.Color) text.Style {
	return text.Style{
		Color: colour, Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: size},
		YAlign: middleOfDigits, Handler: plot.DefaultTextHandler,
	}
}

func titleStyle() text.Style   { return textStyle(11.5, ink) }
func labelStyle() text.Style   { return textStyle(9, ink) }
func tickStyle() text.Style    { return textStyle(8, ink) }
func captionStyle() text.Style { return textStyle(8, softInk) }

func aligned(style text.Style, align text.XAlignment) text.Style {
	style.XAlign = align
	return style
}

func centred(style text.Style) text.Style { return aligned(style, text.XCenter) }

// upright turns text to read from the bottom up.
func upright(style text.Style) text.Style {
	style.Rotation = math.Pi / 2
	return style
}

func lineHeight(style text.Style) vg.Length { return 1.25 * style.Font.Size }

// clean turns control characters into spaces, since an SVG can't hold them.
func clean(label string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return ' '
		}
		return r
	}, label)
}

// block is text that is broken into lines.
type block struct {
	lines []string
	style text.Style
}

// wrap breaks text into lines no wider than width.
func wrap(paragraph string, style text.Style, width vg.Length) block {
	b := block{style: style}
	// A setting such as "n = 100" stays on one line, and so do "eq. 27" and "(log scale)".
	tie := strings.NewReplacer(" = ", "\u00a0=\u00a0", "q. ", "q.\u00a0", " scale)", "\u00a0scale)")
	for word := range strings.SplitSeq(tie.Replace(clean(paragraph)), " ") {
		word = strings.ReplaceAll(word, "\u00a0", " ")
		last := len(b.lines) - 1
		switch {
		case word == "":
		case last >= 0 && style.Width(b.lines[last]+" "+word) <= width:
			b.lines[last] += " " + word
		default:
			b.lines = append(b.lines, breakWord(word, style, width)...)
		}
	}
	return b
}

// breakWord splits a word that is wider than a line, after a space or a hyphen if it has one.
func breakWord(word string, style text.Style, width vg.Length) (lines []string) {
	rest := []rune(word)
	for len(rest) > 1 && style.Width(string(rest)) > width {
		fits := 1
		for style.Width(string(rest[:fits+1])) <= width {
			fits++
		}
		for end := fits; end > 1; end-- {
			if strings.ContainsRune(" -_", rest[end-1]) {
				fits = end
				break
			}
		}
		lines = append(lines, strings.TrimSpace(string(rest[:fits])))
		rest = rest[fits:]
	}
	return append(lines, string(rest))
}

func (b block) height() vg.Length { return lineHeight(b.style) * vg.Length(len(b.lines)) }

func (b block) width() (width vg.Length) {
	for _, line := range b.lines {
		width = max(width, b.style.Width(line))
	}
	return width
}

// draw centres the lines on a point. Each is aligned to it as the style says.
func (b block) draw(c draw.Canvas, at vg.Point) {
	down := vg.Point{Y: -lineHeight(b.style)}
	if b.style.Rotation != 0 {
		down = vg.Point{X: lineHeight(b.style)}
	}
	for i, line := range b.lines {
		c.FillText(b.style, at.Add(down.Scale(vg.Length(i)-vg.Length(len(b.lines)-1)/2)), line)
	}
}

// hasGlyph reports whether the one font of all figures can draw a character.
func hasGlyph(r rune) bool {
	face := font.DefaultCache.Lookup(tickStyle().Font, smallestText)
	index, err := face.Face.GlyphIndex(nil, r)
	return err == nil && index != 0
}

// MissingGlyphs lists the characters of the figure that its font, Liberation Sans, lacks.
// A PNG or a PDF shows each as a box. An SVG keeps them, for the reader's own fonts.
func (f Figure) MissingGlyphs() []rune {
	s := f.layOut(Size{}.width())
	var seen recorder.Canvas
	s.draw(draw.NewCanvas(&seen, s.width, s.height))
	var drawn []rune
	for _, action := range seen.Actions {
		if text, ok := action.(*recorder.FillString); ok {
			drawn = append(drawn, []rune(text.String)...)
		}
	}
	slices.Sort(drawn)
	return slices.DeleteFunc(slices.Compact(drawn), hasGlyph)
}
