package pipeline

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"example.com/imputesim/internal/numeric/column"
	"example.com/imputesim/internal/numeric/gram"
)

// lowRankSteps is how many times [LowRank] fits the table.
const lowRankSteps = 10

// LowRank fills gaps from the table's best approximation of the given rank. It centres each feature and sets its gaps
// to 0. Then, ten times over, it fits the table and copies the fitted values into the gaps. Last, it adds the means
// back. That is the idea of the SVD and PCA imputers (Troyanskaya and others, 2001).
//
// The least-squares fit to the table X is U·U′·X, where U holds the first rank eigenvectors of X·X′ (Eckart and Young,
// 1936).
func LowRank(rank int) Imputer {
	fill := func(ctx context.Context, job *Job) error { return job.lowRank.fill(ctx, job, rank) }
	return Imputer{Name: "low-rank", Settings: fmt.Sprint(rank), Fill: fill}
}

// lowRank is the memory of [LowRank].
type lowRank struct {
	means  []float64
	gaps   []int32 // The rows of each feature's gaps, end to end.
	starts []int   // The offset of each feature's rows in gaps, and then len(gaps).

	eigen  gram.Eigen
	basis  [][]float64 // U, where it isn't the eigenvectors themselves.
	fitted []float64   // U·U′·x, for the feature x at hand.
}

func (l *lowRank) fill(ctx context.Context, job *Job, rank int) error {
	columns := job.Completed.Columns
	l.centre(columns, &job.pattern)
	for step := 0; step < lowRankSteps && len(l.gaps) > 0; step++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		basis := l.findBasis(columns, &job.packed, rank)
		for feature, values := range columns {
			l.project(values, l.gapsOf(feature), basis)
		}
	}
	for feature, values := range columns {
		for _, row := range l.gapsOf(feature) {
			values[row] += l.means[feature]
		}
		for row, x := range job.Observed.Columns[feature] { // Adding the mean back would round them.
			observed := !math.IsNaN(x)
			values[row] = column.OnlyIf(observed, x) + column.OnlyIf(!observed, values[row])
		}
	}
	return nil
}

func (l *lowRank) centre(columns [][]float64, pattern *column.Pattern) {
	l.means, l.gaps, l.starts = l.means[:0], l.gaps[:0], append(l.starts[:0], 0)
	for _, values := range columns {
		mean := momentsOf(values).mean
		pattern.Find(values)
		floats.AddConst(-mean, values)
		for _, row := range pattern.Gaps {
			values[row] = 0
		}
		l.means, l.gaps = append(l.means, mean), append(l.gaps, pattern.Gaps...)
		l.starts = append(l.starts, len(l.gaps))
	}
}

func (l *lowRank) gapsOf(feature int) []int32 { return l.gaps[l.starts[feature]:l.starts[feature+1]] }

// findBasis gives the columns of U. It works on the smaller of X·X′ and X′·X, which is never larger than the table.
// An eigenvector v of the second, of eigenvalue λ, gives the first's X·v/√λ.
func (l *lowRank) findBasis(columns [][]float64, packed *gram.Vectors, rank int) [][]float64 {
	rows := len(columns[0])
	l.eigen.Reset(min(rows, len(columns)))
	if rows <= len(columns) {
		for some := range slices.Chunk(columns, gram.ColumnsAtOnce) {
			packed.SetRows(some)
			l.eigen.Add(packed)
		}
		l.eigen.Find(rank)
		return l.eigen.Vectors
	}
	packed.SetColumns(columns)
	l.eigen.Add(packed)
	l.eigen.Find(rank)
	l.basis = column.Resize(l.basis, len(l.eigen.Vectors))
	for i, v := range l.eigen.Vectors {
		u, scale := column.Zeros(l.basis[i], rows), 1/math.Sqrt(l.eigen.Values[i])
		for feature, values := range columns {
			floats.AddScaled(u, scale*v[feature], values)
		}
		l.basis[i] = u
	}
	return l.basis
}

// project sets the gaps of the feature x, held in values, to U·U′·x, where basis holds U's columns. It fits every row
// and not only the gaps, since whole-vector arithmetic is quicker.
func (l *lowRank) project(values []float64, gaps []int32, basis [][]float64) {
	l.fitted = column.Zeros(l.fitted, len(values))
	for _, u := range basis {
		floats.AddScaled(l.fitted, floats.Dot(u, values), u)
	}
	for _, row := range gaps {
		values[row] = l.fitted[row]
	}
}
