package draw_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/source/draw"
	"example.com/imputesim/internal/source/population"
)

// smallTable has classes that differ in every way, a short last group, and no gaps.
func smallTable() *population.Table {
	return &population.Table{
		Classes:  [2]population.TableClass{{N: 5, SD: 2}, {N: 6, SD: 3}},
		Features: 7, Group: 3, Real: 0.4, Effect: 1.5, Mean: 10, Correlation: 0.6,
		Errors: population.Normal, Mechanism: population.MCAR, Strength: 1.5,
	}
}

// eachTable visits independent tables. Rows 0 to 4 of a small table are class 1.
func eachTable(t *testing.T, p *population.Table, count int64, visit func(x [][]float64, effects []float64)) {
	testkit.Must(t, p.Check())
	source, sampler := draw.NewTableSource(p, 1), new(draw.TableSampler)
	for replicate := range count {
		table, effects := sampler.Draw(source, replicate)
		visit(table.Columns, effects)
	}
}

// averages are several means, by name, each with the value that it should have.
type averages map[string]*expectation

type expectation struct {
	average
	want float64
}

func (a averages) add(what string, want, x float64) {
	if a[what] == nil {
		a[what] = &expectation{want: want}
	}
	a[what].add(x)
}

func (a averages) check(t *testing.T, setting any) {
	for what, got := range a {
		got.is(t, fmt.Sprint(setting, ": ", what), got.want)
	}
}

func TestTablesHaveTheirMeansAndCovariances(t *testing.T) {
	for _, law := range population.Laws {
		p, a := smallTable(), averages{}
		p.Errors = law
		skewness, _ := law.Shape()
		eachTable(t, p, 20_000, func(x [][]float64, d []float64) {
			one := func(j, row int) float64 { return (x[j][row] - 10) / 2 }
			two := func(j, row int) float64 { return (x[j][row] - 10 - 2*d[j]) / 3 }
			a.add("class 1's mean", 0, one(0, 4))
			a.add("class 1's mean times the effect", 0, one(0, 4)*d[0])
			a.add("class 2's mean times the effect", 0, two(1, 5)*d[1])
			a.add("class 1's variance", 1, one(6, 0)*one(6, 0))
			a.add("class 2's variance", 1, two(2, 10)*two(2, 10))
			a.add("two of a group", 0.6, one(3, 1)*one(5, 1))
			a.add("two of a group in class 2", 0.6, two(0, 7)*two(2, 7))
			a.add("two of different groups", 0, one(2, 1)*one(3, 1))
			a.add("two rows", 0, one(0, 0)*one(0, 1))
			if law != population.Lognormal { // Its cubes have tails too long for a normal error.
				a.add("the skewness", skewness*(math.Pow(0.6, 1.5)+math.Pow(0.4, 1.5)), math.Pow(one(4, 2), 3))
			}
		})
		a.check(t, law)
	}
}

func TestFeaturesSpreadInMeanAndSD(t *testing.T) {
	p, a := smallTable(), averages{}
	p.MeanSpread, p.SDSpread = 2, 0.3
	eachTable(t, p, 40_000, func(x [][]float64, d []float64) {
		a.add("two rows, which share only the mean", 4*4, (x[0][0]-10)*(x[0][1]-10))
		a.add("two features' means", 0, (x[0][0]-10)*(x[1][1]-10))
		apart := x[0][0] - x[0][1]
		a.add("the variance in a feature", 4*math.Exp(2*0.09), apart*apart/2)
		a.add("the effect, scaled by s", 2*1.5*1.5*3.0/7*math.Exp(0.09/2), (x[0][5]-x[0][0])*d[0])
	})
	a.check(t, "with spreads")
}

func TestRealFeaturesAreARandomSubsetOrTheFirstGroups(t *testing.T) {
	p, a := smallTable(), averages{}
	eachTable(t, p, 10_000, func(_ [][]float64, d []float64) {
		count := 0.0
		for j, effect := range d {
			count += math.Abs(effect) / 1.5
			a.add(fmt.Sprint("feature ", j, " is real"), 3.0/7, oneIf(effect != 0))
		}
		a.add("an effect", 0, d[0])
		a.add("two effects", 0, d[0]*d[1])
		if count != 3 {
			t.Fatalf("the effects are %v", d)
		}
	})
	p.Real, p.RealGroups = 0.7, true
	eachTable(t, p, 10_000, func(_ [][]float64, d []float64) {
		a.add("two groups' effects", 0, d[0]*d[3])
		if !slices.Equal(d, []float64{d[0], d[0], d[0], d[3], d[3], 0, 0}) || math.Abs(d[0]*d[3]) != 1.5*1.5 {
			t.Fatalf("the effects are %v", d)
		}
	})
	a.check(t, "real features")
}

