package plots

import (
	"image/color"
	"io"
	"math"
	"strings"
	"time"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// pdfCanvas draws through fpdf's UTF-8 fonts, since gonum's own PDF canvas garbles all but Latin-1.
// fpdf measures down from the top of the page, and gonum up from the bottom.
type pdfCanvas struct {
	vg.Canvas // Nil. It stands for Translate, Scale and DrawImage, which no chart calls.
	doc       *fpdf.Fpdf
	height    vg.Length
}

const pdfFont = "LiberationSans"

func writePDF(w io.Writer, s sheet) error {
	size := fpdf.SizeType{Wd: s.width.Points(), Ht: s.height.Points()}
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: size})
	// With fixed dates and a fixed order, a figure always gives the same bytes.
	doc.SetCreationDate(time.Unix(0, 0).UTC())
	doc.SetModificationDate(time.Unix(0, 0).UTC())
	doc.SetCatalogSort(true)
	doc.AddUTF8FontFromBytes(pdfFont, "", liberationsansregular.TTF)
	doc.AddPage()
	doc.SetFont(pdfFont, "", smallestText.Points())
	s.draw(draw.NewCanvas(pdfCanvas{doc: doc, height: s.height}, s.width, s.height))
	return doc.Output(w)
}

func (c pdfCanvas) place(p vg.Point) (x, y float64) { return p.X.Points(), (c.height - p.Y).Points() }

func (c pdfCanvas) SetLineWidth(width vg.Length) { c.doc.SetLineWidth(width.Points()) }

func (c pdfCanvas) SetLineDash(pattern []vg.Length, offset vg.Length) {
	dashes := make([]float64, len(pattern))
	for i, dash := range pattern {
		dashes[i] = dash.Points()
	}
	c.doc.SetDashPattern(dashes, offset.Points())
}

func (c pdfCanvas) SetColor(colour color.Color) {
	r, g, b, _ := colour.RGBA()
	for _, set := range []func(r, g, b int){c.doc.SetDrawColor, c.doc.SetFillColor, c.doc.SetTextColor} {
		set(int(r>>8), int(g>>8), int(b>>8))
	}
}

func (c pdfCanvas) Rotate(radians float64) {
	x, y := c.place(vg.Point{})
	c.doc.TransformRotate(radians*180/math.Pi, x, y)
}

func (c pdfCanvas) Push()               { c.doc.TransformBegin() }
func (c pdfCanvas) Pop()                { c.doc.TransformEnd() }
func (c pdfCanvas) Stroke(path vg.Path) { c.paint(path, "D") }
func (c pdfCanvas) Fill(path vg.Path)   { c.paint(path, "F") }

// paint knows only straight lines, which is all that the charts draw.
func (c pdfCanvas) paint(path vg.Path, operation string) {
	for _, step := range path {
		switch step.Type {
		case vg.MoveComp:
			c.doc.MoveTo(c.place(step.Pos))
		case vg.CloseComp:
			c.doc.ClosePath()
		default:
			c.doc.LineTo(c.place(step.Pos))
		}
	}
	c.doc.DrawPath(operation)
}

func (c pdfCanvas) FillString(face font.Face, at vg.Point, text string) {
	drawable := strings.Map(func(r rune) rune {
		if !hasGlyph(r) {
			return '□'
		}
		return r
	}, text)
	c.doc.SetFontSize(face.Font.Size.Points())
	x, y := c.place(at)
	// fpdf doesn't kern, so the text is scaled to the width that the layout gave it.
	c.doc.TransformBegin()
	if width := c.doc.GetStringWidth(drawable); width > 0 {
		c.doc.TransformScaleX(100*face.Width(text).Points()/width, x, y)
	}
	c.doc.Text(x, y, drawable)
	c.doc.TransformEnd()
}
