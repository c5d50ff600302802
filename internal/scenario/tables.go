package scenario

import (
	"fmt"
	"slices"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/pipeline"
	"example.com/imputesim/internal/source/population"
)

// tables is the kind that simulates whole tables, and scores a pipeline by the features that it selects.
var tables = &kind{
	noun:     "table",
	aim:      "Which pipelines keep their false discovery rate on tables with gaps, and which of those finds the most?",
	cellKeys: tableKeys,
	runKeys:  tableRunKeys,
	defaults: map[string][]Value{
		"imputation": words(pipeline.None.Name), "statistics": words("naive", "moderated"), "replicates": numbers(1000),
	},
	measures: measure.Tables,
	resolve:  (*reader).resolveTable,
	job:      tableJob,
	shrink:   shrinkTable,
	warn:     (*reader).warnOfTables,
	brief:    tableBrief,
	data:     tableData,
}

func (r *reader) resolveTable(cell *Cell) *conflict {
	cell.Sampler = engine.Rows
	for i := range cell.Table.Classes {
		cell.Table.Classes[i] = population.TableClass{
			N: int(r.forClass("n", i).Number), SD: r.forClass("sigma", i).Number,
			Missing: r.forClass("missing", i).Number,
		}
	}
	if err := cell.Table.Check(); err != nil {
		return newConflict(given{}, "%v", err)
	}
	if err := cell.Imputation.Table.Check(cell.Settings, cell.tableSize()); err != nil {
		return newConflict(r.get("imputation"), "%v", err)
	}
	return r.checkTableTime(cell)
}

// checkTableTime refuses a cell in which some method is expected to take too long on one table.
func (r *reader) checkTableTime(cell *Cell) *conflict {
	tooSlow := func(key, name string, seconds float64) *conflict {
		return newConflict(r.get(key), "%s would take about %s seconds on one table of %s rows and %s features, "+
			"and the limit is a minute; lower features or n, or leave it out", name,
			table.Grouped(int64(seconds)), table.Grouped(cell.Rows()), table.Grouped(cell.Table.Features))
	}
	if seconds := cell.imputerSeconds(); seconds > engine.MaxSeconds {
		return tooSlow("imputation", cell.Imputation.Name, seconds)
	}
	for _, series := range r.Series {
		if seconds := r.testSeconds(cell, series); seconds > engine.MaxSeconds {
			return tooSlow("statistics", series.Statistic, seconds)
		}
	}
	return nil
}

func (c *Cell) tableSize() method.TableSize {
	gaps := 0.0
	for _, class := range c.Table.Classes {
		gaps += float64(class.N) * class.Missing
	}
	return method.TableSize{Rows: c.Rows(), Features: c.Table.Features, Missing: gaps / float64(c.Rows())}
}

func tableJob(s *Scenario, options engine.Options) engine.Job {
	plan := engine.Tables{
		Seed: s.Seed, Replicates: s.Replicates, Levels: s.Levels, Versus: s.pairing(), Command: s.Loader.Command,
	}
	for i := range s.Cells {
		cell := &s.Cells[i]
		source := engine.Model{Table: cell.Table}
		imputer := cell.Imputation.Table.New(cell.settingsFor(cell.Imputation.Origin))
		pipelines := make([]pipeline.Pipeline, len(s.Series))
		for j, series := range s.Series {
			if s.Applies(cell, series) {
				test := series.Method.Table.New(s.tableSettings(cell, series))
				pipelines[j] = pipeline.Pipeline{Imputer: imputer, Test: test}
			}
		}
		work := s.tableSeconds(cell) * engine.WorkInASecond
		if !cell.repeatsTables {
			work += float64(source.Values()) // To draw it.
		}
		plan.Cells = append(plan.Cells, engine.TableCell{
			Place: fmt.Sprint("cell ", cell.Number), Source: source,
			MinObserved: cell.MinObserved, Parameters: cell.Settings.Parameters,
			Pipelines: pipelines, Work: max(work, 1),
		})
	}
	return plan.Job(options)
}

func (c *Cell) imputerSeconds() float64 { return c.Imputation.Table.Seconds(c.Settings, c.tableSize()) }

// testSeconds is the time that a series adds to each of a cell's tables.
func (s *Scenario) testSeconds(cell *Cell, series Series) float64 {
	if len(s.Levels) == 0 || series.Method.Table == nil || !s.Applies(cell, series) || s.Repeats(cell, series) {
		return 0 // There are no levels where they were refused.
	}
	return series.Method.Table.Seconds(s.tableSettings(cell, series), cell.tableSize())
}

// tableSeconds is the time that a cell's methods take on one table.
func (s *Scenario) tableSeconds(cell *Cell) float64 {
	seconds := cell.imputerSeconds()
	for _, series := range s.Series {
		seconds += s.testSeconds(cell, series)
	}
	return seconds
}

func (s *Scenario) tableSettings(cell *Cell, series Series) method.Settings {
	settings := series.settingsIn(cell, slices.Max(s.Levels))
	settings.SmallestLevel = slices.Min(s.Levels)
	return settings
}

// hasRows reports whether a series applies in any cell.
func (s *Scenario) hasRows(series Series) bool {
	return s.anyCell(func(c *Cell) bool { return s.Applies(c, series) })
}

const needsOneFeatureImputer = "%s has no row, since it needs a one-feature imputation, such as pooled"

func (r *reader) refuseNoRows() {
	if !slices.ContainsFunc(r.Series, r.hasRows) {
		r.fail(r.placeOf("statistics"), needsOneFeatureImputer, r.Series[0].Statistic)
	}
}

func (r *reader) warnOfTables() {
	for _, statistic := range r.named {
		if !r.hasRows(NewSeries(statistic)) {
			r.warn(r.placeOf("statistics"), needsOneFeatureImputer, statistic.Name)
		}
	}
	roundsToNone := func(c *Cell) bool { return c.Table.Real*c.Table.Effect > 0 && c.Table.RealFeatures() == 0 }
	if count, first := r.countCells(roundsToNone); count > 0 {
		r.warn(r.placeOf("real", "features"), "real × features rounds to no feature in %s, first %s",
			table.Plural(count, "cell"), r.CellName(first))
	}
	// To select all k real features of p, Benjamini and Hochberg's rule needs their p-values under level·k/p.
	share := 1.0
	for i := range r.Cells {
		t := &r.Cells[i].Table
		share = min(share, float64(max(t.RealFeatures(), 1))/float64(t.Features))
	}
	r.warnOfFewShuffles(slices.Min(r.Levels)*share, "the selection's threshold of about %.2g")
}

// CommandTests are those of the scenario's tests that follow a command which imputes tables.
func (s *Scenario) CommandTests() []pipeline.Test { return method.CommandTests(s.named) }
