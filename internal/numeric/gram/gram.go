// Package gram compares every vector of one set with every vector of another, by their product or their distance.
// That is where the neighbour imputers, the low-rank fit and the search for helpers all spend their time.
//
// It never holds the whole matrix of results. A [Block] has the rows for eight vectors, the caller takes the best
// few of each row, and the block moves on.
//
// The inner loop finds a tile of 4 × 8 results, which stay in registers while the vectors stream past (Goto and van de
// Geijn, 2008). It exists in AVX2 assembly and as a portable twin, and GODEBUG=cpu.avx2=off forces the twin. Both add
// up each result from the first coordinate to the last, with no fused multiply-add. So a result has the same bits on
// every machine and wherever its vectors stand in their sets, and equal vectors tie exactly.
//
// Where only the greatest few products of unit vectors are wanted, a [Matcher] finds them sooner.
package gram

import "example.com/imputesim/internal/numeric/column"

const (
	// Width is the number of vectors in a panel, and of rows in a [Block].
	Width = 8
	// ColumnsAtOnce is how much of a wide table to give [Vectors.SetRows], where the results can be added up.
	// That much stays in the cache, so the time grows only in step with the columns.
	ColumnsAtOnce = 512
	// tileRows is half a panel. With all of one, a tile's sums would not fit in the 16 registers of AVX2.
	tileRows = 4
	// stretch is the number of coordinates that a tile takes at once. Long vectors would leave the cache between tiles.
	stretch = 1024
)

// Vectors is a set of vectors of one length. They lie in panels of [Width] vectors, interleaved so that one load
// gives the same coordinate of several. Call Reset first; it reuses its memory.
type Vectors struct {
	count, length int
	values        []float64
}

// Reset makes room for count vectors of a length. Each must then be set.
func (v *Vectors) Reset(count, length int) {
	v.count, v.length = count, length
	size := roundUp(count) * length
	v.values = column.Resize(v.values, size)
	clear(v.values[max(size-Width*length, 0):]) // The last panel's spare places take part in every tile.
}

// panel holds the vectors from p·Width on.
func (v *Vectors) panel(p int) []float64 { return v.values[p*Width*v.length:][:Width*v.length] }

// Set copies values into vector i.
func (v *Vectors) Set(i int, values []float64) {
	vector := v.panel(i / Width)[i%Width:]
	for k, x := range values {
		vector[k*Width] = x
	}
}

// SetColumns makes the set the columns of a table.
func (v *Vectors) SetColumns(columns [][]float64) {
	v.Reset(len(columns), len(columns[0]))
	for i, values := range columns {
		v.Set(i, values)
	}
}

// SetRows makes the set the rows of a table, which is given by its columns.
func (v *Vectors) SetRows(columns [][]float64) {
	v.Reset(len(columns[0]), len(columns))
	whole := v.count / Width
	for k, values := range columns {
		for p := range whole {
			coordinate := [Width]float64(values[p*Width:]) // Going through it spares a call to copy.
			*(*[Width]float64)(v.values[(p*v.length+k)*Width:]) = coordinate
		}
		if whole*Width < v.count {
			copy(v.panel(whole)[k*Width:], values[whole*Width:])
		}
	}
}

// Block holds the results for one panel of vectors against other vectors. It reuses its memory.
type Block struct {
	results       []float64
	count, stride int

	// For [Block.Descending]: the greatest result of each heat, and its place in the row.
	winners []float64
	places  []int
}

// reset makes room for the results against count vectors.
func (b *Block) reset(count int) {
	b.count, b.stride = count, roundUp(count)
	b.results = column.Resize(b.results, Width*b.stride)
}

// Row is the results of the panel's vector i, against each of the others. The caller may overwrite them.
func (b *Block) Row(i int) []float64 { return b.results[i*b.stride:][:b.count] }

// Products finds Σ_k x_k·y_k, for each of the xs from panel·[Width] on that it has a row for, and the first count ys.
func (b *Block) Products(xs *Vectors, panel int, ys *Vectors, count int) {
	b.fill(productTile, xs.panel(panel), ys, count)
}

// Distances finds Σ_k (x_k − y_k)², for a panel of xs and the first count ys. It leaves out the coordinates where
// either is NaN. Expanding the square into products would be no faster, and its rounding would break ties.
func (b *Block) Distances(xs *Vectors, panel int, ys *Vectors, count int) {
	b.fill(distanceTile, xs.panel(panel), ys, count)
}

// A tile adds to out[i·stride + j] the result for vector i of xs and vector j of ys, for i under tileRows and j under
// Width. ys is a stretch of a panel, and xs starts at the first or the middle vector of one.
type tile func(out []float64, stride int, xs, ys []float64)

func (b *Block) fill(tile tile, xs []float64, ys *Vectors, count int) {
	b.reset(count)
	clear(b.results)
	for from := 0; from < len(xs); from += stretch * Width {
		to := min(from+stretch*Width, len(xs))
		for p := range b.stride / Width {
			others := ys.panel(p)[from:to]
			tile(b.results[p*Width:], b.stride, xs[from:], others)
			tile(b.results[tileRows*b.stride+p*Width:], b.stride, xs[from+tileRows:], others)
		}
	}
}

// roundUp is the least multiple of Width that is n or more.
func roundUp(n int) int { return (n + Width - 1) / Width * Width }
