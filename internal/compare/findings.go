package compare

import (
	"fmt"
	"math"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/render/view"
)

// This file says what was found in the table, what was done to its copies, and what they can't show.

const (
	// notableSpread is the ratio of the classes' SDs that is worth a sentence. The copies keep any ratio.
	notableSpread = 1.2
	// lowGapsCorrelation is the rank correlation of means with gaps under which low values seem to be lost.
	lowGapsCorrelation = -0.3
	// fewRows is the size of a class under which deals vary too little for the rates to be precise.
	fewRows = 10
)

const unseen = "The copies can't show a batch effect, a spread that differs in only a few features, " +
	"gaps that follow other features and differ by class, or all that a higher detection limit in one class does. " +
	"They find a bad pipeline, but measure only roughly how bad it is."

func (c *Comparison) class(index int) string { return input.Quote(c.classes.Labels[index]) }

// findings describes what in the table bears on the choice.
func (c *Comparison) findings() string {
	return view.Sentences(c.gapsFinding(), c.spreadFinding())
}

func (c *Comparison) gapsFinding() string {
	switch correlation := c.model.gaps.correlation; {
	case c.model.gaps.features == 0:
		return "The table has no gaps, so only the tests were compared."
	case math.IsNaN(correlation):
		return "The gaps show little sign of being lost low values, since they don't vary with the features' means."
	case correlation < lowGapsCorrelation:
		return fmt.Sprintf("The gaps look like lost low values: features with lower means have more of them "+
			"(rank correlation %.2f).", correlation)
	default:
		return fmt.Sprintf("The gaps show little sign of being lost low values: the rank correlation of the features' "+
			"means with their gaps is %.2f. That is a hint, and no proof.", correlation)
	}
}

func (c *Comparison) unequalGapsFinding() string {
	g := &c.model.gaps
	if !g.unequal() {
		return ""
	}
	return fmt.Sprintf("The gaps are unequal: in the features that have any, class %s lacks %s of its values and %s "+
		"lacks %s. Unless the extra gaps are random, even the best pipeline may be liberal.",
		c.class(g.gappier), table.Percent(g.shares[g.gappier]),
		c.class(1-g.gappier), table.Percent(g.shares[1-g.gappier]))
}

func (c *Comparison) spreadFinding() string {
	wider, spread := 0, c.model.spread
	if spread[1] > spread[0] {
		wider = 1
	}
	ratio := spread[wider] / spread[1-wider]
	if ratio < notableSpread {
		return ""
	}
	return fmt.Sprintf("The spread is unequal: a typical feature's SD is %.1f times as large in class %s as in %s.",
		ratio, c.class(wider), c.class(1-wider))
}

// fewNulls warns where under a quarter of the testable features have no difference. A pipeline that selected every
// feature would then have a low false discovery rate too.
func (c *Comparison) fewNulls() string {
	m := c.model
	nulls, testable := len(m.plantable)-m.planted, len(m.plantable)+m.own
	if 4*nulls >= testable {
		return ""
	}
	return fmt.Sprintf("All but %d of the %d testable features differ in a copy, so few discoveries can be false, "+
		"and even a bad pipeline may hold the level. Lower --real.", nulls, testable)
}

// limits says how far the answer can be trusted.
func (c *Comparison) limits() string {
	var rough string
	if smaller := min(c.model.Size1, c.model.Rows()-c.model.Size1); smaller < fewRows {
		rough = fmt.Sprintf("With only %d rows in a class, the rates are rough.", smaller)
	}
	return view.Sentences(view.Sentences(c.leftOut...), rough, unseen)
}

// design says how the copies are made.
func (c *Comparison) design() string {
	m := c.model
	var own string
	if m.own > 0 {
		own = fmt.Sprintf(", beside the %d that the table itself shows", m.own)
	}
	return fmt.Sprintf("Each copy has the table's rows dealt at random into the two classes, and %s of %.2g SDs "+
		"planted in it%s. There were %s copies for each condition, from seed %d.",
		table.Plural(m.planted, "difference"), m.effect, own, table.Grouped(c.Replicates), c.Seed)
}

// Work words what a run would do.
func (c *Comparison) Work() string {
	var names, conditions []string
	for _, e := range c.Entrants {
		names = append(names, e.String())
	}
	if c.Command != nil {
		names = append(names, "your command")
	}
	for _, condition := range c.conditions {
		conditions = append(conditions, condition.String())
	}
	text := fmt.Sprintf("It would run %s on %s copies under each condition of the gaps: %s.",
		table.List(names), table.Grouped(c.Replicates), table.List(conditions))
	return table.Wrap(view.Sentences(text, view.Sentences(c.leftOut...)), "")
}
