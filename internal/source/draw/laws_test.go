package draw_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/numeric/rng"
	"example.com/imputesim/internal/source/population"
)

// eachError visits z and e of every row of one large dataset. e is NaN in a gap.
func eachError(t *testing.T, p population.Population, version int, visit func(class int, z, e float64)) {
	s := newSampler(t, p, version)
	testkit.Must(t, s.rows.Each(t.Context(), 0, true, func(class int, row []float64) {
		c := p.Standard(class)
		fromMean := row[0] - c.HelperMean
		visit(class, fromMean/c.HelperSD, (row[len(row)-1]-c.Mean-p.Slope*fromMean)/c.ResidualSD)
	}))
}

func checkShare(t *testing.T, what string, events, trials, chance float64) {
	t.Helper()
	testkit.Agrees(t, what, events/trials, chance, math.Sqrt(chance*(1-chance)/trials))
}

func TestEachLawHasItsQuantiles(t *testing.T) {
	const n = 500_000
	quantiles := map[population.Errors]func(float64) float64{
		population.Normal:      distuv.UnitNormal.Quantile,
		population.T5:          distuv.StudentsT{Sigma: math.Sqrt(0.6), Nu: 5}.Quantile,
		population.Exponential: func(p float64) float64 { return -math.Log1p(-p) - 1 },
		population.Uniform:     func(p float64) float64 { return (p - 0.5) * math.Sqrt(12) },
		population.Lognormal: func(p float64) float64 {
			return (math.Exp(distuv.UnitNormal.Quantile(p)) - math.Sqrt(math.E)) / math.Sqrt(math.E*(math.E-1))
		},
	}
	chances := []float64{1e-4, 0.01, 0.2, 0.5, 0.8, 0.99, 1 - 1e-4}
	eachVersion(t, func(t *testing.T, version int) {
		for _, law := range population.Laws {
			var edges []float64
			for _, chance := range chances {
				edges = append(edges, quantiles[law](chance))
			}
			zUnder, eUnder := make([]float64, len(edges)), make([]float64, len(edges))
			eachError(t, unlike(n, 0, population.MCAR, law), version, func(_ int, z, e float64) {
				for i, edge := range edges {
					zUnder[i] += oneIf(z < edge)
					eUnder[i] += oneIf(e < edge)
				}
			})
			for i, chance := range chances {
				checkShare(t, fmt.Sprint(law, ": z under its quantile ", chance), zUnder[i], 2*n, chance)
				checkShare(t, fmt.Sprint(law, ": e under its quantile ", chance), eUnder[i], 2*n, chance)
			}
		}
	})
}

// shapeByQuadrature integrates the powers of a law that is a function of a standard normal.
func shapeByQuadrature(of func(x float64) float64) (skewness, kurtosis float64) {
	const step = 0.01
	for x := -16.0; x < 16; x += step {
		z, weight := of(x), step*distuv.UnitNormal.Prob(x)
		skewness, kurtosis = skewness+weight*z*z*z, kurtosis+weight*z*z*z*z
	}
	return skewness, kurtosis
}

// A full bend leaves e a function of z alone, which is checked row by row against the formula.
func TestAFullBendIsTheStandardisedSquare(t *testing.T) {
	lognormal := func(x float64) float64 { return (math.Exp(x) - math.Exp(0.5)) / math.Sqrt(math.Exp(2)-math.E) }
	skew, kurt := shapeByQuadrature(lognormal)
	shapes := map[population.Errors][2]float64{
		population.Normal: {0, 3}, population.T5: {0, 9}, population.Exponential: {2, 9}, population.Uniform: {0, 1.8},
		population.Lognormal: {skew, kurt},
	}
	eachVersion(t, func(t *testing.T, version int) {
		for law, shape := range shapes {
			for _, mechanism := range population.Mechanisms {
				p, worst := unlike(500, 0.3, mechanism, law), 0.0
				p.Curvature = 1
				eachError(t, p, version, func(_ int, z, e float64) {
					if want := (z*z - 1 - shape[0]*z) / math.Sqrt(shape[1]-1-shape[0]*shape[0]); !math.IsNaN(e) {
						worst = max(worst, math.Abs(e-want))
					}
				})
				if !(worst < 1e-8) {
					t.Errorf("%s, %s: e is %v from g(z)", law, mechanism, worst)
				}
			}
		}
	})
}

// Under t5 and lognormal errors g² has no usable standard error. The test above covers them.
func TestABendKeepsTheMeanTheVarianceAndTheLine(t *testing.T) {
	for _, law := range []population.Errors{population.Normal, population.Exponential, population.Uniform} {
		p := unlike(500_000, 0, population.MCAR, law)
		p.Curvature = 0.25
		var mean, square, withZ, withSquare average
		eachError(t, p, rng.Version, func(_ int, z, e float64) {
			mean.add(e)
			square.add(e * e)
			withZ.add(e * z)
			withSquare.add(e * z * z)
		})
		skewness, kurtosis := law.Shape()
		mean.is(t, fmt.Sprint(law, ": e"), 0)
		square.is(t, fmt.Sprint(law, ": e²"), 1)
		withZ.is(t, fmt.Sprint(law, ": e·z"), 0)
		withSquare.is(t, fmt.Sprint(law, ": e·z²"), math.Sqrt(p.Curvature*(kurtosis-1-skewness*skewness)))
	}
}

