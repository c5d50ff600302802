// This program is written against the second release, with its structs given by position where that is allowed.
// Some of its methods have names that later releases give to built-in ones. Never edit it.
package main

import (
	"context"
	"fmt"
	"math"
	"os"

	"example.com/imputesim/estimator"
	"example.com/imputesim/sim"
)

// fillWithLast gives each gap the observed value before it, or the user's zero if there is none.
func fillWithLast(_ context.Context, table estimator.Table, _ estimator.Rand) bool {
	last := table.Zero
	for row, s := range table.S {
		if math.IsNaN(s) {
			table.S[row] = last
		}
		last = table.S[row]
	}
	return true
}

func fitUnitSlope(sample *estimator.Sample, model *estimator.Model) bool {
	*model = estimator.Model{[2]float64{}, [2][]float64{{1}, {1}}, sample.ObservedVariance() / 2}
	return true
}

func widened(sample *estimator.Sample, _ estimator.Rand) estimator.Result {
	size1, size2, observed1, observed2 := sample.Counts()
	variance := sample.CompletedVariance() * (1/observed1 + 1/observed2)
	return estimator.Result{sample.Difference(), variance, size1 + size2 - 2}
}

func signs(_ context.Context, d *estimator.Dataset, rand estimator.Rand) estimator.Outcome {
	one, two := d.Split(d.Completed)
	above := rand.Float64() - 0.5
	for i := range one {
		if one[i] > two[i] {
			above++
		}
	}
	pairs := float64(len(one))
	return estimator.OnlyP(math.Erfc(math.Abs(above-pairs/2) / math.Sqrt(pairs/2)))
}

var methods = sim.Methods{
	Imputers: []estimator.Method{
		{Name: "none", Fill: fillWithLast},
		{Name: "low-rank", Fit: fitUnitSlope, Noise: true},
	},
	Statistics: []estimator.Statistic{{"moderated", widened}},
	Tests:      []estimator.Test{{"learned", estimator.CompletedRows, signs}},
}

const scenario = `
n: 16
mu_2: 0.4
imputation: [none, none-by-class, low-rank, knn]
statistics: [naive, moderated, learned]
`

func must(err error) {
	if err != nil {
		panic(err)
	}
}

func main() {
	if len(os.Args) > 1 {
		methods.Main()
	}
	ctx := context.Background()
	rows, err := methods.RunYAML(ctx, scenario, "replicates=500")
	must(err)
	for _, row := range rows {
		rate := sim.Estimate{row.Measure("rejection_rate").Value, row.Measure("rejection_rate").MCSE}
		fmt.Printf("%d %s %s %.4f %.4f %.4f %s\n", row.Cell, row.Column("imputation"), row.Column("statistic"),
			rate.Value, rate.MCSE, row.Measure("coverage").Value, row.Verdict)
	}

	nan := math.NaN()
	one := estimator.Table{[]float64{1.5, nan, 2.5, 4.5, 5}, [][]float64{{1, 2, 3, 4, 6}}, 0}
	two := estimator.Table{[]float64{3, 4.25, nan, 7, 6}, [][]float64{{1, 3, 4, 5, 7}}, 0}
	dataset, err := estimator.NewDataset(one, two)
	must(err)
	for _, imputer := range []estimator.Method{estimator.Median(), estimator.KNN(2).ByClass(), estimator.PMM(2)} {
		imputer.Impute(ctx, dataset, sim.NewRand(1))
		fmt.Printf("%s %.4f\n", imputer.Name, dataset.Completed)
	}
	for _, test := range []estimator.Test{estimator.Permutation(99, 1), estimator.RubinPMM(3, 2)} {
		fmt.Printf("%s %.4f\n", test.Name, test.Run(ctx, dataset, sim.NewRand(1)).P())
	}
}
