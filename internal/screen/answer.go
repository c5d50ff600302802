package screen

import (
	"fmt"
	"slices"
	"strings"

	"example.com/imputesim/internal/features"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/list"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/pipeline"
)

// This file has the sentences that the terminal and the page share.

// mostNamed is how many features a sentence names.
const mostNamed = 5

// listed names the first of some features, and counts the rest.
func listed(features []*Feature, name func(*Feature) string) string {
	var names []string
	for _, f := range features[:min(len(features), mostNamed)] {
		names = append(names, input.Shorten(name(f), 40))
	}
	if rest := len(features) - len(names); rest > 0 {
		names = append(names, table.Grouped(rest)+" more")
	}
	return table.List(names)
}

func (f *Feature) name() string { return f.Name }

// alias is a feature's text in the first of the columns that --keep carries along, such as a gene's name, or "".
func (f *Feature) alias() string {
	if len(f.Kept) == 0 {
		return ""
	}
	return f.Kept[0]
}

// label is a feature's name, with its alias.
func (f *Feature) label() string {
	if f.alias() == "" {
		return f.Name
	}
	return f.Name + " (" + f.alias() + ")"
}

// selection says how many features are selected, and by what.
func (r *Ranking) selection() string {
	selected := table.Plural(count(r.tested, r.Selects), "feature")
	switch {
	case r.pipeline != nil:
		return fmt.Sprintf("At a false discovery rate of %v, q selects %s.", r.Level, selected)
	case !r.shuffling.done:
		return fmt.Sprintf("At a false discovery rate of %v, q selects %s, which no shuffle has checked.", r.Level,
			selected)
	}
	return fmt.Sprintf("At a false discovery rate of %v, q_permutation selects %s. q, which trusts the t alone, "+
		"would have added %s.", r.Level, selected, table.Grouped(count(r.tested, r.onlyByQ)))
}

// directions says how many of the selected features rose and fell, and which. It is empty if none is selected.
func (r *Ranking) directions() string {
	rose := list.Where(r.tested, func(f *Feature) bool { return r.Selects(f) && f.shift() > 0 })
	fell := list.Where(r.tested, func(f *Feature) bool { return r.Selects(f) && !(f.shift() > 0) })
	if rose == nil && fell == nil {
		return ""
	}
	part := func(features []*Feature, direction string) string {
		switch len(features) {
		case 0:
			return "none is " + direction
		case 1:
			return "1 is " + direction + ": " + listed(features, (*Feature).label)
		}
		return table.Grouped(len(features)) + " are " + direction + ": " + listed(features, (*Feature).label)
	}
	return fmt.Sprintf("In %s, compared with %s, %s; and %s.",
		input.Quote(r.Labels[0]), input.Quote(r.Labels[1]), part(rose, "higher"), part(fell, "lower"))
}

// untested counts the features with no p. It may be empty.
func (r *Ranking) untested() string {
	if len(r.tested) == len(r.Ranked) {
		return ""
	}
	return fmt.Sprintf("Untested, for too few values or no variance: %s.",
		table.Plural(len(r.Ranked)-len(r.tested), "feature"))
}

// method says how the p-values were made.
func (r *Ranking) method() string {
	var text string
	switch p := r.pipeline; {
	case p != nil && p.imputes():
		filling := "The gaps are filled by the imputer " + p.Imputer.Name
		if r.unfilled > 0 {
			filling = "The imputer " + p.Imputer.Name + " left " + table.Plural(r.unfilled, "gap") + " unfilled"
		}
		text = fmt.Sprintf("%s, and p is from the test %s: %s. Imputed values can make any test liberal; "+
			"imputesim compare measures by how much.", filling, p.Test.Name, p.Test.Summary)
	case p != nil:
		text = fmt.Sprintf("p is from the test %s, on the observed values: %s.", p.Test.Name, p.Test.Summary)
	case r.Helpers != nil:
		text = fmt.Sprintf("p is two_phase's, with %s, where a feature has gaps and %d observed rows a class; "+
			"otherwise Welch's.", describeHelpers(r.Helpers), pipeline.LeastForTwoPhase(r.HelperWidth()))
	default:
		text = "With no --helper, nothing is imputed, and p is Welch's test on the observed rows."
	}
	return text + r.shuffles() +
		" Rows (samples) are taken to be independent: pairs, repeats and batches are not allowed for."
}

// shuffles says how p_permutation was made, after a space. It is empty where there is none.
func (r *Ranking) shuffles() string {
	if !r.shuffling.done || len(r.tested) == 0 {
		return ""
	}
	if !slices.ContainsFunc(r.tested, func(f *Feature) bool { return !f.Large }) {
		return fmt.Sprintf(" With over %s observed rows in each class no shuffle is needed, and p_permutation is p.",
			table.Grouped(pipeline.LargeClass))
	}
	most, exact := 0, count(r.tested, func(f *Feature) bool { return f.Exact })
	for _, f := range r.tested {
		if !f.Exact {
			most = max(most, f.Shuffles)
		}
	}
	const everyDeal = "every way of dealing the rows into the classes"
	source := fmt.Sprintf("the p from up to %s shuffles of the rows", table.Grouped(most))
	switch {
	case most == 0:
		source = "the exact p from " + everyDeal
	case exact > 0:
		source += fmt.Sprintf(" (or, for %s, from %s)", table.Plural(exact, "feature"), everyDeal)
	}
	return " p_permutation is the larger of p and " + source +
		", and q_permutation is Benjamini and Hochberg's q on it."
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
