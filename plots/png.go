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

// encodeSmallPNG keeps the 256 commonest colours. The rest are only edges of lines, and the file is a third the size.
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
	for _, p := range commonest[:min(len(commonest), 255)] {
		small.Palette = append(small.Palette, rgb(p))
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
