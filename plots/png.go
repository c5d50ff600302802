package plots

import (
	"cmp"
	"image"
	"image/color"
	"image/png"
	"io"
	"maps"
	"slices"
)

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
	commonest := slices.SortedFunc(maps.Keys(counts), func(a, b uint32) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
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
	colour := rgb(pixel)
	return slices.Contains(colors, pixel) || slices.Contains(shadeColors[:], colour) || colour == bandColor || colour == gridInk
}

func farApart(a, b color.Color) bool {
	const visible = 30 << 8
	r1, g1, b1, _ := a.RGBA()
	r2, g2, b2, _ := b.RGBA()
	gap := func(x, y uint32) uint32 { return max(x, y) - min(x, y) }
	return max(gap(r1, r2), gap(g1, g2), gap(b1, b2)) > visible
}
