package screen

import (
	"fmt"
	"math"
	"slices"

	"example.com/imputesim/internal/features"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/pipeline"
)

// Warnings are what a user must know before trusting the ranking.
func (r *Ranking) Warnings() []string {
	warnings := []string{
		r.warnOfNoShuffle(), r.warnOfSmallClasses(), r.warnOfFewShuffles(), r.warnOfFewRows(), r.warnOfSkew(),
	}
	return append(slices.DeleteFunc(warnings, func(w string) bool { return w == "" }), r.Table.Warnings...)
}

func (r *Ranking) warnOfNoShuffle() string {
	switch {
	case r.shuffling.done:
		return ""
	case r.shuffling.asked:
		return fmt.Sprintf("the table is too large to hold for shuffles (the limit is %d million values, or fewer "+
			"with many helpers or millions of rows), so p_permutation and q_permutation are left out, and features "+
			"are selected by q, which skew makes liberal. To get them, screen the features in parts, and adjust "+
			"p_permutation over all the parts", features.MostHeld/1_000_000)
	}
	return "with --permutations 0, p_permutation and q_permutation are left out, and features are selected by q"
}

// warnOfSmallClasses speaks where no shuffle could select most features, or one that q does.
func (r *Ranking) warnOfSmallClasses() string {
	if !r.shuffling.done {
		return ""
	}
	threshold := r.shuffling.threshold
	outOfReach, least, matters := 0, 1.0, false
	for _, f := range r.tested {
		if floor := f.leastP(); floor > threshold && !r.Selects(f) {
			outOfReach, least, matters = outOfReach+1, min(least, floor), matters || r.onlyByQ(f)
		}
	}
	if 2*outOfReach <= len(r.tested) && !matters {
		return ""
	}
	return fmt.Sprintf("the classes are too small for any shuffle to reach the threshold of selection, p = %.2g, "+
		"in %s of %s: their rows can be dealt in so few ways that p_permutation can't be under about %.2g. That they "+
		"are not selected says little. Use a moderated test, such as limma's, which pools the features' variances",
		threshold, table.Grouped(outOfReach), table.Plural(len(r.tested), "tested feature"), least)
}

func (r *Ranking) warnOfFewShuffles() string {
	limited := count(r.tested, func(f *Feature) bool { return f.Shuffles > 0 && !f.Done() && r.onlyByQ(f) })
	if limited == 0 || r.shuffling.most >= r.shuffling.needed {
		return ""
	}
	return fmt.Sprintf("%s shuffles may be too few to select %s; "+
		"without --permutations, they go on until there are enough",
		table.Grouped(r.shuffling.most), table.Plural(limited, "feature"))
}

func (r *Ranking) warnOfFewRows() string {
	sparse := count(r.tested, func(f *Feature) bool { return f.Fewest() <= pipeline.FewRows })
	if sparse == 0 {
		return ""
	}
	return fmt.Sprintf("a class has %d or fewer observed rows in %s. There p and q can be liberal",
		pipeline.FewRows, table.Plural(sparse, "tested feature"))
}

const (
	// strongSkew is half the skewness of the exponential law.
	strongSkew = 1
	// skewedDifference is the skewness of Δ from which the far tail of t is clearly too heavy on one side.
	skewedDifference = 0.1
)

// hasSkewedDifference reports whether the feature's skewness γ carries over to the difference Δ of its class means.
// With o_1 and o_2 values, Δ's skewness is γ·(1/o_1² − 1/o_2²)/(1/o_1 + 1/o_2)^1.5, so in equal classes it cancels.
func (f *Feature) hasSkewedDifference() bool {
	skewness := math.Abs(f.Skewness())
	one, two := 1/float64(f.Classes[0].Observed), 1/float64(f.Classes[1].Observed)
	return skewness > strongSkew && skewness*math.Abs(one*one-two*two)/math.Pow(one+two, 1.5) > skewedDifference
}

func (r *Ranking) warnOfSkew() string {
	var skewness, imbalance []float64
	positive := !r.Log2
	for _, f := range r.tested {
		if f.hasSkewedDifference() {
			skewness = append(skewness, math.Abs(f.Skewness()))
			imbalance = append(imbalance, float64(f.Observed()-f.Fewest())/float64(f.Fewest()))
		}
		positive = positive && (f.Low() > 0 || f.IsHelper)
	}
	if skewness == nil {
		return ""
	}
	text := fmt.Sprintf("skew meets unequal classes in %s of %s (median skewness %.1f, with %.1f observed rows in one "+
		"class for each in the other). There p and q are liberal", table.Grouped(len(skewness)),
		table.Plural(len(r.tested), "tested feature"), median(skewness), median(imbalance))
	if r.shuffling.done {
		text += ". The shuffles allow for that, unless the classes differ in spread too, or gaps depend on a helper"
	}
	if positive {
		text += ". --log2 may remove the skew"
	}
	return text
}

func median(values []float64) float64 {
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}
