package plots

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"io"
	"iter"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"

	"example.com/imputesim/internal/host/input"
)

// mostPixels keeps the bitmap of one figure to 600 MB.
const mostPixels = 150e6

func writePNG(w io.Writer, s sheet, dpi int) error {
	if pixels := s.width.Dots(float64(dpi)) * s.height.Dots(float64(dpi)); pixels > mostPixels {
		return input.Errorf("the PNG would have %.0f million pixels, past the limit of %.0f million: "+
			"lower the dpi or the width, or use pdf", pixels/1e6, mostPixels/1e6)
	}
	canvas := vgimg.NewWith(vgimg.UseWH(s.width, s.height), vgimg.UseDPI(dpi))
	s.drawOnWhite(draw.New(canvas))
	var encoded bytes.Buffer
	if err := encodeSmallPNG(&encoded, canvas.Image()); err != nil {
		return err
	}
	const headerEnd = 33 // The signature and the IHDR chunk, which always come first.
	_, err := w.Write(slices.Insert(encoded.Bytes(), headerEnd, resolutionChunk(dpi)...))
	return err
}

// resolutionChunk is PNG's pHYs, which Go's encoder doesn't write. Without it a figure has no size in print.
func resolutionChunk(dpi int) []byte {
	const metresInAnInch, unitIsMetre, dataLength = 0.0254, 1, 9
	perMetre := uint32(math.Round(float64(dpi) / metresInAnInch))
	chunk := append(binary.BigEndian.AppendUint32(nil, dataLength), "pHYs"...)
	chunk = binary.BigEndian.AppendUint32(chunk, perMetre)
	chunk = binary.BigEndian.AppendUint32(chunk, perMetre)
	chunk = append(chunk, unitIsMetre)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
}

// encodeSmallPNG keeps the named colours exact, and uses few shades for the edges of lines and letters.
// That looks the same, and makes the files small enough to commit.
func encodeSmallPNG(w io.Writer, picture image.Image) error {
	full, ok := picture.(*image.RGBA)
	if !ok {
		return png.Encode(w, picture)
	}
	small := image.NewPaletted(full.Rect, color.Palette{white})
	counts := map[uint32]int{}
	for r := range inkRuns(full) {
		counts[r.pixel] += r.end - r.start
	}
	commonest := slices.SortedFunc(maps.Keys(counts), func(a, b uint32) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b))
	})
	for _, p := range commonest {
		if len(small.Palette) < 256 && (named(p) || farApart(rgb(p), small.Palette.Convert(rgb(p)))) {
			small.Palette = append(small.Palette, rgb(p))
		}
	}
	indices := make(map[uint32]uint8, len(commonest))
	for _, p := range commonest {
		indices[p] = uint8(small.Palette.Index(rgb(p)))
	}
	for r := range inkRuns(full) {
		index := indices[r.pixel]
		for i := r.start; i < r.end; i++ {
			small.Pix[i] = index
		}
	}
	return png.Encode(w, small)
}

// run is neighbouring pixels of one colour. A figure is mostly long runs, so each costs one look in a map.
type run struct {
	pixel      uint32
	start, end int
}

// inkRuns yields the runs that are not white.
func inkRuns(picture *image.RGBA) iter.Seq[run] {
	const whitePixel, pixelBytes = 0xffffff, 4
	pixel := func(i int) uint32 { return binary.BigEndian.Uint32(picture.Pix[pixelBytes*i:]) >> 8 } // Less its alpha.
	return func(yield func(run) bool) {
		for start, size := 0, len(picture.Pix)/pixelBytes; start < size; {
			r := run{pixel(start), start, start + 1}
			for r.end < size && pixel(r.end) == r.pixel {
				r.end++
			}
			if r.pixel != whitePixel && !yield(r) {
				return
			}
			start = r.end
		}
	}
}

func named(pixel uint32) bool {
	backgrounds := append([]color.Color{bandColor, gridInk, stripeColor}, shadeColors[:]...)
	return slices.Contains(colors, pixel) || slices.Contains(backgrounds, rgb(pixel))
}

func farApart(a, b color.Color) bool {
	const visible = 30 << 8
	r1, g1, b1, _ := a.RGBA()
	r2, g2, b2, _ := b.RGBA()
	gap := func(x, y uint32) uint32 { return max(x, y) - min(x, y) }
	return max(gap(r1, r2), gap(g1, g2), gap(b1, b2)) > visible
}
