package gram

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	gonumblas "gonum.org/v1/gonum/blas/gonum"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/gonum"

	"example.com/imputesim/internal/numeric/column"
	"example.com/imputesim/internal/numeric/rng"
)

// Eigen finds the leading eigenvectors of a set's Gram matrix, whose entry (i, j) is the product of vectors i and j.
// It holds that matrix, so give it the smaller side of a table. Call Reset, Add and Find. It reuses its memory.
//
// It takes the steps of LAPACK's dsyevx, which gonum lacks: reduce the matrix to a tridiagonal T, find T's eigenvalues,
// get the few eigenvectors that are wanted by inverse iteration, and take them back (Golub and Van Loan, Matrix
// Computations, §8.2 and §8.3). That is several times as fast as finding them all, and unlike power iteration it is no
// slower or less exact where the eigenvalues lie close, as they do in a table of many like groups.
type Eigen struct {
	// Values are the leading eigenvalues, from the greatest, and Vectors their eigenvectors, of length 1.
	Values  []float64
	Vectors [][]float64

	count              int
	block              Block
	matrix             []float64 // Row by row. After the reduction, its rows hold Householder's reflectors.
	diagonal, beside   []float64 // Of T.
	weights            []float64 // Of the reflectors.
	lower, main, upper []float64 // A copy of T for LAPACK to overwrite.
	roots              []float64
}

var (
	blas64 gonumblas.Implementation
	lapack gonum.Implementation
)

// negligible is the share of the greatest eigenvalue under which another is only rounding.
const negligible = 1e-13

// Reset starts on a set of count vectors.
func (e *Eigen) Reset(count int) {
	e.count, e.matrix = count, column.Zeros(e.matrix, count*count)
}

// Add takes in some or all of the vectors' coordinates. It fills only the lower triangle of the Gram matrix.
func (e *Eigen) Add(v *Vectors) {
	for i := range e.count {
		if i%Width == 0 {
			e.block.Products(v, i/Width, v, min(i+Width, e.count))
		}
		floats.Add(e.matrix[i*e.count:][:i+1], e.block.Row(i % Width)[:i+1])
	}
}

// Find sets the first rank eigenvalues and eigenvectors, less any whose eigenvalue is 0. It uses up what was added.
func (e *Eigen) Find(rank int) {
	e.Values, e.Vectors = e.Values[:0], e.Vectors[:0]
	n, trace := e.count, 0.0
	for i := range n {
		trace += e.matrix[i*n+i]
	}
	if !(trace > 0 && trace <= math.MaxFloat64) {
		return
	}
	floats.Scale(1/trace, e.matrix) // So that the tolerances need no unit.
	e.reduce(n)
	e.roots, e.upper = append(e.roots[:0], e.diagonal...), append(e.upper[:0], e.beside...)
	lapack.Dsterf(n, e.roots, e.upper) // It sorts them from the least.
	for _, root := range slices.Backward(e.roots[n-min(rank, n):]) {
		if root > negligible*e.roots[n-1] {
			e.addVector(root)
			e.Values = append(e.Values, root*trace)
		}
	}
	for _, vector := range e.Vectors {
		e.reflect(vector)
	}
}

// reduce makes the matrix tridiagonal, from its last row up. Row i's reflector is I − w·u·u′, for the u that it leaves
// in the row. It is LAPACK's dsytd2, but with reflectors in rows, where gonum's would stride down the columns.
func (e *Eigen) reduce(n int) {
	e.diagonal, e.beside = column.Resize(e.diagonal, n), column.Resize(e.beside, n-1)
	e.weights, e.main = column.Resize(e.weights, n), column.Resize(e.main, n)
	for i := n - 1; i > 0; i-- {
		u, p := e.matrix[i*n:][:i], e.main[:i]
		e.diagonal[i] = e.matrix[i*n+i]
		e.beside[i-1], e.weights[i] = lapack.Dlarfg(i, u[i-1], u[:i-1], 1)
		u[i-1] = 1
		if math.Abs(e.beside[i-1]) < 1e-20 { // It is rounding, and gonum's Dsterf panics on a block of such numbers.
			e.beside[i-1] = 0
		}
		blas64.Dsymv(blas.Lower, i, e.weights[i], e.matrix, n, u, 1, 0, p, 1)
		floats.AddScaled(p, -e.weights[i]/2*floats.Dot(p, u), u)
		blas64.Dsyr2(blas.Lower, i, -1, u, 1, p, 1, e.matrix, n)
	}
	e.diagonal[0] = e.matrix[0]
}

// reflect takes an eigenvector of T back to one of the Gram matrix.
func (e *Eigen) reflect(vector []float64) {
	n := len(vector)
	for i := 1; i < n; i++ {
		u := e.matrix[i*n:][:i]
		floats.AddScaled(vector[:i], -e.weights[i]*floats.Dot(u, vector[:i]), u)
	}
}

// addVector finds T's eigenvector for an eigenvalue. Solving (T − root·I)·x = b multiplies that eigenvector's part of
// b by about 10¹⁵, and no other's by much. Equal eigenvalues would give one vector, so the earlier ones are taken out.
func (e *Eigen) addVector(root float64) {
	const (
		steps = 3
		nudge = 1e-15 // Moves a shift at which T is exactly singular.
	)
	n, found := len(e.diagonal), len(e.Vectors)
	e.Vectors = column.Resize(e.Vectors, found+1)
	x := column.Resize(e.Vectors[found], n)
	e.Vectors[found] = x
	for i := range x { // A start that no pattern in a table is at right angles to.
		x[i] = float64(int64(rng.Scramble(uint64(found*n + i + 1))))
	}
	for step := 0; step < steps; {
		e.lower, e.upper = append(e.lower[:0], e.beside...), append(e.upper[:0], e.beside...)
		e.main = append(e.main[:0], e.diagonal...)
		floats.AddConst(-root, e.main)
		if !lapack.Dgtsv(n, 1, e.lower, e.main, e.upper, x, 1) {
			root += nudge
			continue
		}
		for _, earlier := range e.Vectors[:found] {
			floats.AddScaled(x, -floats.Dot(x, earlier), earlier)
		}
		floats.Scale(1/floats.Norm(x, 2), x)
		step++
	}
}
