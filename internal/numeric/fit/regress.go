package fit

import (
	"math"
	"sync"

	"example.com/imputesim/internal/numeric/column"
)

// Regress fits S on H from centred sums: â = S_SH/S_HH, and RSS = S_SS − â·S_SH. ok is false for a constant helper.
func Regress(ss, sh, hh float64) (slope, rss float64, ok bool) {
	slope = sh / hh
	return slope, Residual(ss-slope*sh, ss), hh > 0
}

// Residual is what is left of a sum of squares, or 0 if that is only rounding.
// A perfect helper then leaves exactly nothing.
func Residual(left, whole float64) float64 {
	if left < 1e-12*whole {
		return 0
	}
	return left
}

// collinear is the share of a helper's variance, unexplained by the helpers before it,
// under which its slope would keep too few digits.
const collinear = 1e-10

// Solver fits S on several helpers by least squares, through the Cholesky factor S_HH = L·L′. With y = L⁻¹·S_HS,
// the slopes are L′⁻¹·y and RSS = S_SS − y′·y. It works in place, since gonum's Cholesky allocates at every fit.
type Solver struct {
	// Slopes, one for each helper, and RSS are set by Solve.
	Slopes []float64
	RSS    float64

	matrix  []float64 // The packed products of the helpers and S, and then their factor L.
	scratch []float64
}

var solvers = sync.Pool{New: func() any { return new(Solver) }}

// NewSolver returns an empty solver. It allocates nothing if earlier ones were released.
func NewSolver(helpers int) *Solver {
	s := solvers.Get().(*Solver)
	s.Reset(helpers)
	return s
}

// Reset empties the solver, and sets its number of helpers.
func (s *Solver) Reset(helpers int) {
	s.Slopes = column.Resize(s.Slopes, helpers)
	s.scratch = column.Resize(s.scratch, helpers+1)
	s.matrix = column.Zeros(s.matrix, triangle(helpers+1))
}

// Release ends the use of the solver and of its slopes.
func (s *Solver) Release() { solvers.Put(s) }

// Add takes in a group of rows that has an intercept of its own. Its last column is S.
func (s *Solver) Add(group *Sums) {
	for i, product := range group.products {
		s.matrix[i] += product
	}
}

// Join makes two groups that were added share one intercept.
func (s *Solver) Join(one, two *Sums) {
	for i := range s.scratch {
		s.scratch[i] = one.Means[i] - two.Means[i]
	}
	addOuter(s.matrix, one.Count*two.Count/(one.Count+two.Count), s.scratch)
}

func (s *Solver) row(i int) []float64 { return s.matrix[triangle(i):][:i+1] }

// Solve fits the slopes. It reports false if the helpers are constant or collinear.
func (s *Solver) Solve() bool {
	helpers := len(s.Slopes)
	for i := range helpers {
		row := s.row(i)
		left := row[i] - s.forward(row[:i])
		if !(left > collinear*row[i]) {
			return false
		}
		row[i] = math.Sqrt(left)
	}
	ofS := s.row(helpers)
	s.RSS = Residual(ofS[helpers]-s.forward(ofS[:helpers]), ofS[helpers])
	copy(s.Slopes, ofS)
	s.backward(s.Slopes)
	return true
}

// forward replaces x with L⁻¹·x, and returns its squared length.
func (s *Solver) forward(x []float64) (squares float64) {
	for i, value := range x {
		row := s.row(i)
		for j, solved := range x[:i] {
			value -= row[j] * solved
		}
		x[i] = value / row[i]
		squares += x[i] * x[i]
	}
	return squares
}

// backward replaces x with L′⁻¹·x.
func (s *Solver) backward(x []float64) {
	for i := len(x) - 1; i >= 0; i-- {
		row := s.row(i)
		x[i] /= row[i]
		for j := range i {
			x[j] -= row[j] * x[i]
		}
	}
}

// Leverage is d′·S_HH⁻¹·d, where d is the helpers' means in one group less those in another.
func (s *Solver) Leverage(one, two *Sums) float64 {
	gaps := s.scratch[:len(s.Slopes)]
	for i := range gaps {
		gaps[i] = one.Means[i] - two.Means[i]
	}
	return s.forward(gaps)
}

// DrawSlopes draws slopes from N(Slopes, sd²·S_HH⁻¹). They are Slopes + sd·L′⁻¹·z, for a standard normal z,
// and last until the solver's next use.
func (s *Solver) DrawSlopes(sd float64, rand Rand) []float64 {
	drawn := s.scratch[:len(s.Slopes)]
	for i := range drawn {
		drawn[i] = sd * rand.NormFloat64()
	}
	s.backward(drawn)
	for i, slope := range s.Slopes {
		drawn[i] += slope
	}
	return drawn
}
