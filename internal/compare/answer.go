package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/render/view"
)

// This file says which pipeline to use, and which to avoid.

// condition words a reading so that it can follow "if".
func (r Reading) condition() string {
	return map[Reading]string{Random: "gaps are random", Low: "gaps are lost low values"}[r]
}

// answer leads with the pipeline to use.
func (c *Comparison) answer() []string {
	readings := c.readings()
	first := c.choose(c.Entrants, c.scopeOf(readings[0]))
	if len(readings) == 1 {
		return []string{c.recommend(first, readings[0])}
	}
	second, overall := c.choose(c.Entrants, c.scopeOf(readings[1])), c.choose(c.Entrants, c.everywhere())
	if first == second {
		return []string{c.recommend(first, readings...)}
	}
	lead := "No pipeline passes both if gaps are random and if they are lost low values, so you must decide which."
	if overall.passes {
		lead = fmt.Sprintf("If you can't tell why values are missing, use %s, which passes whether gaps are random or "+
			"lost low values, and found %s of the differences planted in copies of your table.",
			overall.described(), c.everywhere().span((*result).sensitivity, overall.Entrant))
	}
	return []string{lead, c.recommend(first, readings[0]), c.recommend(second, readings[1])}
}

// described is the pipeline's name in a sentence.
func (e *Entrant) described() string {
	if e.imputes() {
		return e.String()
	}
	return "the " + e.Statistic + " test with no imputation"
}

// recommend words a choice, with the readings under which it was made and how the pipeline fared there.
func (c *Comparison) recommend(chosen choice, readings ...Reading) string {
	var when string
	switch {
	case len(readings) > 1:
		when = fmt.Sprintf("Whether %s or lost low values", Random.condition())
	case readings[0] == complete:
		when = "On this table, which has no gaps"
	default:
		when = "If " + readings[0].condition()
	}
	s := c.scopeOf(readings...)
	if !chosen.passes {
		return fmt.Sprintf("%s, no pipeline passes. The least liberal is %s: %s of its discoveries were false.",
			when, chosen.described(), s.falseShare(chosen.Entrant))
	}
	return view.Sentences(when+", use "+chosen.described()+".", c.fared(chosen.Entrant, s), c.tie(chosen.Entrant, s))
}

// tie says why a pipeline was chosen over one that found more. It is empty if there is none.
func (c *Comparison) tie(chosen *Entrant, s scope) string {
	found := func(e *Entrant) string { return table.Percent(s.leastSensitive(e).sensitivity()) }
	best := c.passing(c.Entrants, s)[0]
	if found(best) == found(chosen) || s.clearlyLeads(best, chosen) {
		return ""
	}
	return fmt.Sprintf("It is simpler than %s, which found %s: a lead that is within chance.",
		best.described(), found(best))
}

// fared says how an entrant that is not liberal did. It says "held" only of one that is shown to.
func (c *Comparison) fared(e *Entrant, s scope) string {
	level := fmt.Sprintf("the level of %.3g%%", 100*c.Level)
	standing := "It was not shown to fail, nor to hold " + level + "; more --replicates may tell."
	if s.verdict(e) == measure.Controlled {
		standing = "It held " + level + " on those copies."
	}
	return fmt.Sprintf("On copies of your table, %s of its discoveries were false, and it found %s of the planted "+
		"differences. %s", s.falseShare(e), s.span((*result).sensitivity, e), standing)
}

func (s scope) falseShare(entrants ...*Entrant) string { return s.span((*result).fdr, entrants...) }

// span words the range of a share over some entrants and the scope's conditions, as in "3.1% to 4.0%".
func (s scope) span(share func(*result) float64, entrants ...*Entrant) string {
	var shares []float64
	for _, e := range entrants {
		for _, r := range s.results(e) {
			shares = append(shares, share(r))
		}
	}
	ends := []string{table.Percent(slices.Min(shares)), table.Percent(slices.Max(shares))}
	return strings.Join(slices.Compact(ends), " to ")
}

// failing lists the readings under which an entrant is liberal.
func (c *Comparison) failing(e *Entrant) []Reading {
	return slices.DeleteFunc(c.readings(), func(r Reading) bool { return c.scopeOf(r).verdict(e) != measure.Liberal })
}

// avoid names the liberal pipelines: first those that are so under every reading, and then under one alone.
func (c *Comparison) avoid() string {
	var sentences []string
	if names := c.liberalUnder(c.readings()...); names != "" {
		sentences = append(sentences, "Avoid "+names+".")
	}
	for _, reading := range c.readings() {
		if names := c.liberalUnder(reading); names != "" && len(c.readings()) > 1 {
			sentences = append(sentences, "If "+reading.condition()+", avoid "+names+".")
		}
	}
	return cmp.Or(view.Sentences(sentences...), "No pipeline was shown to make too many false discoveries.")
}

// liberalUnder lists the pipelines that are liberal under just these readings, the worst first.
// An imputer that is so with every test is named alone, with the range of its rates over them.
func (c *Comparison) liberalUnder(readings ...Reading) string {
	s := c.scopeOf(readings...)
	differs := func(e *Entrant) bool { return !slices.Equal(c.failing(e), readings) }
	liberal := slices.DeleteFunc(slices.Clone(c.Entrants), differs)
	slices.SortStableFunc(liberal, func(a, b *Entrant) int { return s.byFDR(b, a) })
	var names, clauses []string
	for _, e := range liberal {
		name, named := e.described(), []*Entrant{e}
		if e.imputes() && !slices.ContainsFunc(c.sharingImputer(e), differs) {
			name, named = e.imputer(), c.sharingImputer(e)
		}
		if !slices.Contains(names, name) {
			names = append(names, name)
			clauses = append(clauses, fmt.Sprintf("%s (%s false)", name, s.falseShare(named...)))
		}
	}
	return table.List(clauses)
}

// commandFared says how the user's command did, with the test that suits it best.
func (c *Comparison) commandFared() string {
	own := slices.DeleteFunc(slices.Clone(c.Entrants), func(e *Entrant) bool { return !e.isCommand() })
	if len(own) == 0 {
		return ""
	}
	s := c.everywhere()
	chosen, name := c.choose(own, s), "Your command"
	if chosen.String() != chosen.imputer() {
		name += ", followed by the " + chosen.Statistic + " test,"
	}
	switch {
	case s.verdict(chosen.Entrant) == measure.Liberal:
		return fmt.Sprintf("%s is liberal: %s of its discoveries were false.", name, s.falseShare(chosen.Entrant))
	case !chosen.passes:
		return fmt.Sprintf("%s did not pass: %s of its discoveries were false. More --replicates may tell if it is "+
			"liberal.", name, s.falseShare(chosen.Entrant))
	case s.verdict(chosen.Entrant) != measure.Controlled:
		return view.Sentences(name+" is inconclusive.", c.fared(chosen.Entrant, s))
	}
	return view.Sentences(name+" passed.", c.fared(chosen.Entrant, s))
}
