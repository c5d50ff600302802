package plots

import (
	"fmt"
	"html"
	"io"
	"regexp"
	"strconv"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"
)

var svgText = regexp.MustCompile(`style="font-family:Liberation Sans;([^"]*font-size:([\d.]+)px[^"]*)">([^<]*)</text>`)

func writeSVG(w io.Writer, s sheet) error {
	canvas := vgsvg.New(s.width, s.height)
	s.draw(draw.New(canvas))
	var svg strings.Builder
	if _, err := canvas.WriteTo(&svg); err != nil {
		return err
	}
	_, err := io.WriteString(w, svgText.ReplaceAllStringFunc(svg.String(), fixWidth))
	return err
}

// fixWidth gives a text element its measured width, and fonts to fall back on. So the layout holds for a reader who
// lacks Liberation Sans.
func fixWidth(element string) string {
	parts := svgText.FindStringSubmatch(element)
	style, content := parts[1], parts[3]
	size, _ := strconv.ParseFloat(parts[2], 64) // vgsvg wrote it.
	width := textStyle(vg.Length(size), ink).Width(html.UnescapeString(content))
	const fonts = "Liberation Sans,Arial,Helvetica,sans-serif"
	return fmt.Sprintf(`textLength="%.1f" lengthAdjust="spacingAndGlyphs" style="font-family:%s;%s">%s</text>`,
		width, fonts, style, content)
}
