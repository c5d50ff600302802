package estimates

import (
	"cmp"
	"context"
	"math"
	"slices"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method/student"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/summary"
)

const (
	maxSeries = 1000
	// blockLines is how many lines are summed before they are centred, as in the engine's blocks.
	blockLines = 1024
)

// stream is the lines of one series in one cell, which may come in any order.
type stream struct {
	total  measure.Statistic
	scorer measure.Scorer
	lines  int64
	seen   map[int64]uint64 // A bit for each replicate.
}

func (s *stream) flush(tests []*student.Test) {
	s.total.Merge(s.scorer.Tally())
	s.scorer = measure.NewScorer(tests)
}

// seriesName identifies a series in a map, where a NaN α would equal nothing.
type seriesName struct {
	statistic, word string
	alphaBits       uint64
}

type scoring struct {
	*table.Reader
	scenario *scenario.Scenario
	tests    []*student.Test
	columns  struct{ cell, replicate, statistic, alpha, difference, variance, df int }
	series   []scenario.Series
	indices  map[seriesName]int
	streams  [][]*stream // By series, then cell.
	total    int         // The index in the scenario of the series with α = N, or −1.
}

// Score reads a file of estimates of a scenario's datasets, and measures each statistic in it.
func Score(ctx context.Context, path string, s *scenario.Scenario) (*summary.Summary, error) {
	file, err := input.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	reader, err := table.NewReader(ctx, path, file, table.Dialect{})
	if err != nil {
		return nil, err
	}
	sc := &scoring{Reader: reader, scenario: s, tests: student.NewTests(s.Levels), indices: map[seriesName]int{}}
	sc.total = slices.IndexFunc(s.Series, func(series scenario.Series) bool { return series.Alpha.Word != "" })
	c := &sc.columns
	c.alpha = reader.Find("alpha")
	for i, index := range []*int{&c.cell, &c.replicate, &c.statistic, &c.difference, &c.variance, &c.df} {
		if *index, err = reader.Require([]string{"cell", "replicate", "statistic", "difference", "variance", "df"}[i]); err != nil {
			return nil, err
		}
	}
	if err := reader.Each(sc.add); err != nil {
		return nil, err
	}
	return sc.summarise()
}

func (sc *scoring) add(record []string) error {
	c := &sc.columns
	cellNumber, badCell := sc.Whole(record, c.cell)
	replicate, badReplicate := sc.Whole(record, c.replicate)
	difference, badDifference := sc.Number(record, c.difference)
	variance, badVariance := sc.Number(record, c.variance)
	df, badDF := sc.Number(record, c.df)
	series, badAlpha := scenario.NewSeries(table.Name(record[c.statistic])), error(nil)
	if c.alpha >= 0 {
		series.Alpha.Number, badAlpha = sc.Number(record, c.alpha)
	}
	switch err := cmp.Or(badCell, badReplicate, badDifference, badVariance, badDF, badAlpha); {
	case err != nil:
		return err
	case cellNumber < 1 || cellNumber > int64(len(sc.scenario.Cells)):
		return sc.Fault("the scenario has no cell %d; its cells are 1 to %d", cellNumber, len(sc.scenario.Cells))
	case replicate < 1 || replicate > sc.scenario.Replicates:
		return sc.Fault("the scenario has no replicate %d; its replicates are 1 to %d (see --replicates)", replicate, sc.scenario.Replicates)
	case series.Statistic == "":
		return sc.Fault("the statistic has no name")
	}

	cell := &sc.scenario.Cells[cellNumber-1]
	unit := cell.Population.SD(0)
	result := estimator.Result{Difference: difference / unit, Variance: variance / unit / unit, DF: df}
	if sc.total >= 0 { // α = N is one series, though its number changes with the cell.
		if total := sc.scenario.Series[sc.total]; series.Statistic == total.Statistic && series.Alpha.Number == total.AlphaIn(cell) {
			if err := sc.addTo(total, cell, replicate, result); err != nil || !slices.Contains(sc.scenario.Series, series) {
				return err
			}
		}
	}
	return sc.addTo(series, cell, replicate, result)
}

func (sc *scoring) addTo(series scenario.Series, cell *scenario.Cell, replicate int64, result estimator.Result) error {
	name := seriesName{series.Statistic, series.Alpha.Word, math.Float64bits(series.Alpha.Number)}
	index, known := sc.indices[name]
	if !known {
		if index = len(sc.series); index == maxSeries || (index+1)*len(sc.scenario.Cells)*len(sc.tests) > scenario.MaxRows {
			return sc.Fault("too many statistics and α's: the limits are %d, and %d summary rows", maxSeries, scenario.MaxRows)
		}
		sc.indices[name], sc.series = index, append(sc.series, series)
		sc.streams = append(sc.streams, make([]*stream, len(sc.scenario.Cells)))
	}
	s := sc.streams[index][cell.Number-1]
	if s == nil {
		s = &stream{scorer: measure.NewScorer(sc.tests), seen: map[int64]uint64{}}
		sc.streams[index][cell.Number-1] = s
	}
	word, bit := replicate/64, uint64(1)<<(replicate%64)
	if s.seen[word]&bit != 0 {
		return sc.Fault("cell %d, replicate %d of %s is given twice", cell.Number, replicate, input.Quote(series.String()))
	}
	s.seen[word] |= bit
	if result.Defined() {
		s.scorer.Add(result.Difference, result.Variance, result.DF)
	}
	if s.lines++; s.lines%blockLines == 0 {
		s.flush(sc.tests)
	}
	return nil
}

func (sc *scoring) summarise() (*summary.Summary, error) {
	scored := *sc.scenario
	scored.Series, scored.Statistics = sc.series, nil
	for _, series := range sc.series {
		if !slices.Contains(scored.Statistics, series.Statistic) {
			scored.Statistics = append(scored.Statistics, series.Statistic)
		}
	}
	result := &summary.Summary{Scenario: &scored}
	for cell := range scored.Cells {
		total, lines := &measure.Cell{Replicates: scored.Replicates}, make([]int64, len(sc.series))
		for i := range sc.series {
			s := cmp.Or(sc.streams[i][cell], &stream{scorer: measure.NewScorer(sc.tests)})
			s.flush(sc.tests)
			total.Statistics, lines[i] = append(total.Statistics, s.total), s.lines
		}
		if !slices.ContainsFunc(lines, func(n int64) bool { return n > 0 }) {
			return nil, sc.Fault("the file ends with no estimates for %s; has the grid changed since the datasets were written?", scored.CellName(cell))
		}
		result.Tallies, result.Scored = append(result.Tallies, total), append(result.Scored, lines)
	}
	return result, nil
}
