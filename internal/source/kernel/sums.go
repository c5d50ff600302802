package kernel

// Sum returns Σx and Σx².
func Sum(x []float64) (sum, squares float64) {
	whole := inGroups(len(x))
	if useAVX2 {
		sum, squares = sumAVX2(x[:whole])
	} else {
		sum, squares = sumByLane(x[:whole])
	}
	for _, v := range x[whole:] {
		sum += v
		squares += float64(v * v)
	}
	return sum, squares
}

// SumPairs returns Σx, Σy, Σx², Σxy and Σy². y must be as long as x.
func SumPairs(x, y []float64) (sumX, sumY, xx, xy, yy float64) {
	whole := inGroups(len(x))
	y = y[:len(x)]
	if useAVX2 {
		sumX, sumY, xx, xy, yy = sumPairsAVX2(x[:whole], y[:whole])
	} else {
		sumX, sumY, xx, xy, yy = sumPairsByLane(x[:whole], y[:whole])
	}
	for i := whole; i < len(x); i++ {
		a, b := x[i], y[i]
		sumX, sumY = sumX+a, sumY+b
		xx, xy, yy = xx+float64(a*a), xy+float64(a*b), yy+float64(b*b)
	}
	return sumX, sumY, xx, xy, yy
}

// The twins add the lanes' totals as the assembly does: (0 + 2) + (1 + 3).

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
	if len(x) == 0 {
		return 0, 0, 0, 0, 0
	}
	evenX, evenY, evenXX, evenXY, evenYY := sumTwoLanes(x, y)
	oddX, oddY, oddXX, oddXY, oddYY := sumTwoLanes(x[1:], y[1:])
	return evenX + oddX, evenY + oddY, evenXX + oddXX, evenXY + oddXY, evenYY + oddYY
}

// sumTwoLanes sums lanes 0 and 2, whose ten totals just fit in registers.
func sumTwoLanes(x, y []float64) (sumX, sumY, xx, xy, yy float64) {
	var sumX2, sumY2, xx2, xy2, yy2 float64
	y = y[:len(x)]
	for i := 2; i < len(x); i += GroupSize {
		a, b := x[i-2], y[i-2]
		sumX, sumY = sumX+a, sumY+b
		xx, xy, yy = xx+float64(a*a), xy+float64(a*b), yy+float64(b*b)
		a, b = x[i], y[i]
		sumX2, sumY2 = sumX2+a, sumY2+b
		xx2, xy2, yy2 = xx2+float64(a*a), xy2+float64(a*b), yy2+float64(b*b)
	}
	return sumX + sumX2, sumY + sumY2, xx + xx2, xy + xy2, yy + yy2
}
