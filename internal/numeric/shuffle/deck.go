package shuffle

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"example.com/imputesim/internal/numeric/column"
	"example.com/imputesim/internal/numeric/fit"
	"example.com/imputesim/internal/numeric/rng"
)

// deck is the observed rows or the missing ones, which are dealt apart.
type deck struct {
	// values holds the helpers and then S, if it is observed, row by row.
	// Each column is centred, so that raw sums of some rows keep their digits.
	values []float64
	order  []int32 // The rows, in the order that the last deal left them.
	counts [2]int  // Of each class's rows.
	all    fit.Sums
	means  []float64
}

// load takes some rows of the columns. Those under size1 are class 1's. A nil column is all 0.
func (d *deck) load(columns [][]float64, rows []int32, size1 int) {
	inClass1, _ := slices.BinarySearch(rows, int32(size1))
	d.counts = [2]int{inClass1, len(rows) - inClass1}
	width := len(columns)
	d.values, d.means = column.Zeros(d.values, width*len(rows)), column.Zeros(d.means, width)
	for j, x := range columns {
		if x != nil && len(rows) > 0 {
			first, sum := x[rows[0]], 0.0 // Summing about the first leaves a constant exactly 0.
			for _, row := range rows {
				sum += x[row] - first
			}
			mean := first + sum/float64(len(rows))
			for i, row := range rows {
				d.values[i*width+j] = x[row] - mean
			}
			d.means[j] = mean
		}
	}
	d.order = column.Counting(d.order, len(rows))
	d.all.Reset(width)
	d.all.SetRows(d.values, d.order)
	copy(d.all.Means, d.means)
}

// smaller is the class that has fewer rows. Only those are dealt: the other class's sums follow by subtraction.
func (d *deck) smaller() (class, rows int) {
	class = column.OneIf(d.counts[1] < d.counts[0])
	return class, d.counts[class]
}

// deal picks the rows of the smaller class, by the first steps of a Fisher–Yates shuffle. One random word makes two
// steps, so an odd count deals one row more, and leaves it unused.
func (d *deck) deal(stream *rng.Stream) []int32 {
	order := d.order
	_, dealt := d.smaller()
	for i := 0; i < dealt; i += 2 {
		first, second := rng.TwoBelow(stream.Uint64(), len(order)-i, len(order)-i-1)
		swapIn(order, i, i+first)
		swapIn(order, i+1, i+1+second)
	}
	return order[:dealt]
}

// sum sets both classes' sums, given the rows of the smaller.
func (d *deck) sum(rows []int32, sums *[2]fit.Sums) {
	class, _ := d.smaller()
	dealt := &sums[class]
	dealt.SetRows(d.values, rows)
	floats.Add(dealt.Means, d.all.Means)
	sums[1-class].SetRest(&d.all, dealt)
}

// coarseness is the largest spacing of float64s at a column's values, as a share of its SD. It is how far rounding
// may have moved a value, in the units that matter to a t. A constant column has none.
func (d *deck) coarseness() (largest float64) {
	for j, mean := range d.all.Means {
		if squares := d.all.Product(j, j); squares > 0 {
			largest = max(largest, 0x1p-52*math.Abs(mean)/math.Sqrt(squares/d.all.Count))
		}
	}
	return largest
}
