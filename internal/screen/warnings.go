package screen

import (
	"fmt"
	"math"
	"slices"

	"example.com/imputesim/internal/features"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/list"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/numeric/column"
	"example.com/imputesim/internal/pipeline"
)

// Warnings are what a user must know before trusting the ranking. Those on how the file was read come first.
func (r *Ranking) Warnings() []string {
	warnings := slices.Concat(r.Table.Warnings, r.warnOfHelpers(), []string{
		r.warnOfImputer(), r.warnOfSpread(),
		r.warnOfNoShuffle(), r.warnOfSmallClasses(), r.warnOfFewShuffles(), r.warnOfFewRows(), r.warnOfSkew(),
	})
	return slices.DeleteFunc(warnings, func(w string) bool { return w == "" })
}

// ofTested counts and names some of the tested features.
func (r *Ranking) ofTested(features []*Feature) string {
	if len(features) == len(r.tested) {
		return "every tested feature"
	}
	return fmt.Sprintf("%s of %s (%s)",
		table.Grouped(len(features)), table.Plural(len(r.tested), "tested feature"), listed(features, (*Feature).name))
}

func (r *Ranking) warnOfHelpers() (warnings []string) {
	for i, h := range r.Helpers {
		if r.goesWithClass(i) {
			warnings = append(warnings, fmt.Sprintf("the helper %s differs between the classes. A helper only stands "+
				"in for gaps, and adjusts for nothing: a feature that depends on it can be selected for that reason "+
				"alone. To adjust for a batch or a covariate, fit a model that has it", input.Quote(h.Name)))
		}
	}
	return warnings
}

func (r *Ranking) warnOfImputer() string {
	p := r.pipeline
	switch {
	case p == nil || p.Imputer.Name == pipeline.None.Name:
		return ""
	case !p.imputes():
		return fmt.Sprintf("the test %s reads the observed values alone, so --impute %s changes nothing",
			p.Test.Name, p.Imputer.Name)
	case !slices.ContainsFunc(r.tested, (*Feature).HasGaps):
		return ""
	case p.Imputer.Table.SeesClass:
		return fmt.Sprintf("the imputer %s sees the class, so it writes each feature's chance difference into its "+
			"gaps, and a test then takes those for new evidence. %s", p.Imputer.Name, adviceToCompare)
	case p.Imputer.Table.LearnsFromOthers:
		return fmt.Sprintf("the imputer %s may fill a feature from other features, and so pass their real "+
			"differences on to features that have none. %s", p.Imputer.Name, adviceToCompare)
	}
	return ""
}

func (r *Ranking) warnOfSpread() string {
	if r.pipeline == nil || !r.pipeline.Test.Table.AssumesEqualSpread {
		return ""
	}
	smaller, sdRatio, matters := r.smallerClassSpread()
	if !matters {
		return ""
	}
	return fmt.Sprintf("the smaller class, %s, is the more variable, with about %.1f times the other's SD in a "+
		"typical feature. The test %s assumes equal spread, and is then liberal; welch_permutation does not assume "+
		"it. %s", input.Quote(r.Labels[smaller]), sdRatio, r.pipeline.Test.Name, adviceToCompare)
}

const adviceToCompare = "To measure how many of this pipeline's discoveries are false on such a table, run " +
	"imputesim compare on it"

func (r *Ranking) warnOfNoShuffle() string {
	switch {
	case r.shuffling.done || r.pipeline != nil:
		return ""
	case r.shuffling.asked:
		return fmt.Sprintf("the table is too large to hold for shuffles (the limit is %d million values, or fewer "+
			"with many helpers or millions of rows), so p_permutation and q_permutation are left out, and features "+
			"are selected by q, which skew makes liberal. To get them, screen the features in parts, and adjust "+
			"p_permutation over all the parts", features.MostHeld/1_000_000)
	}
	return "with --permutations 0, p_permutation and q_permutation are left out, and features are selected by q"
}

// outOfReach lists the features that no shuffle could have selected, if they are most, or q selects one of them.
func (r *Ranking) outOfReach() []*Feature {
	if !r.selectsByShuffles() {
		return nil
	}
	threshold := r.threshold()
	features := list.Where(r.tested, func(f *Feature) bool { return f.leastP() > threshold && !r.Selects(f) })
	if 2*len(features) <= len(r.tested) && !slices.ContainsFunc(features, r.onlyByQ) {
		return nil
	}
	return features
}

