package front

import (
	"fmt"

	"example.com/imputesim/internal/render/page"
)

// corrections says what eqs. 16 and 27 do to the false-positive rate, with the paper's α and with the formula's.
func (s *Study) corrections(all record) page.Section {
	return page.Section{
		Title:      "How much the paper's corrections help",
		Paragraphs: []string{withAlphaOfOne(all), withAlphaByFormula(all)},
		Figures:    s.figure("missing-fraction", rateFigure),
		Code:       "imputesim tune sample-size" + s.Flags,
		Links:      links("missing-fraction", "imputations", "misspecified", "alpha-auto", "alpha-auto-limits"),
	}
}

func withAlphaOfOne(all record) string {
	seeing := func(statistic string) string {
		return all.in("imputations").of(statistic).where("imputation=by-class noise=false").quoted()
	}
	blind := func(statistic string) string {
		return all.in("imputations").of(statistic).where("imputation=pooled noise=true").quoted()
	}
	special := func(statistic string) string {
		return all.in("misspecified").of(statistic).where("missing=0.5").quoted()
	}
	return fmt.Sprintf("With %d rows per class and half missing, after by-class imputation without noise, "+
		"the false-positive rate is %s. Eq. 16 takes it to %s, and eq. 27 with α = 1 to %s. "+
		"After pooled imputation with noise, eq. 27 takes it from %s to %s. In the paper's special case, "+
		"a test that takes its SD from the observed rows has a rate of %s, and eq. 16 takes that to %s.",
		all.in("imputations")[0].Cell.Population.Classes[0].N,
		seeing("naive"), seeing("eq16"), seeing("eq27"),
		blind("naive"), blind("eq27"), special("naive_obs"), special("eq16"))
}

func withAlphaByFormula(all record) string {
	unequal := func(alpha string) string {
		return all.in("alpha-auto").of("eq27").where("imputation=class-term missing_1=0.6 alpha=" + alpha).quoted()
	}
	broken := func(where string) string { return all.in("alpha-auto-limits").of("eq27").where(where).quoted() }
	return fmt.Sprintf("The setting alpha: auto gives α by a formula, from a dataset's counts. After class-term "+
		"imputation in unequal classes with unequal gaps, its rate is %s, where α = N, the number of rows, gives %s. "+
		"Outside its assumptions its rate reaches %s when the helper differs between the classes, "+
		"%s with unequal variances, and %s with very few rows.",
		unequal("auto"), unequal("total"), broken("helper_shift=0.5"), broken("sigma_1=2"), broken("n_1=8"))
}
