package compare

import (
	"cmp"
	"slices"

	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/pipeline"
)

// readings are those that were tried.
func (c *Comparison) readings() (tried []Reading) {
	for _, condition := range c.conditions {
		if !condition.unequal {
			tried = append(tried, condition.reading)
		}
	}
	return tried
}

func (r *result) fdr() float64 { return r.Judged.Value }

func (r *result) sensitivity() float64 { return r.Of(measure.Sensitivity).Value }

// standing is an entrant, judged at its worst over the conditions of some readings.
type standing struct {
	*Entrant
	readings []Reading
	under    []*result // Its results under those conditions.
	// verdict is liberal if the entrant is so under any condition, and controlled only if it is so under all.
	verdict measure.Verdict
	// passes says that it may be recommended. An imputer has to earn its place, so its false discovery rate must be at
	// most 1.1 × level. A test of the observed values has theory behind it, and passes unless its whole interval is
	// above that.
	passes bool
}

func (c *Comparison) judge(e *Entrant, readings ...Reading) standing {
	_, most := measure.BradleyBand(c.Level)
	s := standing{Entrant: e, readings: readings, verdict: measure.Controlled, passes: true}
	for i, condition := range c.conditions {
		if !slices.Contains(readings, condition.reading) {
			continue
		}
		r := &e.results[i]
		s.under = append(s.under, r)
		if r.Verdict == measure.Liberal {
			s.verdict = measure.Liberal
		} else if r.Verdict != measure.Controlled && s.verdict != measure.Liberal {
			s.verdict = measure.Inconclusive
		}
		if r.Judged.Low > most || e.imputes() && r.fdr() > most {
			s.passes = false
		}
	}
	return s
}

func (s standing) highestFDR() float64 {
	return slices.MaxFunc(s.under, func(a, b *result) int { return cmp.Compare(a.fdr(), b.fdr()) }).fdr()
}

// weakest is the result with the fewest planted differences found.
func (s standing) weakest() *result {
	return slices.MinFunc(s.under, func(a, b *result) int { return cmp.Compare(a.sensitivity(), b.sensitivity()) })
}

// clearlyLeads reports whether the least sensitivity is above another's by more than two Monte Carlo SEs.
func (s standing) clearlyLeads(other standing) bool {
	lead := measure.Paired(s.weakest().sensitivities, other.weakest().sensitivities)
	return lead.Value > 2*lead.MCSE
}

// rank puts first the entrants that pass, the most sensitive at its weakest leading. The rest follow, from the
// least liberal.
func (c *Comparison) rank(entrants []*Entrant, readings ...Reading) []standing {
	var passing, failing []standing
	for _, e := range entrants {
		if s := c.judge(e, readings...); s.passes {
			passing = append(passing, s)
		} else {
			failing = append(failing, s)
		}
	}
	slices.SortStableFunc(passing, func(a, b standing) int {
		return cmp.Compare(b.weakest().sensitivity(), a.weakest().sensitivity())
	})
	slices.SortStableFunc(failing, func(a, b standing) int { return cmp.Compare(a.highestFDR(), b.highestFDR()) })
	return append(passing, failing...)
}

// choose picks the entrant that ranks first, which is the least liberal if none passes. Where it doesn't clearly lead
// others that pass, chance may have decided, so it takes the simplest of them.
func (c *Comparison) choose(entrants []*Entrant, readings ...Reading) standing {
	ranked := c.rank(entrants, readings...)
	best, chosen := ranked[0], ranked[0]
	for _, s := range ranked {
		if s.passes && !best.clearlyLeads(s) && s.complexity() < chosen.complexity() {
			chosen = s
		}
	}
	return chosen
}

// complexity ranks pipelines that tie. Having no imputer counts for most, and then having the moderated test.
func (e *Entrant) complexity() (rank int) {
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
	if chosen := c.choose(c.Entrants, reading); chosen.passes {
		return chosen.Entrant
	}
	return nil
}

// advise chooses among some entrants under each reading. Where the readings agree, it gives one choice for them all.
func (c *Comparison) advise(entrants []*Entrant) []standing {
	readings := c.readings()
	first, last := c.choose(entrants, readings[0]), c.choose(entrants, readings[len(readings)-1])
	if first.Entrant == last.Entrant && first.passes == last.passes {
		return []standing{c.judge(first.Entrant, readings...)}
	}
	return []standing{first, last}
}
