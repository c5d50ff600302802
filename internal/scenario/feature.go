package scenario

import (
	"math"
	"slices"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/numeric/fit"
	"example.com/imputesim/internal/numeric/student"
	"example.com/imputesim/internal/source/population"
)

// oneFeature is the kind that simulates one feature with gaps, beside complete helpers.
var oneFeature = &kind{
	noun:     "dataset",
	aim:      "Does a two-sample t-test keep its false-positive rate after missing values are imputed?",
	cellKeys: featureKeys,
	runKeys:  runKeys,
	measures: measure.OneFeature,
	resolve:  (*reader).resolveFeature,
	job:      featureJob,
	shrink:   shrinkFeature,
	warn:     (*reader).warnOfFeature,
	brief:    featureBrief,
	data:     featureData,
}

// resolveFeature gives a one-feature cell its population, its imputer and its sampler.
func (r *reader) resolveFeature(cell *Cell) *conflict {
	pop := &cell.Population
	pop.HelperLag = 1 - cell.helperEffect
	if c := r.resolvePopulation(pop); c != nil {
		return c
	}
	cell.Settings.Line = r.knownLine(pop)
	standard := cell.Settings
	standard.Line = pop.StandardLine(standard.Line)
	lineIsFinite := math.Abs(standard.Line.Slope+standard.Line.Intercept+standard.Line.ResidualSD) < math.Inf(1)
	if cell.Imputation.Takes(method.KnownLine) && !lineIsFinite {
		return newConflict(r.get("imputation"), "the known line is too far from the data to be computed")
	}
	cell.Imputer = cell.Imputation.New(standard)
	cell.weigh(r.named)
	if r.Loader.Command {
		cell.Batch = batchSize(pop, r.Replicates)
	}
	if c := r.checkSize(cell); c != nil {
		return c
	}
	return r.resolveSampler(cell)
}

// knownLine is the line of the known imputer: the population's own, with any part that the scenario sets.
func (r *reader) knownLine(pop *population.Population) fit.KnownLine {
	line := pop.OwnLine(pop.Slope)
	if slope := r.get("known_a"); slope.set() {
		line = pop.OwnLine(slope.Number)
	}
	if intercept := r.get("known_b"); intercept.set() {
		line.Intercept = intercept.Number
	}
	if sd := r.get("known_sigma_eps"); sd.set() {
		line.ResidualSD = sd.Number
	}
	return line
}

// weigh sets what the cell's methods read of a dataset, and the work that they do on it.
func (c *Cell) weigh(statistics []*method.Statistic) {
	observed, missing := c.Population.ExpectedCounts()
	size := method.Size{
		Observed: observed[0] + observed[1],
		Missing:  missing[0] + missing[1],
		Helpers:  float64(c.Population.Helpers()),
	}
	c.Needs, c.Work = estimator.Moments, 0
	if c.Imputation.Work != nil {
		c.Work = c.Imputation.Work(c.Settings, size)
	}
	for _, statistic := range statistics {
		c.Needs = min(c.Needs, statistic.Needs)
		if statistic.Work != nil {
			c.Work += statistic.Work(c.Settings, size)
		}
	}
}

// Imputing is the cell for a pass that imputes, but applies none of the scenario's statistics.
func (c Cell) Imputing() *engine.Cell {
	c.weigh(nil)
	return &c.Cell
}

// batchSize is how many datasets another program gets each time that it starts. It must not depend on the workers.
func batchSize(pop *population.Population, replicates int64) int64 {
	const (
		batchesWanted = 8 // Enough to share out and to resume from. R and Python take a second to start.
		fewest, most  = 10, 1000
		mostValues    = 1 << 20 // About 25 MB of text, which a script can hold.
	)
	affordable := mostValues / (int64(pop.Size()) * int64(pop.Helpers()))
	return max(min(max((replicates+batchesWanted-1)/batchesWanted, fewest), most, affordable), 1)
}

func (r *reader) checkSize(cell *Cell) *conflict {
	blame, rows := r.forClass("n", 0), table.Grouped(cell.Population.Size())
	switch {
	case cell.HoldsRows() && !cell.CanHoldRows():
		return newConflict(blame, "%s rows with %s are too many for a method that holds a dataset's rows; "+
			"the limits are %s rows and %s values", rows, table.Plural(cell.Population.Helpers(), "helper"),
			table.Grouped(engine.MaxHeldRows), table.Grouped(engine.MaxHeldValues))
	case cell.Work > engine.MaxWork:
		return newConflict(blame, "one dataset of %s rows would take these methods over a minute, the limit; "+
			"lower n, spare_helpers, trees, donors, imputations or permutations", rows)
	}
	return nil
}

func (r *reader) resolveSampler(cell *Cell) *conflict {
	var needsRows string
	switch {
	case !cell.Population.HasExactMoments():
		needsRows = "moments is exact only for normal errors with mcar or mcar-bernoulli, " +
			"and with no curvature or spare helpers"
	case cell.HoldsRows():
		needsRows = "moments draws no rows, and the imputer or a statistic reads them"
	case r.Loader.Command:
		needsRows = "moments draws no rows, and the command reads them"
	}
	switch {
	case needsRows != "" && cell.Sampler == engine.Moments:
		return newConflict(r.get("sampler"), "%s; use auto or rows", needsRows)
	case needsRows != "":
		cell.Sampler = engine.Rows
	case cell.Sampler != engine.Rows:
		cell.Sampler = engine.Moments
	}
	return nil
}

// Plan is every replicate of every cell.
func (s *Scenario) Plan() engine.Plan {
	cells := make([]*engine.Cell, len(s.Cells))
	for i := range cells {
		cells[i] = &s.Cells[i].Cell
	}
	return engine.Plan{Cells: cells, Seed: s.Seed, Replicates: s.Replicates}
}

// settingsIn gives the settings of a series' statistic in a cell.
func (s Series) settingsIn(cell *Cell, largestLevel float64) method.Settings {
	settings := cell.settingsFor(s.Method.Origin)
	settings.LargestLevel = largestLevel
	settings.AutoAlpha = s.Alpha.Word == AlphaAuto
	if s.Method.Takes(method.Alpha) && !settings.AutoAlpha {
		settings.Alpha = s.AlphaIn(cell)
	}
	return settings
}

// featureJob applies the scenario's series to its whole plan. Kept outcomes and adjusted power need exact
// p-values, where a test could otherwise stop once no level can reject.
func featureJob(s *Scenario, options engine.Options) engine.Job {
	largestLevel := slices.Max(s.Levels)
	if options.KeepOutcomes || s.AdjustPower {
		largestLevel = 1
	}
	statistics := func(index int) []engine.Statistic {
		cell := &s.Cells[index]
		all := make([]engine.Statistic, len(s.Series))
		for i, series := range s.Series {
			all[i] = series.Method.New(series.settingsIn(cell, largestLevel))
		}
		return all
	}
	return engine.Scoring{
		Plan: s.Plan(), Statistics: statistics, Tests: student.NewTests(s.Levels),
		Versus: s.pairing(), KeepLogP: s.AdjustPower,
	}.Job(options)
}
