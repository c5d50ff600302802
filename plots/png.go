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
	bitmap, _ := canvas.Image().(*image.RGBA) // vgimg makes no other kind.
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, withPalette(bitmap)); err != nil {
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

// withPalette reduces a bitmap to at most 256 colours, which makes its file small enough to commit. Going from the
// commonest colour down, it keeps each of the figures' own exactly, and an edge's shade only if it looks new.
func withPalette(full *image.RGBA) *image.Paletted {
	small := image.NewPaletted(full.Rect, color.Palette{white})
	counts := map[uint32]int{}
	eachInkRun(full, func(pixel uint32, start, end int) { counts[pixel] += end - start })
	commonest := slices.SortedFunc(maps.Keys(counts), func(a, b uint32) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b))
	})
	for _, p := range commonest {
		if len(small.Palette) < 256 && (named(p) || farApart(rgb(p), small.Palette.Convert(rgb(p)))) {
			small.Palette = append(small.Palette, rgb(p))
		}
	}
	indices := map[uint32]uint8{}
	for _, p := range commonest {
		indices[p] = uint8(small.Palette.Index(rgb(p)))
	}
	eachInkRun(full, func(pixel uint32, start, end int) {
		copy(small.Pix[start:], bytes.Repeat([]byte{indices[pixel]}, end-start))
	})
	return small
}

// eachInkRun visits each run of neighbouring pixels that share a colour other than white.
// A figure is mostly long runs, so this saves most of the look-ups in a map.
func eachInkRun(picture *image.RGBA, visit func(pixel uint32, start, end int)) {
	const whitePixel, pixelBytes = 0xffffff, 4
	pixel := func(i int) uint32 { return binary.BigEndian.Uint32(picture.Pix[pixelBytes*i:]) >> 8 } // Less its alpha.
	for start, end, size := 0, 0, len(picture.Pix)/pixelBytes; start < size; start = end {
		for end < size && pixel(end) == pixel(start) {
			end++
		}
		if pixel(start) != whitePixel {
			visit(pixel(start), start, end)
		}
	}
}

// named reports whether a pixel has the colour of a series or of a background.
func named(pixel uint32) bool {
	backgrounds := append([]color.Color{bandColor, gridInk, stripeColor, faultColor}, shadeColors[:]...)
	return slices.Contains(colors, pixel) || slices.Contains(backgrounds, rgb(pixel))
}

// farApart reports whether two colours differ by more than 30 of 255 in some channel.
func farApart(a, b color.Color) bool {
	const visible = 30 << 8
	r1, g1, b1, _ := a.RGBA()
	r2, g2, b2, _ := b.RGBA()
	gap := func(x, y uint32) uint32 { return max(x, y) - min(x, y) }
	return max(gap(r1, r2), gap(g1, g2), gap(b1, b2)) > visible
}
