package moments

import (
	"math"

	"example.com/imputesim/internal/numeric/fit"
)

// sums are the running means and centred products of some variables. The nth row updates them as Welford (1962) does:
//
//	mean_j += (x_j − mean_j)/n        product_ij += (x_i − old mean_i)·(x_j − new mean_j)
//
// That loses no digits to a large mean, and leaves a constant exactly no variance. In cells, variable j has its mean,
// and then its products with variables 0 to j. So a variable that was 0 until now, as a helper's new level was, is
// added by appending zeros.
type sums struct {
	count float64
	cells []float64
	cubes float64 // The centred sum of variable 0's cubes.
}

// pair is the number of variables of a feature with one helper.
const pair = 2

// offset is where variable j's cells start, which is also the number of cells of j variables.
func offset(j int) int { return j * (j + 3) / 2 }

// add takes in readings of variable 0, times scale, with the other variables of their samples.
func (s *sums) add(readings []reading, scale float64, of *block) {
	if len(readings) == 0 {
		return
	}
	s.grow(len(of.deviations))
	if len(of.deviations) == pair { // One helper is the usual case, and its loops cost more than its sums.
		s.addPairs(readings, scale, of.variables)
		return
	}
	for _, r := range readings {
		row := of.variables[r.sample]
		row[0] = r.value * scale
		s.addRow(row, of.deviations)
	}
}

func (s *sums) addRow(row, deviations []float64) {
	s.count++
	weight, cells := 1/s.count, s.cells
	s.cubes += riseInCubes(row[0]-cells[0], cells[1], s.count, weight)
	for j, x := range row {
		deviations[j] = x - cells[0]
		cells[0] += deviations[j] * weight
		after, products := x-cells[0], cells[1:j+2]
		for i, before := range deviations[:len(products)] {
			products[i] += before * after
		}
		cells = cells[j+2:]
	}
}

// addPairs is [sums.addRow] for each reading, written out for two variables.
func (s *sums) addPairs(readings []reading, scale float64, variables [][]float64) {
	cells, count, cubes := (*[5]float64)(s.cells), s.count, s.cubes
	meanX, xx, meanH, xh, hh := cells[0], cells[1], cells[2], cells[3], cells[4]
	for _, r := range readings {
		count++
		x, h, weight := r.value*scale, variables[r.sample][1], 1/count
		dx, dh := x-meanX, h-meanH
		cubes += riseInCubes(dx, xx, count, weight)
		meanX += dx * weight
		meanH += dh * weight
		xx += dx * (x - meanX)
		xh += dx * (h - meanH)
		hh += dh * (h - meanH)
	}
	*cells, s.count, s.cubes = [5]float64{meanX, xx, meanH, xh, hh}, count, cubes
}

// riseInCubes is what the nth value adds to the centred cubes: δ³·(n − 1)(n − 2)/n² − 3·δ·squares/n (Pébay, 2008).
// δ is its deviation from the earlier values' mean, squares is their centred sum of squares, and weight is 1/n.
func riseInCubes(deviation, squares, n, weight float64) float64 {
	step := deviation * weight
	return step * (deviation*step*(n-1)*(n-2) - 3*squares)
}

func (s *sums) has(j int) bool { return offset(j) < len(s.cells) }

func (s *sums) mean(j int) float64 {
	if !s.has(j) {
		return 0
	}
	return s.cells[offset(j)]
}

func (s *sums) product(i, j int) float64 {
	if !s.has(max(i, j)) {
		return 0
	}
	return s.cells[offset(max(i, j))+1+min(i, j)]
}

// rescale changes variable j's unit, as if each of its values had been multiplied by factor.
func (s *sums) rescale(j int, factor float64) {
	if !s.has(j) {
		return
	}
	if j == 0 {
		s.cubes *= factor * factor * factor
	}
	s.cells[offset(j)] *= factor
	s.cells[offset(j)+1+j] *= factor // And again below.
	for i := 0; s.has(i); i++ {
		s.cells[offset(max(i, j))+1+min(i, j)] *= factor
	}
}

func (s *sums) grow(variables int) {
	if size := offset(variables); len(s.cells) < size {
		s.cells = append(make([]float64, 0, size), s.cells...)[:size]
	}
}

// addConstant adds variable j as if it had been x in every row so far.
func (s *sums) addConstant(j int, x float64) {
	if s.count > 0 {
		s.grow(j + 1)
		s.cells[offset(j)] = x
	}
}

// Rounding is the spread, as a share of the mean, within which values count as equal. It is some hundreds of units in
// float64's last place, as a long sum or a file written with 15 digits leaves.
const Rounding = 1e-13

// write gives what the sums would have been, had the helpers' gaps been filled from the start. A column that is
// constant but for rounding comes out constant.
func (s *sums) write(to *fit.Sums, terms []term) {
	to.Count = s.count
	for i, a := range terms {
		to.Means[i] = s.mean(a.value) + a.fill*s.mean(a.isGap)
		for j, b := range terms[:i+1] {
			to.SetProduct(i, j, s.product(a.value, b.value)+a.fill*s.product(a.isGap, b.value)+
				b.fill*s.product(a.value, b.isGap)+a.fill*b.fill*s.product(a.isGap, b.isGap))
		}
	}
	for i, mean := range to.Means {
		rounding := Rounding * max(math.Abs(mean), terms[i].leastSize)
		if to.Product(i, i) <= s.count*rounding*rounding {
			for j := range terms {
				to.SetProduct(i, j, 0)
			}
		}
	}
}