func TestEachMechanismLosesItsShareOfATable(t *testing.T) {
	for _, mechanism := range population.Mechanisms {
		p, a := smallTable(), averages{}
		p.Classes = [2]population.TableClass{{N: 5, SD: 2, Missing: 0.2}, {N: 6, SD: 2, Missing: 0.5}}
		p.Mechanism, p.Real, p.MeanSpread = mechanism, 0, 2
		eachTable(t, p, 20_000, func(x [][]float64, _ []float64) {
			gap := func(j, row int) float64 { return oneIf(math.IsNaN(x[j][row])) }
			a.add("class 1's first row", 0.2, gap(0, 0))
			a.add("class 1's last row", 0.2, gap(6, 4))
			a.add("class 2's first row", 0.5, gap(0, 5))
			a.add("gaps in two groups", 0.25, gap(2, 10)*gap(3, 10))
			if !mechanism.Selective() {
				a.add("gaps in one group", 0.25, gap(0, 10)*gap(1, 10))
			}
			if mechanism == population.MCARBernoulli || mechanism == population.MAR {
				a.add("gaps in two rows", 0.25, gap(0, 9)*gap(0, 10))
			}
			if mechanism == population.MCAR && gap(1, 0)+gap(1, 1)+gap(1, 2)+gap(1, 3)+gap(1, 4) != 1 {
				t.Fatalf("mcar left %v", x[1])
			}
			limit := 10 + 2*math.Sqrt(5)*distuv.UnitNormal.Quantile(0.2)
			if mechanism == population.DetectionLimit && (x[0][0] < limit || x[0][5] < 10) {
				t.Fatalf("a value under the limit is left in %v", x[0])
			}
		})
		a.check(t, mechanism)
	}
}

// The mean of z over all rows, taken as 0 in a gap, is ∫ z·φ(z)/(1 + exp(strength·z)) dz when half are lost.
func TestMARReadsTheGroupsFactorAndMNARTheValue(t *testing.T) {
	kept := 0.0
	for z := -8.0; z < 8; z += 0.125 {
		kept += 0.125 * z * distuv.UnitNormal.Prob(z) / (1 + math.Exp(1.5*z))
	}
	for mechanism, want := range map[population.Mechanism]float64{
		population.MAR: math.Sqrt(0.6) * kept, population.MNAR: math.Sqrt2 * kept,
	} {
		p, a := smallTable(), averages{}
		p.Mechanism, p.MeanSpread, p.Classes[0].Missing = mechanism, 1, 0.5
		eachTable(t, p, 40_000, func(x [][]float64, _ []float64) {
			y := (x[4][2] - 10) / 2
			if math.IsNaN(y) {
				y = 0
			}
			a.add("what is kept", want, y)
		})
		a.check(t, mechanism)
	}
}

func TestATableDependsOnlyOnItsReplicateAndAllocatesNothing(t *testing.T) {
	var used draw.TableSampler
	for i, mechanism := range population.Mechanisms {
		p := smallTable()
		p.Mechanism, p.Classes[1].Missing, p.Features = mechanism, 0.4, 30-i
		source := draw.NewTableSource(p, 1)
		used.Draw(source, 3)
		if fmt.Sprint(used.Draw(source, 4)) != fmt.Sprint(new(draw.TableSampler).Draw(source, 4)) {
			t.Errorf("%s: a used sampler draws another table than a new one", mechanism)
		}
		if allocations := testing.AllocsPerRun(5, func() { used.Draw(source, 5) }); allocations > 0 {
			t.Errorf("%s: a table makes %v allocations", mechanism, allocations)
		}
	}
}

// BenchmarkTable is for profiling; make bench gives the ratios that count.
func BenchmarkTable(b *testing.B) {
	for _, mechanism := range population.Mechanisms {
		p, class := smallTable(), population.TableClass{N: 30, SD: 1, Missing: 0.3}
		p.Classes, p.Features, p.Group, p.Mechanism = [2]population.TableClass{class, class}, 500, 10, mechanism
		source, sampler := draw.NewTableSource(p, 1), new(draw.TableSampler)
		b.Run(string(mechanism), func(b *testing.B) {
			for i := int64(0); b.Loop(); i++ {
				sampler.Draw(source, i)
			}
		})
	}
}
