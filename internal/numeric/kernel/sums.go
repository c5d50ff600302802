package kernel

import (
	"math"

	"example.com/imputesim/internal/numeric/column"
)

// Sum returns Σx and Σx².
func Sum(x []float64) (sum, squares float64) {
	if useAVX2 {
		return sumAVX2(x)
	}
	whole := inGroups(len(x))
	sum, squares = sumByLane(x[:whole])
	for _, v := range x[whole:] {
		sum += v
		squares += float64(v * v)
	}
	return sum, squares
}

// Shift sets out to x + shift, and returns its [Sum]. They must be equally long, and may be the same.
func Shift(out, x []float64, shift float64) (sum, squares float64) {
	out = out[:len(x)]
	if useAVX2 {
		return shiftAVX2(out, x, shift)
	}
	Affine(out, x, 1, shift)
	return Sum(out)
}

// SumObserved returns the number of x that are not NaN, and the [Sum] of x − origin, with 0 in place of the others.
func SumObserved(x []float64, origin float64) (count, sum, squares float64) {
	if useAVX2 {
		return sumObservedAVX2(x, origin)
	}
	var sums, squared [GroupSize]float64
	whole, observed := inGroups(len(x)), 0
	offset := func(v float64) float64 { // It takes no branch, which gaps at random would defeat.
		one := column.OneIf(!math.IsNaN(v))
		observed += one
		return math.Float64frombits(math.Float64bits(v-origin) & -uint64(one))
	}
	for i, v := range x[:whole] {
		v = offset(v)
		sums[i%GroupSize] += v
		squared[i%GroupSize] += float64(v * v)
	}
	sum, squares = total(&sums), total(&squared)
	for _, v := range x[whole:] {
		v = offset(v)
		sum, squares = sum+v, squares+float64(v*v)
	}
	return float64(observed), sum, squares
}

// SumPairs returns Σx, Σy, Σx², Σxy and Σy². y must be as long as x.
func SumPairs(x, y []float64) (sumX, sumY, xx, xy, yy float64) {
	y = y[:len(x)]
	if useAVX2 {
		return sumPairsAVX2(x, y)
	}
	whole := inGroups(len(x))
	sumX, sumY, xx, xy, yy = sumPairsByLane(x[:whole], y[:whole])
	for i := whole; i < len(x); i++ {
		a, b := x[i], y[i]
		sumX, sumY = sumX+a, sumY+b
		xx, xy, yy = xx+float64(a*a), xy+float64(a*b), yy+float64(b*b)
	}
	return sumX, sumY, xx, xy, yy
}

// total adds the lanes as the assembly does, and so as every twin must.
func total(lanes *[GroupSize]float64) float64 { return (lanes[0] + lanes[2]) + (lanes[1] + lanes[3]) }

func sumByLane(x []float64) (sum, squares float64) {
	var sum0, sum1, sum2, sum3, squares0, squares1, squares2, squares3 float64
	for ; len(x) >= GroupSize; x = x[GroupSize:] {
		sum0, squares0 = sum0+x[0], squares0+float64(x[0]*x[0])
		sum1, squares1 = sum1+x[1], squares1+float64(x[1]*x[1])
		sum2, squares2 = sum2+x[2], squares2+float64(x[2]*x[2])
		sum3, squares3 = sum3+x[3], squares3+float64(x[3]*x[3])
	}
	return (sum0 + sum2) + (sum1 + sum3), (squares0 + squares2) + (squares1 + squares3)
}

func sumPairsByLane(x, y []float64) (sumX, sumY, xx, xy, yy float64) {
	var totals [5][GroupSize]float64
	for lane := range GroupSize {
		totals[0][lane], totals[1][lane], totals[2][lane], totals[3][lane], totals[4][lane] = sumLane(x, y, uint(lane))
	}
	return total(&totals[0]), total(&totals[1]), total(&totals[2]), total(&totals[3]), total(&totals[4])
}

// sumLane takes one lane, since the totals of more don't stay in registers.
func sumLane(x, y []float64, lane uint) (sumX, sumY, xx, xy, yy float64) {
	y = y[:len(x)]
	for i := lane; i < uint(len(x)); i += GroupSize {
		a, b := x[i], y[i]
		sumX, sumY = sumX+a, sumY+b
		xx, xy, yy = xx+float64(a*a), xy+float64(a*b), yy+float64(b*b)
	}
	return sumX, sumY, xx, xy, yy
}

// Roots sets out to the square root of each x. They must be equally long.
func Roots(out, x []float64) {
	out = out[:len(x)]
	done := 0
	if useAVX2 {
		done = inGroups(len(x))
		rootsAVX2(out, x[:done])
	}
	for i := done; i < len(x); i++ {
		out[i] = math.Sqrt(x[i])
	}
}

// AddDots adds x·columns[j] to each totals[j]. The columns must be as long as x. It sums in the order of gonum's Dot
// on amd64, from which a seed's numbers come: lane by lane, with the values past the last group in lane 0.
func AddDots(totals, x []float64, columns [][]float64) {
	totals = totals[:len(columns)]
	for _, y := range columns {
		_ = y[:len(x)] // The assembly checks no bounds.
	}
	if useAVX2 && len(columns) > 0 {
		addDotsAVX2(totals, x, columns)
		return
	}
	for j, y := range columns {
		var a, b, c, d float64
		x := x
		for ; len(x) >= GroupSize && len(y) >= GroupSize; x, y = x[GroupSize:], y[GroupSize:] {
			a, b, c, d = a+float64(x[0]*y[0]), b+float64(x[1]*y[1]), c+float64(x[2]*y[2]), d+float64(x[3]*y[3])
		}
		for i := range x {
			a += float64(x[i] * y[i])
		}
		totals[j] += (a + c) + (b + d)
	}
}

// Affine sets out to scale·x + shift. They must be equally long, and may be the same.
func Affine(out, x []float64, scale, shift float64) {
	out = out[:len(x)]
	done := 0
	if useAVX2 {
		done = inGroups(len(x))
		affineAVX2(out, x[:done], scale, shift)
	}
	for i := done; i < len(x); i++ {
		out[i] = float64(scale*x[i]) + shift
	}
}
