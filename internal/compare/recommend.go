package compare

import (
	"cmp"
	"slices"

	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/pipeline"
)

// scope is some of the conditions, by their indices, over which an entrant is judged at its worst.
type scope []int

// scopeOf is the conditions of some readings.
func (c *Comparison) scopeOf(readings ...Reading) (s scope) {
	for i, condition := range c.conditions {
		if slices.Contains(readings, condition.reading) {
			s = append(s, i)
		}
	}
	return s
}

// readings are those that were tried.
func (c *Comparison) readings() (tried []Reading) {
	for _, condition := range c.conditions {
		if !condition.unequal {
			tried = append(tried, condition.reading)
		}
	}
	return tried
}

func (c *Comparison) everywhere() scope { return c.scopeOf(c.readings()...) }

func (s scope) results(e *Entrant) (results []*result) {
	for _, condition := range s {
		results = append(results, &e.results[condition])
	}
	return results
}

func (r *result) fdr() float64 { return r.Judged.Value }

func (r *result) sensitivity() float64 { return r.Of(measure.Sensitivity).Value }

// highestFDR is the entrant's result with the most false discoveries.
func (s scope) highestFDR(e *Entrant) *result {
	return slices.MaxFunc(s.results(e), func(a, b *result) int { return cmp.Compare(a.fdr(), b.fdr()) })
}

// leastSensitive is the entrant's result with the fewest planted differences found.
func (s scope) leastSensitive(e *Entrant) *result {
	return slices.MinFunc(s.results(e), func(a, b *result) int { return cmp.Compare(a.sensitivity(), b.sensitivity()) })
}

// verdict is liberal if the entrant is so under any condition, and controlled only if it is so under all.
func (s scope) verdict(e *Entrant) measure.Verdict {
	verdict := measure.Controlled
	for _, r := range s.results(e) {
		switch r.Verdict {
		case measure.Liberal:
			return measure.Liberal
		case measure.Controlled:
		default:
			verdict = measure.Inconclusive
		}
	}
	return verdict
}

// passes reports whether an entrant may be recommended. An imputer has to earn its place, so its false discovery rate
// must be at most 1.1 × level. A test of the observed values has theory behind it, and passes unless its whole
// interval is above that.
func (c *Comparison) passes(e *Entrant, s scope) bool {
	_, most := measure.BradleyBand(c.Level)
	return !slices.ContainsFunc(s.results(e), func(r *result) bool {
		return r.Judged.Low > most || e.imputes() && r.fdr() > most
	})
}

// choice is the advice for a scope.
type choice struct {
	*Entrant
	passes bool // If not, no entrant does, and this is the least liberal.
}

// passing lists those of the entrants that pass, the most sensitive first.
func (c *Comparison) passing(entrants []*Entrant, s scope) []*Entrant {
	passing := slices.DeleteFunc(slices.Clone(entrants), func(e *Entrant) bool { return !c.passes(e, s) })
	slices.SortStableFunc(passing, s.bySensitivity)
	return passing
}

// clearlyLeads reports whether a's least sensitivity is above b's by more than two Monte Carlo SEs.
func (s scope) clearlyLeads(a, b *Entrant) bool {
	lead := measure.Paired(s.leastSensitive(a).sensitivities, s.leastSensitive(b).sensitivities)
	return lead.Value > 2*lead.MCSE
}

// choose picks, of the entrants that pass, the one whose least sensitivity is best. Where that one doesn't clearly
// lead others, chance may have decided, so it takes the simplest of them.
func (c *Comparison) choose(entrants []*Entrant, s scope) choice {
	passing := c.passing(entrants, s)
	if len(passing) == 0 {
		return choice{slices.MinFunc(entrants, s.byFDR), false}
	}
	best := passing[0]
	tied := slices.DeleteFunc(passing, func(e *Entrant) bool { return s.clearlyLeads(best, e) })
	return choice{slices.MinFunc(tied, func(a, b *Entrant) int { return complexity(a) - complexity(b) }), true}
}

// bySensitivity puts first the entrant whose least sensitivity is greater.
func (s scope) bySensitivity(a, b *Entrant) int {
	return cmp.Compare(s.leastSensitive(b).sensitivity(), s.leastSensitive(a).sensitivity())
}

// byFDR puts first the entrant whose highest false discovery rate is lower.
func (s scope) byFDR(a, b *Entrant) int {
	return cmp.Compare(s.highestFDR(a).fdr(), s.highestFDR(b).fdr())
}

// complexity ranks pipelines that tie. Having no imputer counts for most, and then having the moderated test.
func complexity(e *Entrant) (rank int) {
	if e.imputes() {
		rank += 2
	}
	if e.Statistic != pipeline.Moderated.Name {
		rank++
	}
	return rank
}

// winner is the recommended entrant under a reading, or nil if none passes.
func (c *Comparison) winner(reading Reading) *Entrant {
	if chosen := c.choose(c.Entrants, c.scopeOf(reading)); chosen.passes {
		return chosen.Entrant
	}
	return nil
}

// advice is a pipeline for screen to run.
type advice struct {
	choice
	// when words the readings that it is for, or is empty for all. It goes in a shell comment, so it has no apostrophe:
	// zsh would take a pasted one for a quote.
	when string
}

// advice gives the best built-in pipeline, or one for each reading where they disagree. If a third is then the best
// for a user who can't tell the reading, that comes first.
func (c *Comparison) advice() (all []advice) {
	builtIn := slices.DeleteFunc(slices.Clone(c.Entrants), (*Entrant).isCommand)
	for _, reading := range c.readings() {
		all = append(all, advice{c.choose(builtIn, c.scopeOf(reading)), reading.condition()})
	}
	if all[0].choice == all[len(all)-1].choice {
		return []advice{{choice: all[0].choice}}
	}
	overall := c.choose(builtIn, c.everywhere())
	switch same := slices.IndexFunc(all, func(a advice) bool { return a.choice == overall }); {
	case !overall.passes:
	case same < 0:
		all = slices.Insert(all, 0, advice{overall, "you cannot tell"})
	default:
		all[same].when += ", or you cannot tell"
	}
	return all
}