func TestSpareHelpersSayNothingOfS(t *testing.T) {
	p := unlike(100_000, 0.3, population.MNAR, population.Exponential)
	p.SpareHelpers, p.SpareShift = 2, 1.5
	for class := range p.Classes { // Their SD of 1 is in the user's units, in which σ_1 is now 4.
		p.Classes[class].HelperSD *= 4
		p.Classes[class].ResidualSD *= 4
	}
	eachVersion(t, func(t *testing.T, version int) {
		for class, rows := range newSampler(t, p, version).listed(0) {
			var mean, square, cube, withOther, withH, withS, withGap average
			for _, row := range rows {
				x := row[2] - float64(class)*p.SpareShift
				mean.add(x)
				square.add(x * x)
				cube.add(x * x * x)
				withOther.add(x * row[1])
				withH.add(x * row[0])
				withGap.add(x * oneIf(math.IsNaN(row[3])))
				if !math.IsNaN(row[3]) {
					withS.add(x * row[3])
				}
			}
			mean.is(t, "the mean", 0)
			square.is(t, "the variance", 1)
			cube.is(t, "the skewness", 2)
			withOther.is(t, "the product with another", 0)
			withH.is(t, "the product with H", 0)
			withS.is(t, "the product with S", 0)
			withGap.is(t, "the product with a gap", 0)
		}
	})
}

func TestSpareHelpersLeaveHAndSAsTheyWere(t *testing.T) {
	eachVersion(t, func(t *testing.T, version int) {
		for _, mechanism := range population.Mechanisms {
			p := unlike(500, 0.3, mechanism, population.Normal)
			without := newSampler(t, p, version).classes(5)
			p.SpareHelpers, p.SpareShift = 4, 1
			if with := newSampler(t, p, version).classes(5); with != without {
				t.Errorf("%s: %v became %v", mechanism, without, with)
			}
		}
	})
}

func TestADetectionLimitHidesWhatLiesUnderIt(t *testing.T) {
	const n, fraction = 100_000, 0.3
	limit := distuv.UnitNormal.Quantile(fraction)
	eachVersion(t, func(t *testing.T, version int) {
		p := unlike(n, fraction, population.DetectionLimit, population.Normal)
		for class, rows := range newSampler(t, p, version).listed(0) {
			var observed []float64
			for _, row := range rows {
				if !math.IsNaN(row[1]) {
					observed = append(observed, row[1])
				}
			}
			if least := slices.Min(observed); least < limit || least > limit+0.001 {
				t.Errorf("class %d: the least observed S is %v, and the limit %v", class+1, least, limit)
			}
			chance := distuv.Normal{Mu: p.Classes[class].Mean, Sigma: p.SD(class)}.Survival(limit)
			checkShare(t, fmt.Sprint("observed in class ", class+1), float64(len(observed)), n, chance)
			testkit.Close(t, "the expected count", p.ExpectedObserved(class), n*chance, 1e-12)
		}
	})
}

func TestSelectionGivesTheFractionAskedFor(t *testing.T) {
	const n = 200_000
	eachVersion(t, func(t *testing.T, version int) {
		for _, mechanism := range []population.Mechanism{population.MAR, population.MNAR} {
			for _, fraction := range []float64{0, 0.0005, 0.3, 0.9995} {
				for _, strength := range []float64{0, 0.5, -3, 10, 1000, 1e6} {
					p := unlike(n, fraction, mechanism, population.Normal)
					p.Strength = strength
					classes := newSampler(t, p, version).classes(0)
					what := fmt.Sprint(mechanism, " at strength ", strength)
					checkShare(t, what, classes[0].Missing+classes[1].Missing, 2*n, fraction)
				}
			}
		}
	})
}

// At a fraction of a half the intercept is 0, so a row's chance of a gap is known from its values.
func TestAGapsChanceIsLogisticInWhatTheMechanismReads(t *testing.T) {
	eachVersion(t, func(t *testing.T, version int) {
		for _, mechanism := range []population.Mechanism{population.MAR, population.MNAR} {
			p := unlike(300_000, 0.5, mechanism, population.Normal)
			p.Strength, p.Curvature = 0.7, 1 // The full bend gives a gap's S away.
			var surprise [4]average
			eachError(t, p, version, func(class int, z, e float64) {
				read, c := z, p.Classes[class]
				if mechanism == population.MNAR {
					read = (p.Slope*c.HelperSD*z + c.ResidualSD*(z*z-1)/math.Sqrt2) / p.SD(class)
				}
				band := min(max(int(math.Floor(z))+2, 0), len(surprise)-1)
				surprise[band].add(oneIf(math.IsNaN(e)) - 1/(1+math.Exp(-p.Strength*read)))
			})
			for band := range surprise {
				surprise[band].is(t, fmt.Sprint(mechanism, ": gaps less their chances, in band ", band, " of z"), 0)
			}
		}
	})
}

// Rows go missing independently, so the count is binomial. One sampler draws every replicate, as in a run.
func TestTheCountOfGapsIsBinomial(t *testing.T) {
	const replicates, fraction = 50_000, 0.5
	eachVersion(t, func(t *testing.T, version int) {
		for _, mechanism := range population.Mechanisms[1:] {
			for _, n := range []int{3, 6, 12} {
				s := newSampler(t, unlike(n, fraction, mechanism, population.Normal), version)
				seen := make([]float64, n+1)
				for replicate := range replicates {
					seen[int(s.classes(replicate)[0].Missing)]++
				}
				for gaps, count := range seen {
					chance := distuv.Binomial{N: float64(n), P: fraction}.Prob(float64(gaps))
					checkShare(t, fmt.Sprint(mechanism, ": ", gaps, " gaps in ", n), count, replicates, chance)
				}
			}
		}
	})
}
