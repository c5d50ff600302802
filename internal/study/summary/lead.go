package summary

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/list"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
)

// Lead is the paragraph that opens a printed result or a report. Where methods can be ranked by a merit, it says which
// hold their level, and which of those does best. Otherwise it names the worst liberal cell of a grid. It may be empty.
func (s *Summary) Lead() string { return s.lead(s.standings()) }

func (s *Summary) lead(standings []*standing) string {
	if s.Measures.Merit == nil {
		return s.worstOfGrid(standings)
	}
	var sentences []string
	for _, level := range s.Levels {
		atLevel := list.Where(standings, func(m *standing) bool { return m.level == level })
		sentences = append(sentences, s.ranking(atLevel, level)...)
	}
	return strings.Join(sentences, " ")
}

func isLiberal(m *standing) bool { return m.worst != nil }

// worstOfGrid names the most liberal row, if there is one and the scenario has several cells.
func (s *Summary) worstOfGrid(standings []*standing) string {
	if len(s.Cells) == 1 || len(standings) == 0 || !isLiberal(standings[0]) {
		return ""
	}
	worst, its := standings[0].worst, "Its"
	if worst.setting() != "" {
		its = "At " + worst.setting() + ", its"
	}
	return fmt.Sprintf("The most liberal method is %s. %s false-positive rate is %s, for a level of %v.",
		standings[0].method, its, rounded(worst.Judged.Value), worst.Level)
}

// ranking is the sentences on the pipelines at one level.
func (s *Summary) ranking(standings []*standing, level float64) (sentences []string) {
	if len(standings) == 0 {
		return nil
	}
	holds := func(m *standing) bool { return m.counts[measure.Controlled] == m.counts.Total() }
	holding, liberal := list.Where(standings, holds), list.Where(standings, isLiberal)
	suspect := list.Where(standings, func(m *standing) bool { return m.looksLiberal && !isLiberal(m) })
	unsettled := list.Where(standings, func(m *standing) bool { return !holds(m) && !m.looksLiberal })
	scope := "in this setting"
	elsewhere := func(m *standing) bool { return m.lowest.setting() != standings[0].lowest.setting() }
	switch {
	case overSettings(standings):
		scope = "in every setting run"
	case slices.ContainsFunc(standings, elsewhere): // The imputation goes together with another key.
		scope = "in settings that differ by pipeline"
	}
	goal := fmt.Sprintf("the false discovery rate at %v %s", level, scope)
	slices.SortStableFunc(holding, func(a, b *standing) int { // NaN sorts as the least.
		return cmp.Compare(b.meanMerit().Value, a.meanMerit().Value)
	})
	switch len(holding) {
	case 0:
		sentences = append(sentences, "No pipeline is shown to hold "+goal+".")
	case 1:
		sentences = append(sentences, "One pipeline holds "+goal+": "+holding[0].method+"."+findsMost(holding))
	default:
		sentences = append(sentences, "These pipelines hold "+goal+": "+listed(holding, nameOf)+"."+findsMost(holding))
	}
	if len(liberal) > 0 {
		sentences = append(sentences, "Liberal, with too many false discoveries: "+listed(liberal, withWorstRate)+".")
	}
	if len(suspect) > 0 {
		sentences = append(sentences, "Seemingly liberal, though the replicates are too few for a verdict: "+
			listed(suspect, withWorstRate)+".")
	}
	if len(unsettled) > 0 {
		sentences = append(sentences, "Neither shown to hold nor to fail, which more replicates may settle: "+
			listed(unsettled, nameOf)+".")
	}
	return sentences
}

// findsMost is a sentence on the first of the pipelines that hold, which finds the most. It names any that the run
// can't tell from it. That takes the pipelines' errors as independent, which is cautious, as they saw the same tables.
func findsMost(holding []*standing) string {
	best := holding[0].meanMerit()
	share := rounded(best.Value) + " of the real features"
	if len(holding[0].merits) > 1 {
		share += ", on average over the settings"
	}
	switch {
	case math.IsNaN(best.Value):
		return " No feature is real, so there is nothing to find. Nor does that try an imputer which fails by " +
			"learning the class from real features."
	case len(holding) == 1:
		return " It finds " + share + "."
	case best.Value == 0:
		return " None of them finds a real feature."
	}
	text := " Of those, " + holding[0].method + " finds the most: " + share + "."
	rivals := list.Where(holding[1:], func(m *standing) bool {
		its := m.meanMerit()
		return best.Value-its.Value <= measure.Z95*math.Hypot(best.MCSE, its.MCSE)
	})
	if len(rivals) > 0 {
		text += " That is not clearly more than with " + listed(rivals, nameOf) + "."
	}
	return text
}

func nameOf(m *standing) string { return m.method }

func withWorstRate(m *standing) string {
	if m.counts.Total() > 1 {
		return m.method + " (up to " + rounded(m.highest.Judged.Value) + ")"
	}
	return m.method + " (" + rounded(m.highest.Judged.Value) + ")"
}

// listed words the first few methods, each once, and counts the rest.
func listed(standings []*standing, word func(*standing) string) string {
	const mostNamed = 8
	var words []string
	for _, m := range standings {
		if !slices.Contains(words, word(m)) {
			words = append(words, word(m))
		}
	}
	if len(words) > mostNamed+1 {
		words = append(words[:mostNamed], table.Grouped(len(words)-mostNamed)+" more")
	}
	return table.List(words)
}

// rounded gives a share to two significant digits, or three where two would make it look like all.
func rounded(share float64) string {
	if share == 0 || share > 0.99 {
		return table.Brief(share)
	}
	return fmt.Sprintf("%#.2g", share)
}
