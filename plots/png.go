package plots

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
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
)

// mostPixels keeps the bitmap of one figure to 600 MB.
const mostPixels = 150e6

func writePNG(w io.Writer, s sheet, dpi int) error {
	if pixels := s.width.Dots(float64(dpi)) * s.height.Dots(float64(dpi)); pixels > mostPixels {
		return fmt.Errorf("the PNG would have %.0f million pixels, past the limit of %.0f million: "+
			"lower the dpi or the width, or use pdf", pixels/1e6, mostPixels/1e6)
	}
	canvas := vgimg.NewWith(vgimg.UseWH(s.width, s.height), vgimg.UseDPI(dpi))
	s.draw(draw.New(canvas))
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
	const whitePixel = 0xffffff // Most of a figure, so it skips the maps.
	pixel := func(i int) uint32 {
		return uint32(full.Pix[4*i])<<16 | uint32(full.Pix[4*i+1])<<8 | uint32(full.Pix[4*i+2])
	}
	small := image.NewPaletted(full.Rect, color.Palette{white})
	counts := map[uint32]int{}
	for i := range small.Pix {
		if p := pixel(i); p != whitePixel {
			counts[p]++
		}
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
	for i := range small.Pix {
		if p := pixel(i); p != whitePixel {
			small.Pix[i] = indices[p]
		}
	}
	return png.Encode(w, small)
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
