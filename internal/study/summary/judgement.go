package summary

import (
	"slices"
	"strings"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
)

// What a reader is told in place of "power".
const (
	LevelNotHeld measure.Verdict = "level not held"
	LevelUnknown measure.Verdict = "level unknown"
)

// Judgement is the verdict as a reader is told it. Where μ₁ ≠ μ₂, summary.csv says "power" of every rate,
// but a reader is told that only of a test that holds its level.
func (r *Row) Judgement() measure.Verdict {
	if r.Verdict != measure.Power {
		return r.Verdict
	}
	return [...]measure.Verdict{Unknown: LevelUnknown, Holds: measure.Power, Fails: LevelNotHeld}[r.HoldsLevel]
}

// Meanings explains, in a clause, each judgement of a rate where μ₁ ≠ μ₂.
var Meanings = map[measure.Verdict]string{
	measure.Power: "the test holds its level in the matching cell with μ₁ = μ₂",
	LevelNotHeld:  "the test is liberal in the matching cell with μ₁ = μ₂, so its rate is not power",
	LevelUnknown:  "no cell with μ₁ = μ₂ settles whether the test holds its level, so its rate may not be power",
}

var judgements = append(slices.Clone(measure.Verdicts), LevelNotHeld, LevelUnknown)

// Legend explains those judgements of rates where μ₁ ≠ μ₂ that are shown, if any are.
func Legend(shown func(measure.Verdict) bool) string {
	var sentences []string
	for _, judgement := range judgements {
		if Meanings[judgement] != "" && shown(judgement) {
			sentences = append(sentences, "“"+string(judgement)+"” means that "+Meanings[judgement]+".")
		}
	}
	if len(sentences) == 0 {
		return ""
	}
	return "Where μ₁ ≠ μ₂, " + strings.Join(sentences, " ")
}

// Verdicts counts the rows with each judgement, in words.
func (s *Summary) Verdicts() string { return countsText(s.judgements()) }

func (s *Summary) judgements() map[measure.Verdict]int {
	counts := map[measure.Verdict]int{}
	for row := range s.Rows() {
		counts[row.Judgement()]++
	}
	return counts
}

func countsText(counts map[measure.Verdict]int) string {
	var parts []string
	for _, judgement := range judgements {
		if counts[judgement] > 0 {
			parts = append(parts, table.Grouped(counts[judgement])+" "+string(judgement))
		}
	}
	return strings.Join(parts, ", ")
}
