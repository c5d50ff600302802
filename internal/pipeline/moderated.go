package pipeline

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/numeric/column"
)

// Moderated is limma's t (Smyth, 2004) on whatever values the imputer left. With few rows a feature's own variance s²,
// on d df, is mostly noise. So the features' variances together give a prior, s₀² on d₀ df, and each feature gets
//
//	s̃² = (d₀·s₀² + d·s²)/(d₀ + d)    V = s̃²·(1/o_1 + 1/o_2)    df = min(d₀ + d, Σ d)
//
// One value in each class is enough for a test.
var Moderated = Test{Name: "moderated", Run: runModerated}

func runModerated(_ context.Context, job *Job) error {
	job.moderator.test(job.completedMoments(), job.Outcomes)
	return nil
}

// LogVariance estimates ln σ² without bias from the variance s² of normal values, on d df:
// e = ln s² − ψ(d/2) + ln(d/2).
func LogVariance(variance, df float64) float64 {
	return math.Log(variance) - mathext.Digamma(df/2) + math.Log(df/2)
}

// prior is the law of a table's variances: scaled inverse χ², with the scale s₀² on d₀ df.
type prior struct {
	variance, df float64
	totalDF      float64 // Σ d, over the features.
}

// posterior is a feature's s̃² and df.
func (p prior) posterior(classes *classMoments) (variance, df float64) {
	if math.IsInf(p.df, 1) {
		return p.variance, p.totalDF
	}
	df = p.df + classes.df()
	return (p.df*p.variance + classes.squares()) / df, min(df, p.totalDF)
}

// moderator is the memory of [Moderated].
type moderator struct {
	variances, dfs, sorted []float64
	laws                   map[float64]logLaw // By df, of which a table has few.
}

// logLaw is the mean and variance of ln(s²/σ²), for normal values.
type logLaw struct{ mean, variance float64 }

func (m *moderator) law(df float64) logLaw {
	law, known := m.laws[df]
	if !known {
		if m.laws == nil {
			m.laws = map[float64]logLaw{}
		}
		law = logLaw{mean: -LogVariance(1, df), variance: trigamma(df / 2)}
		m.laws[df] = law
	}
	return law
}

// test sets each feature's outcome, and returns the prior that it fitted.
func (m *moderator) test(features []classMoments, outcomes []estimator.Outcome) prior {
	prior := m.fit(features)
	for feature := range features {
		if classes := &features[feature]; classes.fewest() >= 1 {
			variance, df := prior.posterior(classes)
			outcomes[feature] = estimator.ByT(estimator.Result{
				Difference: classes.difference(), Variance: variance * classes.scale(), DF: df,
			})
		}
	}
	return prior
}

// fit matches the mean and variance of each feature's [LogVariance] e, as limma's fitFDist does:
//
//	ψ′(d₀/2) = var(e) − mean ψ′(d/2)    s₀² = exp(mean e + ψ(d₀/2) − ln(d₀/2))
//
// Where the variances differ no more than chance would make them, d₀ is infinite and s₀² is their mean.
func (m *moderator) fit(features []classMoments) (fitted prior) {
	m.variances, m.dfs = column.Room(m.variances, len(features)), column.Room(m.dfs, len(features))
	for feature := range features {
		df := features[feature].df()
		if variance := features[feature].squares() / df; df > 0 && variance <= math.MaxFloat64 {
			m.variances, m.dfs = append(m.variances, variance), append(m.dfs, df)
			fitted.totalDF += df
		}
	}
	if len(m.variances) < 2 {
		return fitted // With d₀ = 0, a lone feature keeps its own variance.
	}
	floor, count := m.floor(), float64(len(m.variances))
	var meanVariance, byChance float64
	logs := m.variances // Each is read before it is overwritten.
	for i, variance := range m.variances {
		variance, law := max(variance, floor), m.law(m.dfs[i])
		logs[i] = math.Log(variance) - law.mean
		meanVariance, byChance = meanVariance+variance/count, byChance+law.variance/count
	}
	e := momentsOf(logs)
	if excess := e.squares/(count-1) - byChance; excess > 0 {
		fitted.df = 2 * inverseTrigamma(excess)
		fitted.variance = math.Exp(e.mean - LogVariance(1, fitted.df))
	} else {
		fitted.df, fitted.variance = math.Inf(1), meanVariance
	}
	return fitted
}

// floor is the least variance that the prior is fitted to, since a constant feature's has no logarithm.
// It is 10⁻⁵ of the median variance, or 10⁻⁵ if that is 0.
func (m *moderator) floor() float64 {
	const share = 1e-5
	if slices.Min(m.variances) > share*slices.Max(m.variances) {
		return 0 // None is under it, so the sort can be spared.
	}
	m.sorted = append(m.sorted[:0], m.variances...)
	slices.Sort(m.sorted)
	if median := column.Median(m.sorted); median > 0 {
		return share * median
	}
	return share
}

// trigamma is ψ′.
func trigamma(x float64) float64 { return mathext.Zeta(2, x) }

// inverseTrigamma solves ψ′(x) = y by Newton's method on 1/ψ′, which is convex and nearly straight, so the steps fall
// steadily from their start (Smyth, 2004, appendix).
func inverseTrigamma(y float64) float64 {
	const (
		mostSteps = 50
		lastStep  = 1e-8 // As a share of x. The error left is about its square.
	)
	x := 0.5 + 1/y
	for range mostSteps {
		value, slope := trigamma(x), -2*mathext.Zeta(3, x)
		step := value * (1 - value/y) / slope
		x += step
		if -step < lastStep*x {
			break
		}
	}
	return x
}