func (r *Ranking) warnOfSmallClasses() string {
	features, least := r.outOfReach(), 1.0
	if features == nil {
		return ""
	}
	for _, f := range features {
		least = min(least, f.leastP())
	}
	text := fmt.Sprintf("the classes are too small for any shuffle to reach the threshold of selection, p = %.2g, "+
		"in %s: their rows can be dealt in so few ways that p_permutation can't be under about %.2g. That they are "+
		"not selected says little. ", r.threshold(), r.ofTested(features), least)
	moderated := "--test moderated"
	if r.Helpers != nil {
		moderated += " in place of --helper"
	}
	moderated += ", which is limma's test, and pools the features' variances"
	switch {
	case r.byModerated == nil:
		return text + "Use " + moderated
	case *r.byModerated == 0:
		return text + "There is no such limit to " + moderated + ", but it would select no feature here"
	}
	return text + "Use " + moderated + ". It would select " + table.Plural(*r.byModerated, "feature")
}

func (r *Ranking) warnOfFewShuffles() string {
	limited := list.Where(r.tested, func(f *Feature) bool { return f.Shuffles > 0 && !f.Done() && r.onlyByQ(f) })
	if limited == nil || r.shuffling.most >= r.shuffling.needed {
		return ""
	}
	return fmt.Sprintf("%s shuffles may be too few to select %s; without --permutations, they go on until there are "+
		"enough", table.Grouped(r.shuffling.most), r.ofTested(limited))
}

func (r *Ranking) warnOfFewRows() string {
	sparse := list.Where(r.tested, func(f *Feature) bool { return slices.Contains(f.Notes, fewRowsNote) })
	if sparse == nil {
		return ""
	}
	return fmt.Sprintf("a class has %d or fewer observed rows in %s. There p and q can be liberal",
		pipeline.FewRows, r.ofTested(sparse))
}

// strongSkew is half the skewness of the exponential law.
const strongSkew = 1

// hasSkewedDifference reports whether the feature has a strong skewness γ, which carries over to the difference Δ of
// its class means. With o_1 and o_2 values, Δ's skewness is γ·(1/o_1² − 1/o_2²)/(1/o_1 + 1/o_2)^1.5, so in equal
// classes it cancels. A γ within 3 of its standard errors, √(6/(o_1 + o_2)), may be a normal feature's.
func (f *Feature) hasSkewedDifference() bool {
	const tooSkewed = 0.1 // The skewness of Δ from which the far tail of t is clearly too heavy on one side.
	skewness := math.Abs(f.Skewness())
	one, two := 1/float64(f.Classes[0].Observed), 1/float64(f.Classes[1].Observed)
	return skewness > max(strongSkew, 3*math.Sqrt(6/float64(f.Observed()))) &&
		skewness*math.Abs(one*one-two*two)/math.Pow(one+two, 1.5) > tooSkewed
}

func (r *Ranking) warnOfSkew() string {
	skewed := list.Where(r.tested, (*Feature).hasSkewedDifference)
	if skewed == nil || 20*len(skewed) < len(r.tested) { // A few among many look skewed by chance.
		return ""
	}
	skewness := median(skewed, func(f *Feature) float64 { return math.Abs(f.Skewness()) })
	imbalance := median(skewed, func(f *Feature) float64 { return float64(f.Observed())/float64(f.Fewest()) - 1 })
	text := fmt.Sprintf("skew meets unequal classes in %s. Their median skewness is %.1f, with %.1f observed rows in "+
		"one class for each in the other. There a t-test can be liberal", r.ofTested(skewed), skewness, imbalance)
	if r.selectsByShuffles() {
		text += ". The shuffles allow for that, unless the classes differ in spread too, or gaps depend on a helper"
	}
	if !r.Log2 && !slices.ContainsFunc(r.tested, func(f *Feature) bool { return f.Low() <= 0 && !f.IsHelper }) {
		text += ". --log2 may remove the skew"
	}
	return text
}

func median(features []*Feature, value func(*Feature) float64) float64 {
	values := make([]float64, len(features))
	for i, f := range features {
		values[i] = value(f)
	}
	slices.Sort(values)
	return column.Median(values)
}
