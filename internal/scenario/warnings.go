package scenario

import (
	"fmt"
	"math"
	"slices"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/source/population"
)

// warnOfTraps points out valid scenarios that probably don't say what was meant.
func (r *reader) warnOfTraps() {
	for _, key := range r.valueKeys() {
		if set := r.settings[key.Name]; set != nil {
			if reason := r.whyIdle(key); reason != "" {
				r.warn(set, "affects no cell: %s", reason)
			}
		}
	}
	if n := r.settings["n"]; n != nil && n.key == "N" {
		r.warn(n, "is read as n, the rows in each class, not the rows in all")
	}
	r.kind.warn(r)
}

func (r *reader) warnOfFeature() {
	r.warnOfNoTwin()
	r.warnOfFewShuffles(slices.Min(r.Levels), "level %v")
	r.warnOfFormula()
	r.warnOfUndefined()
	for class := range 2 {
		residual := r.settings.forClass("sigma_eps", class)
		nearlyPerfect := func(c *Cell) bool {
			return c.Population.Classes[class].ResidualSD > 0 && c.Population.Correlation(class) > 0.999
		}
		if residual != nil && r.anyCell(nearlyPerfect) {
			r.warn(residual, "this makes the correlation of S and H above 0.999; "+
				"sigma_eps is in the unit of S, so scale it with sigma, or give correlation")
			break
		}
	}
	onlyRescales := r.settings.forClass("sigma_h", 0) == nil || r.settings.forClass("sigma_eps", 0) == nil
	if len(r.values["a"]) > 1 && onlyRescales {
		r.warn(r.settings["a"], "with sigma or correlation fixed, a only rescales the helper, "+
			"so this sweep is flat (eq26, helper_shift and known_* aside); give sigma_h with sigma_eps")
	}
}

// fewestShufflesUnderLevel is how many of a permutation test's possible p-values should lie under the level.
const fewestShufflesUnderLevel = 10

// warnOfFewShuffles warns if the possible p-values, k/(permutations + 1), are too coarse for a test at threshold.
// format describes the threshold in the message, and has one verb for its value.
func (r *reader) warnOfFewShuffles(threshold float64, format string) {
	fewest := math.Inf(1)
	for _, value := range r.values["permutations"] {
		fewest = min(fewest, value.Number)
	}
	const rounding = 1e-9
	if enough := math.Ceil(fewestShufflesUnderLevel/threshold-rounding) - 1; r.Shuffles() && fewest < enough {
		r.warn(r.placeOf("permutations", "level"), "%.0f shuffles are too few for %s, and cost the permutation test "+
			"power; set permutations to %.0f or more", fewest, fmt.Sprintf(format, threshold), enough)
	}
}

// warnOfFormula tells where alpha: auto is asked of an imputer that the formula was not derived for.
func (r *reader) warnOfFormula() {
	isAuto := func(series Series) bool { return series.Alpha.Word == AlphaAuto }
	beyond := slices.IndexFunc(r.Cells, func(c Cell) bool { return !c.Imputation.Linear || c.Population.Helpers() > 1 })
	if beyond < 0 || !slices.ContainsFunc(r.Series, isAuto) {
		return
	}
	outcome := "may not calibrate eq. 27"
	if r.Cells[beyond].Imputation.HasForeignFit() {
		outcome = "is undefined"
	}
	r.warn(r.placeOf("alpha"), "auto assumes one helper and a built-in linear imputer, so it %s in %s; "+
		"tune finds an α for any imputer", outcome, r.CellName(beyond))
}

// placeOf is the setting of the first of the named keys that the user gave, or else the file.
func (r *reader) placeOf(names ...string) *setting {
	for _, name := range names {
		if set := r.settings[name]; set != nil {
			return set
		}
	}
	return &setting{file: r.file}
}

// warnOfUndefined tells before the run where too few rows are observed for a statistic to be defined.
func (r *reader) warnOfUndefined() {
	never := func(c *Cell) bool { return slices.ContainsFunc(r.named, c.neverDefines) }
	if count, first := r.countCells(never); count > 0 {
		cell := &r.Cells[first]
		observed := mostObserved(&cell.Population)
		r.warn(r.placeOf(), "every replicate of a statistic will be undefined in %s, for too few rows: "+
			"first %s in %s, which has %s and at most %.0f and %.0f observed rows in its classes",
			table.Plural(count, "cell"), r.named[slices.IndexFunc(r.named, cell.neverDefines)].Name, r.CellName(first),
			table.Plural(cell.Helpers(), "helper"), observed[0], observed[1])
	}
	if count, first := r.countCells((*Cell).rarelyDefined); count > 0 {
		r.warn(r.placeOf(), "over 99%% of the replicates will be undefined in %s, for too few observed rows: first %s",
			table.Plural(count, "cell"), r.CellName(first))
	}
}

// countCells counts the cells that match, and gives the index of the first.
func (s *Scenario) countCells(matches func(*Cell) bool) (count, first int) {
	for i := len(s.Cells) - 1; i >= 0; i-- {
		if matches(&s.Cells[i]) {
			count, first = count+1, i
		}
	}
	return count, first
}

// rarelyDefined reports whether random counts leave 2 observed rows in each class in under 1% of the replicates.
// A class that expects m observed rows has two of them with a chance under m²/2, by Markov's bound on the pairs.
func (c *Cell) rarelyDefined() bool {
	one, two := c.Population.ExpectedObserved(0), c.Population.ExpectedObserved(1)
	return !c.Population.HasFixedCounts() && min(one*one/2, 1)*min(two*two/2, 1) < 0.01
}

func (c *Cell) neverDefines(statistic *method.Statistic) bool {
	p := &c.Population
	observed := mostObserved(p)
	var alwaysHasGaps [2]bool
	for class, seen := range observed {
		alwaysHasGaps[class] = p.HasFixedCounts() && seen < float64(p.Classes[class].N)
	}
	return !statistic.CanBeDefined(c.Imputation, observed, p.Helpers(), alwaysHasGaps)
}

// mostObserved bounds the observed rows of each class.
func mostObserved(p *population.Population) (observed [2]float64) {
	for class, c := range p.Classes {
		switch {
		case p.HasFixedCounts():
			observed[class] = p.ExpectedObserved(class)
		case p.RandomClasses:
			observed[class] = float64(p.Size() - 2)
		default:
			observed[class] = float64(c.N)
		}
	}
	return observed
}

// DriftWarning tells where selection misses the missing fraction that was asked for, since its intercept is solved
// for normal errors. realised gives the fraction that went missing in a cell, or NaN.
func (s *Scenario) DriftWarning(realised func(cell int) float64) []string {
	const maxDrift = 0.02
	for i := range s.Cells {
		p := &s.Cells[i].Population
		asked := 1 - (p.ExpectedObserved(0)+p.ExpectedObserved(1))/float64(p.Size())
		if p.Mechanism.Selective() && !p.IsLinearNormal() && math.Abs(realised(i)-asked) > maxDrift {
			cause := string(p.Errors) + " errors"
			if p.Curvature != 0 {
				cause += " with a bend"
			}
			return []string{fmt.Sprintf("%s move the missing fraction by more than %v, first in %s: "+
				"%s went missing, not %s; see missing_realised",
				cause, maxDrift, s.CellName(i), table.Brief(realised(i)), table.Brief(asked))}
		}
	}
	return nil
}
