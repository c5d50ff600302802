package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/list"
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
	advised := c.advise(c.Entrants)
	if len(advised) == 1 {
		return []string{c.recommend(advised[0])}
	}
	lead := "No pipeline passes both if gaps are random and if they are lost low values, so you must decide which."
	if overall := c.choose(c.Entrants, c.readings()...); overall.passes {
		lead = fmt.Sprintf("If you can't tell why values are missing, use %s, which passes whether gaps are random or "+
			"lost low values, and found %s of the differences planted in copies of your table.",
			overall.described(), overall.foundShare())
	}
	return []string{lead, c.recommend(advised[0]), c.recommend(advised[1])}
}

// described is the pipeline's name in a sentence.
func (e *Entrant) described() string {
	if e.imputes() {
		return e.String()
	}
	return "the " + e.Statistic + " test with no imputation"
}

// recommend words a choice, with the readings under which it was made and how the pipeline fared there.
func (c *Comparison) recommend(chosen standing) string {
	var when string
	switch {
	case len(chosen.readings) > 1:
		when = "Whether gaps are random or lost low values"
	case chosen.readings[0] == complete:
		when = "On this table, which has no gaps"
	default:
		when = "If " + chosen.readings[0].condition()
	}
	if !chosen.passes {
		return fmt.Sprintf("%s, no pipeline passes. The least liberal is %s: %s of its discoveries were false.",
			when, chosen.described(), chosen.falseShare())
	}
	return view.Sentences(when+", use "+chosen.described()+".", c.fared(chosen), c.tie(chosen))
}

// tie says why a pipeline was chosen over one that found more. It is empty if there is none.
func (c *Comparison) tie(chosen standing) string {
	best := c.rank(c.Entrants, chosen.readings...)[0]
	if best.leastFound() == chosen.leastFound() || best.clearlyLeads(chosen) {
		return ""
	}
	return fmt.Sprintf("It is simpler than %s, which found %s: a lead that is within chance.",
		best.described(), best.leastFound())
}

// fared says how an entrant that is not liberal did. It says "held" only of one that is shown to.
func (c *Comparison) fared(s standing) string {
	level := fmt.Sprintf("the level of %.3g%%", 100*c.Level)
	verdict := "It was not shown to fail, nor to hold " + level + "; more --replicates may tell."
	if s.verdict == measure.Controlled {
		verdict = "It held " + level + " on those copies."
	}
	return fmt.Sprintf("On copies of your table, %s of its discoveries were false, and it found %s of the planted "+
		"differences. %s", s.falseShare(), s.foundShare(), verdict)
}

func (s standing) leastFound() string { return table.Percent(s.weakest().sensitivity()) }

func (s standing) foundShare() string { return span((*result).sensitivity, s.under) }

func (s standing) falseShare() string { return span((*result).fdr, s.under) }

// span words the range of a share over some results, as in "3.1% to 4.0%".
func span(share func(*result) float64, results []*result) string {
	var shares []float64
	for _, r := range results {
		shares = append(shares, share(r))
	}
	ends := []string{table.Percent(slices.Min(shares)), table.Percent(slices.Max(shares))}
	return strings.Join(slices.Compact(ends), " to ")
}

// failing lists the readings under which an entrant is liberal.
func (c *Comparison) failing(e *Entrant) []Reading {
	return slices.DeleteFunc(c.readings(), func(r Reading) bool { return c.judge(e, r).verdict != measure.Liberal })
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
	differs := func(e *Entrant) bool { return !slices.Equal(c.failing(e), readings) }
	liberal := c.rank(slices.DeleteFunc(slices.Clone(c.Entrants), differs), readings...)
	slices.SortStableFunc(liberal, func(a, b standing) int { return cmp.Compare(b.highestFDR(), a.highestFDR()) })
	var names []string
	results := map[string][]*result{}
	for _, s := range liberal {
		name := s.described()
		if s.imputes() && !slices.ContainsFunc(c.sharingImputer(s.Entrant), differs) {
			name = s.imputer()
		}
		if results[name] == nil {
			names = append(names, name)
		}
		results[name] = append(results[name], s.under...)
	}
	for i, name := range names {
		names[i] = fmt.Sprintf("%s (%s false)", name, span((*result).fdr, results[name]))
	}
	return table.List(names)
}

// commandFared says how the user's command did, with the test that suits it best.
func (c *Comparison) commandFared() string {
	own := list.Where(c.Entrants, (*Entrant).isCommand)
	if len(own) == 0 {
		return ""
	}
	chosen, name := c.choose(own, c.readings()...), "Your command"
	if chosen.String() != chosen.imputer() {
		name += ", followed by the " + chosen.Statistic + " test,"
	}
	switch {
	case chosen.verdict == measure.Liberal:
		return fmt.Sprintf("%s is liberal: %s of its discoveries were false.", name, chosen.falseShare())
	case !chosen.passes:
		return fmt.Sprintf("%s did not pass: %s of its discoveries were false. More --replicates may tell if it is "+
			"liberal.", name, chosen.falseShare())
	case chosen.verdict != measure.Controlled:
		return view.Sentences(name+" is inconclusive.", c.fared(chosen))
	}
	return view.Sentences(name+" passed.", c.fared(chosen))
}
