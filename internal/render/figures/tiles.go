package figures

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/study/summary"
	"example.com/imputesim/plots"
)

// cover sums up the rows of the summary that one tile stands for.
type cover struct {
	counts summary.Counts
	lowest *summary.Row // The one with the lowest rate, of those with μ₁ ≠ μ₂.
	last   *summary.Row
}

func (c *cover) add(row *summary.Row) {
	if row == nil {
		return
	}
	if c.counts == nil {
		c.counts = summary.Counts{}
	}
	c.counts.Add(row)
	c.last = row
	if row.Verdict == measure.Power && (c.lowest == nil || row.Judged.Value < c.lowest.Judged.Value) {
		c.lowest = row
	}
}

// tileKey makes tiles, and collects what the legend and the caption must say of them.
type tileKey struct {
	set      *measure.Set
	merged   bool // Some tile covers several rows.
	relative bool // There are several levels, so a rate is given over its level.
	shades   map[plots.Shade]string
	notes    []string
}

func (k *tileKey) note(sentence string) { k.notes = append(k.notes, sentence) }

func (k *tileKey) tile(c cover) plots.Tile {
	var tile plots.Tile
	var meaning string
	switch {
	case c.counts.Judged() > 0 && k.merged:
		tile, meaning = k.counted(c.counts)
	case c.counts.Judged() > 0:
		tile, meaning = k.falsePositives(c.last)
	case c.lowest != nil:
		tile, meaning = k.underEffect(c)
	default:
		tile, meaning = plots.Tile{Text: table.NA}, "Undefined"
	}
	k.shades[tile.Shade] = meaning
	return tile
}

// counted is the tile of several false-positive rates. Any liberal one decides its colour.
func (k *tileKey) counted(counts summary.Counts) (plots.Tile, string) {
	note, sound := "A tile covers several cells. An orange one counts those that are liberal (+)", "None liberal"
	if slices.Contains(k.set.Verdicts, measure.Conservative) {
		note, sound = note+", and a blue one those that are conservative (−)", sound+" or conservative"
	}
	k.note(note + ".")
	all := counts.Total()
	if counts.Judged() < all {
		k.note("A cell with no error rate counts as neither.")
	}
	liberal, conservative := counts[measure.Liberal], counts[measure.Conservative]
	tile := func(shade plots.Shade, count int, sign string) plots.Tile {
		return plots.Tile{Shade: shade, Text: fmt.Sprintf("%d/%d", count, all), Sign: sign}
	}
	switch {
	case liberal == all:
		return tile(plots.FarAbove, liberal, "+"), "All liberal"
	case liberal > 0:
		return tile(plots.Above, liberal, "+"), "Some liberal"
	case conservative == all:
		return tile(plots.FarBelow, conservative, "−"), "All conservative"
	case conservative > 0:
		return tile(plots.Below, conservative, "−"), "Some conservative, none liberal"
	}
	return plots.Tile{Shade: plots.Middle}, sound
}

func (k *tileKey) falsePositives(row *summary.Row) (plots.Tile, string) {
	rate := row.Judged.Value
	places := int(math.Ceil(-math.Log10(row.Level))) + 1
	text, gives := strconv.FormatFloat(rate, 'f', places, 64), "rate"
	if k.relative {
		text, gives = table.Brief(math.Round(100*rate/row.Level)/100), "rate ÷ level"
	}
	note, sound := "Where μ₁ = μ₂, a tile gives the false-positive %s, or, without room for that, "+
		"+ for liberal and − for conservative.", "Calibrated"
	if k.set.Judged == measure.FDR {
		note, sound = "A tile gives the false discovery %s, or, without room for that, + for liberal.", "Controlled"
	}
	k.note(fmt.Sprintf(note, gives))
	switch verdict := row.Judgement(); {
	case verdict == measure.Liberal && rate > 2*row.Level:
		return plots.Tile{Shade: plots.FarAbove, Text: text, Sign: "+"}, "Over twice the level"
	case verdict == measure.Liberal:
		return plots.Tile{Shade: plots.Above, Text: text, Sign: "+"}, "Liberal"
	case verdict == measure.Conservative && rate < row.Level/2:
		return plots.Tile{Shade: plots.FarBelow, Text: text, Sign: "−"}, "Under half the level"
	case verdict == measure.Conservative:
		return plots.Tile{Shade: plots.Below, Text: text, Sign: "−"}, "Conservative"
	}
	return plots.Tile{Shade: plots.Middle, Text: text}, sound + " or inconclusive"
}

// underEffect is the tile of rates where μ₁ ≠ μ₂. It is marked unless all of them are power.
func (k *tileKey) underEffect(c cover) (plots.Tile, string) {
	steps := []plots.Shade{plots.Lowest, plots.Low, plots.Medium, plots.High, plots.Highest}
	rate := c.lowest.Judged.Value
	step := min(int(rate*float64(len(steps))), len(steps)-1)
	gives := "rate"
	if k.merged {
		gives = "lowest rate"
	}
	k.note("Where μ₁ ≠ μ₂, a purple tile gives the " + gives + ". That is power only if the test holds its level.")
	tile := plots.Tile{Shade: steps[step]}
	switch {
	case c.counts[summary.LevelNotHeld] > 0:
		tile.Sign = "*"
		k.note("An asterisk marks a test that does not hold its level.")
	case c.counts[summary.LevelUnknown] > 0:
		tile.Sign = "?"
		k.note("A question mark says that no cell with μ₁ = μ₂ settles whether the test holds its level.")
	}
	tile.Text = strconv.FormatFloat(rate, 'f', 2, 64) + tile.Sign
	return tile, fmt.Sprintf("μ₁ ≠ μ₂: %s %g to %g",
		gives, float64(step)/float64(len(steps)), float64(step+1)/float64(len(steps)))
}
