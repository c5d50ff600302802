package plots

import (
	"bytes"
	"encoding/binary"
	"image/png"
	"io"
	"math"
	"strings"
	"testing"
)

func plain(points ...Point) Curves {
	return Curves{Panels: []Panel{{Series: []Series{{Style: 1, Points: points}}}}}
}

func written(t *testing.T, f Figure, format Format, size Size) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := f.Write(&file, format, size); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestAGuideIsDrawnOnlyWhenAskedFor(t *testing.T) {
	bare := plain(Point{X: 1, Y: 100}, Point{X: 2, Y: 101})
	named, given := bare, plain(Point{X: 1, Y: 100, Guide: 99}, Point{X: 2, Y: 101})
	named.Marks.Guide = "Zero"
	for name, chart := range map[string]Curves{"bare": bare, "named": named, "given": given} {
		dashes := bytes.Contains(written(t, Figure{Chart: chart}, SVG, Size{}), []byte("stroke-dasharray"))
		reachesZero := Figure{Chart: chart}.layOut(Size{}.width()).chart.y[0].low < 0
		if asked := name != "bare"; dashes != asked || reachesZero != asked {
			t.Errorf("%s: dashes %v, an axis that reaches 0 %v", name, dashes, reachesZero)
		}
	}
}

func TestAPNGRecordsItsResolution(t *testing.T) {
	file := written(t, Figure{Chart: plain()}, PNG, Size{Width: 3.5, DPI: 300})
	picture, err := png.Decode(bytes.NewReader(file)) // This checks each chunk's CRC.
	if err != nil || picture.Bounds().Dx() != 1050 {
		t.Fatalf("%v, %v", err, picture)
	}
	inches := Figure{Chart: plain()}.Height(Size{Width: 3.5})
	if math.Abs(300*inches-float64(picture.Bounds().Dy())) > 1 {
		t.Errorf("%v inches are %d pixels", inches, picture.Bounds().Dy())
	}
	_, chunk, found := bytes.Cut(file, []byte("pHYs"))
	if !found || math.Round(float64(binary.BigEndian.Uint32(chunk))*0.0254) != 300 || chunk[8] != 1 {
		t.Errorf("the resolution is %v", chunk[:9])
	}
}

func TestAPDFEmbedsItsFontAndIsRepeatable(t *testing.T) {
	figure := Figure{Title: "μ₁ 中 😀", Chart: plain(Point{X: 1, Y: 2})}
	file := written(t, figure, PDF, Size{Width: 3.5})
	for part, wanted := range map[string]bool{"/FontFile2": true, "/ToUnicode": true, "/MediaBox [0 0 252.00": true,
		"/Subtype /Image": false} {
		if bytes.Contains(file, []byte(part)) != wanted {
			t.Errorf("%s: want %v", part, wanted)
		}
	}
	if !bytes.Equal(file, written(t, figure, PDF, Size{Width: 3.5})) {
		t.Error("two PDFs of one figure differ")
	}
}

func TestMissingGlyphsAreListed(t *testing.T) {
	chart := plain()
	chart.YLabel = "σʜ 文 α/nₒ"
	if got := string(Figure{Title: "μ₁ ≠ μ₂ 中中", Chart: chart}.MissingGlyphs()); got != "中文" {
		t.Errorf("got %q", got)
	}
}

func TestBadSizesAreRefused(t *testing.T) {
	for size, want := range map[Size]string{
		{Width: 1}: "width of 1", {Width: math.NaN()}: "width of NaN", {DPI: -3}: "-3 dpi",
		{Width: 20, DPI: 1200}: "million pixels",
	} {
		chart := Lollipop{Rows: make([]string, 60), Panels: make([]LollipopPanel, 1)}
		if err := (Figure{Chart: chart}).Write(io.Discard, PNG, size); err == nil ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("%v: %v", size, err)
		}
	}
}

func TestANarrowLogAxisKeepsItsSmallestTick(t *testing.T) {
	chart := plain(Point{X: 1e-4, Y: 1}, Point{X: 0.05, Y: 2})
	chart.Panels = append(chart.Panels, chart.Panels[0])
	if !bytes.Contains(written(t, Figure{Chart: chart}, SVG, Size{Width: 3.5}), []byte(">0.0001<")) {
		t.Error("no tick names 0.0001")
	}
}
