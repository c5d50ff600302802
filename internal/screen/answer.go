package screen

import (
	"fmt"
	"strings"

	"example.com/imputesim/internal/features"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/pipeline"
	"example.com/imputesim/internal/screen/moments"
)

// This file has the sentences that the terminal and the page share.

// selection says how many features are selected, and by what.
func (r *Ranking) selection() string {
	selected := table.Plural(count(r.tested, r.Selects), "feature")
	if !r.shuffling.done {
		return fmt.Sprintf("At a false discovery rate of %v, q selects %s, which no shuffle has checked.", r.Level,
			selected)
	}
	return fmt.Sprintf("At a false discovery rate of %v, q_permutation selects %s. q, which trusts the t alone, "+
		"would have added %s.", r.Level, selected, table.Grouped(count(r.tested, r.onlyByQ)))
}

// comparison says what the plainer rules would have selected.
func (r *Ranking) comparison() string {
	byP := count(r.tested, func(f *Feature) bool { return f.P < r.Level })
	text := fmt.Sprintf("At level %v, p selects %s and q selects %s.",
		r.Level, table.Plural(byP, "feature"), table.Grouped(count(r.tested, r.selectsByQ)))
	if r.Helpers != nil {
		naiveOnly := count(r.tested, func(f *Feature) bool { return f.P >= r.Level && f.PNaive < r.Level })
		text += fmt.Sprintf(" The naive test would have selected %s that p does not.",
			table.Plural(naiveOnly, "feature"))
	}
	return text
}

// untested counts the features with no p, and those of them whose gaps are themselves a finding. It may be empty.
func (r *Ranking) untested() string {
	untested := r.Ranked[len(r.tested):]
	if len(untested) == 0 {
		return ""
	}
	text := fmt.Sprintf("Untested, for too few values or no variance: %s.", table.Plural(len(untested), "feature"))
	oneSided := count(untested, func(f *Feature) bool { return f.Fewest() == 0 && f.Observed() > 0 })
	if oneSided > 0 {
		differ := count(untested, func(f *Feature) bool { return f.Fewest() == 0 && f.PMissing < r.Level })
		text += fmt.Sprintf(" Of those, seen in one class only: %s (%s with p_missing under %v, before any "+
			"allowance for their number).", table.Grouped(oneSided), table.Grouped(differ), r.Level)
	}
	return text
}

// method says how the p-values were made.
func (r *Ranking) method() string {
	text := "With no --helper, nothing is imputed, and p is Welch's test on the observed rows."
	if r.Helpers != nil {
		text = fmt.Sprintf("p is two_phase's, with %s, where a feature has gaps and %d observed rows a class; "+
			"otherwise Welch's.", describeHelpers(r.Helpers), pipeline.LeastForTwoPhase(r.HelperWidth()))
	}
	switch {
	case r.shuffling.most > 0:
		most := 0
		for _, f := range r.tested {
			most = max(most, f.Shuffles)
		}
		text += fmt.Sprintf(" p_permutation is the larger of p and the p from up to %s shuffles of the rows, and "+
			"q_permutation is Benjamini and Hochberg's q on it.", table.Grouped(most))
	case r.shuffling.done && len(r.tested) > 0:
		text += fmt.Sprintf(" With over %s observed rows in each class no shuffle is needed, and p_permutation is p.",
			table.Grouped(pipeline.LargeClass))
	}
	return text + " Rows (samples) are taken to be independent: pairs, repeats and batches are not allowed for."
}

func describeHelpers(helpers []*features.Helper) string {
	var names []string
	for _, h := range helpers {
		name := input.Quote(h.Name)
		if h.Levels != nil {
			name += fmt.Sprintf(" (%s)", table.Plural(len(h.Levels), "level"))
		}
		names = append(names, name)
	}
	if len(names) == 1 {
		return "the helper " + names[0]
	}
	return "the helpers " + strings.Join(names, ", ")
}

// helperAdvice names the columns that could best serve as a helper. It is empty where none was looked for.
func (r *Ranking) helperAdvice() string {
	const (
		leastCorrelation = 0.3 // A helper then explains about a tenth of a feature's variance.
		mostNamed        = 3
	)
	best, sought := r.Suggestions(leastCorrelation)
	switch {
	case !sought:
		return ""
	case best == nil:
		return fmt.Sprintf("No helper to suggest: none of the first %d complete columns has a mean |r| of %v "+
			"with the features that have gaps.", moments.MostCandidates, leastCorrelation)
	}
	var parts []string
	for _, s := range best[:min(len(best), mostNamed)] {
		parts = append(parts, fmt.Sprintf("%s (%.2f)", input.Shorten(s.Name, 40), s.Correlation))
	}
	return "Complete columns that could serve as --helper, by mean |r| with the features that have gaps: " +
		strings.Join(parts, ", ") +
		". Choose on what you know of the subject, since picking on the same data biases the test."
}
