package estimator

import "context"

// RubinPMM is multiple imputation as mice does it, by default with M = 5: M imputations by [PMM] with the
// class as a predictor, pooled as in [Rubin].
//
// It ignores the dataset's own imputation, and is undefined without a Rand or with M under 2.
func RubinPMM(imputations, donors int) Test {
	run := func(ctx context.Context, d *Dataset, rand Rand) Outcome {
		data := d.Sample.Internal()
		if !data.Testable() || imputations < 2 || rand == nil {
			return Outcome{}
		}
		d.values = append(d.values[:0], d.S...) // Each imputation in turn fills this copy.
		pmm, hasGaps := matchings.borrow(), data.Observed < data.Size
		defer matchings.giveBack(pmm)
		if hasGaps && (donors < 1 || !pmm.fit(d.withClass(d.values), rand)) {
			return Outcome{}
		}
		var pool rubinPool
		for range imputations {
			if ctx.Err() != nil || hasGaps && !pmm.fill(ctx, donors, rand) {
				return Outcome{}
			}
			imputed := d.imputedMoments(d.values)
			mean1, squares1 := data.Classes[0].Complete(imputed[0])
			mean2, squares2 := data.Classes[1].Complete(imputed[1])
			pool.add(mean1-mean2, squares1+squares2)
		}
		return ByT(pool.result(data))
	}
	return Test{Name: "rubin_pmm", Needs: ObservedRows, Run: run}
}
