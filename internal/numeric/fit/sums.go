package fit

import (
	"gonum.org/v1/gonum/floats"

	"example.com/imputesim/internal/numeric/column"
	"example.com/imputesim/internal/numeric/kernel"
)

// Sums are the count, means and centred products of some rows. Call Reset first.
type Sums struct {
	Count    float64
	Means    []float64
	products []float64 // The lower triangle, row by row.
	gaps     []float64 // Scratch: how far new rows lie from the means.
}

// triangle is where row i starts in a packed lower triangle, and so the size of one with i rows.
func triangle(i int) int { return i * (i + 1) / 2 }

// Reset empties the sums, and sets their number of columns.
func (s *Sums) Reset(columns int) {
	s.Count = 0
	s.Means = column.Zeros(s.Means, columns)
	s.gaps = column.Resize(s.gaps, columns)
	s.products = column.Zeros(s.products, triangle(columns))
}

// Product is the centred sum of products of two columns.
func (s *Sums) Product(i, j int) float64 { return s.products[triangle(max(i, j))+min(i, j)] }

// AddColumns takes in rows given as columns of one length, which it overwrites.
func (s *Sums) AddColumns(columns [][]float64) {
	rows := float64(len(columns[0]))
	if rows == 0 {
		return
	}
	for i, values := range columns {
		first := values[0] // Taking it off first leaves a constant column exactly 0.
		sum, _ := kernel.Shift(values, values, -first)
		offset := sum / rows
		kernel.Affine(values, values, 1, -offset)
		s.gaps[i] = first + offset - s.Means[i]
	}
	for i, values := range columns { // Apart, so that no product waits for a mean.
		kernel.AddDots(s.products[triangle(i):], values, columns[:i+1])
	}
	s.move(rows)
}

// SetRows sets s to the sums of some rows of a matrix, which is stored row by row and has s's columns. It takes raw
// sums, four rows at a time. That is several times as fast as AddColumns, but keeps its digits only in centred columns.
func (s *Sums) SetRows(matrix []float64, rows []int32) {
	width := len(s.Means)
	s.Reset(width)
	if len(rows) == 0 {
		return
	}
	s.Count = float64(len(rows))
	totals, zeros := s.Means, s.gaps
	clear(zeros)
	row := func(i int) []float64 {
		if i >= len(rows) {
			return zeros
		}
		return matrix[int(rows[i])*width:]
	}
	for i := 0; i < len(rows); i += 4 {
		addFourRows(totals, s.products, row(i), row(i+1), row(i+2), row(i+3))
	}
	for i, total := range totals {
		s.Means[i] = total / s.Count
		products := s.products[triangle(i):][:i+1]
		squares := products[i]
		for j := range products {
			products[j] -= total * s.Means[j]
		}
		products[i] = Residual(products[i], squares)
	}
}

func addFourRows(totals, products, a, b, c, d []float64) {
	a, b, c, d = a[:len(totals)], b[:len(totals)], c[:len(totals)], d[:len(totals)]
	at := 0
	for i := range totals {
		w, x, y, z := a[i], b[i], c[i], d[i]
		totals[i] += (w + x) + (y + z)
		for j := range i + 1 {
			products[at] += (w*a[j] + x*b[j]) + (y*c[j] + z*d[j])
			at++
		}
	}
}

// move joins a group of new rows, whose own products are already added, and whose means lie s.gaps from the old ones.
func (s *Sums) move(rows float64) {
	share := rows / (s.Count + rows)
	if s.Count > 0 { // Usually the first group is the only one.
		addOuter(s.products, s.Count*share, s.gaps)
	}
	for i, gap := range s.gaps {
		s.Means[i] += share * gap
	}
	s.Count += rows
}

// addOuter adds weight·x·x′ to a packed lower triangle.
func addOuter(products []float64, weight float64, x []float64) {
	for i := range x {
		row, weighted := products[triangle(i):][:i+1], weight*x[i]
		for j := range row {
			row[j] += weighted * x[j]
		}
	}
}

// SetRest sets s to the sums of those rows of all that are not in part. It undoes the joining of two groups.
func (s *Sums) SetRest(all, part *Sums) {
	s.Reset(len(all.Means))
	s.Count = all.Count - part.Count
	if s.Count == 0 {
		return
	}
	for i, mean := range all.Means {
		s.gaps[i] = (mean - part.Means[i]) * all.Count / s.Count
		s.Means[i] = part.Means[i] + s.gaps[i]
	}
	floats.SubTo(s.products, all.products, part.products)
	addOuter(s.products, -s.Count*part.Count/all.Count, s.gaps)
	for i := range s.Means {
		diagonal := triangle(i) + i
		s.products[diagonal] = Residual(s.products[diagonal], all.products[diagonal])
	}
}

// combine gives the mean and centred sum of squares of a weighted sum of the first columns.
func (s *Sums) combine(weights []float64) (mean, squares float64) {
	for i, weight := range weights {
		row, across := s.products[triangle(i):][:i+1], 0.0
		for j, other := range weights[:i] {
			across += other * row[j]
		}
		mean += weight * s.Means[i]
		squares += weight * (2*across + weight*row[i])
	}
	if s.Count < 2 {
		return mean, 0
	}
	return mean, max(squares, 0)
}

// SetProduct sets the centred sum of products of two columns.
func (s *Sums) SetProduct(i, j int, product float64) {
	s.products[triangle(max(i, j))+min(i, j)] = product
}
