package estimates

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/numeric/student"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/summary"
)

// blockLines is how many lines are summed before they are centred, as in the engine's blocks.
const blockLines = 1024

// tallier reads lines of estimates, in any order, by statistic and cell. A file may have any number, so its lines are
// scored as they come. A batch's are kept by replicate, for the engine to score beside its own.
type tallier struct {
	scenario *scenario.Scenario
	tests    []*student.Test // One for each level. If nil, outcomes are kept and not scored.
	Datasets                 // Those that the lines may be of.
	scope    string          // What a message calls them.
	taken    []string        // The names of the statistics that will stand beside these.

	series []*series
	byName map[seriesName]*series
}

func newTallier(s *scenario.Scenario, of Datasets, scope string) *tallier {
	return &tallier{scenario: s, Datasets: of, scope: scope, byName: map[seriesName]*series{}}
}

// seriesName identifies a series in a map, where a NaN α would equal nothing.
type seriesName struct {
	statistic, rule string
	alphaBits       uint64
}

// series is one statistic with one α. It has a scorer for one cell at a time, since lines mostly come cell by cell.
type series struct {
	cells   map[int]*cellLines
	current *cellLines
	scorer  *measure.Scorer

	hasOwnP, hasStudentsP bool
}

// cellLines is a series' tally in one cell.
type cellLines struct {
	engine.Reported
	seen map[int64]uint64 // A bit for each replicate.
}

// flush moves what the scorer holds into the current cell's tally.
func (s *series) flush() {
	if s.current != nil {
		s.current.Merge(s.scorer.Take())
		s.current = nil
	}
}

// read takes in one table of estimates.
func (t *tallier) read(ctx context.Context, name string, source io.Reader) error {
	reader, err := table.NewReader(ctx, name, source, table.Dialect{Wanted: []string{"replicate"}})
	if err != nil {
		return err
	}
	if err := requireColumns(reader); err != nil {
		return err
	}
	row := reader.NamedRow()
	return reader.Each(func(record []string) error {
		row.Fields = record
		line := parseLine(row)
		if row.Err != nil {
			return row.Err
		}
		if err := t.add(line); err != nil {
			return reader.Fault("%v", err)
		}
		return nil
	})
}

func (t *tallier) add(l line) error {
	last := t.Cells[len(t.Cells)-1].Number
	switch first := t.Cells[0].Number; {
	case l.cell < int64(first) || l.cell > int64(last):
		return fmt.Errorf("%s has no cell %d; its cells are %d to %d", t.scope, l.cell, first, last)
	case l.replicate < t.First || l.replicate > t.Last:
		return fmt.Errorf("%s has no replicate %d; its replicates are %d to %d", t.scope, l.replicate, t.First, t.Last)
	case l.statistic == "":
		return errors.New("the statistic has no name")
	case slices.Contains(t.taken, l.statistic):
		return fmt.Errorf("%s is among the scenario's statistics; give the command's another name",
			input.Quote(l.statistic))
	case l.ownP < 0 || l.ownP > 1:
		return fmt.Errorf("own_p is %v, and a p-value is from 0 to 1", l.ownP)
	}
	// A line's α may be the value of one of the scenario's rules, such as α = N. That is one series, though its number
	// changes with the cell. Where the scenario also lists the same number, the line counts for both.
	cell, followsRule, listed := &t.scenario.Cells[l.cell-1], false, false
	for _, own := range t.scenario.Series {
		if own.Statistic != l.statistic || cmp.Compare(own.AlphaIn(cell), l.alpha) != 0 {
			continue
		}
		if own.Alpha.Word == "" {
			listed = true
			continue
		}
		followsRule = true
		if err := t.addTo(measure.Outside{Name: l.statistic, AlphaRule: own.Alpha.Word}, cell, l); err != nil {
			return err
		}
	}
	if followsRule && !listed {
		return nil
	}
	return t.addTo(measure.Outside{Name: l.statistic, Alpha: l.alpha}, cell, l)
}

func (t *tallier) addTo(identity measure.Outside, cell *scenario.Cell, l line) error {
	s, err := t.find(identity)
	if err != nil {
		return err
	}
	lines := s.cells[cell.Number]
	if lines == nil {
		lines = &cellLines{Reported: engine.Reported{Outside: identity}, seen: map[int64]uint64{}}
		s.cells[cell.Number] = lines
	}
	word, bit := l.replicate/64, uint64(1)<<(l.replicate%64)
	if lines.seen[word]&bit != 0 {
		return fmt.Errorf("cell %d, replicate %d of %s is given twice", l.cell, l.replicate, input.Quote(l.statistic))
	}
	lines.seen[word] |= bit
	outcome := l.outcome(cell.Unit())
	s.hasOwnP = s.hasOwnP || outcome.HasOwnP()
	s.hasStudentsP = s.hasStudentsP || !outcome.HasOwnP() && outcome.Defined()
	if s.hasOwnP && s.hasStudentsP {
		return fmt.Errorf("%s has own_p in some lines, and in others an estimate but no own_p; "+
			"where the test failed, write NA for the difference too", input.Quote(l.statistic))
	}
	lines.Lines++
	if t.tests == nil {
		if lines.Outcomes == nil {
			lines.Outcomes = make([]estimator.Outcome, t.Last-t.First+1)
		}
		lines.Outcomes[l.replicate-t.First] = outcome
		return nil
	}
	if s.current != lines {
		s.flush()
		s.current, s.scorer = lines, measure.NewScorer(t.tests, cell.Target(0).Effect)
		s.scorer.KeepLogP = t.scenario.AdjustPower
	}
	s.scorer.Add(outcome)
	if lines.Lines%blockLines == 0 {
		lines.Merge(s.scorer.Take())
	}
	return nil
}

func (t *tallier) find(identity measure.Outside) (*series, error) {
	name := seriesName{identity.Name, identity.AlphaRule, math.Float64bits(identity.Alpha)}
	if s := t.byName[name]; s != nil {
		return s, nil
	}
	if err := summary.CheckOutside(t.scenario, len(t.taken), len(t.series)+1); err != nil {
		return nil, err
	}
	s := &series{cells: map[int]*cellLines{}}
	t.byName[name], t.series = s, append(t.series, s)
	return s, nil
}

// reported gives the series that have lines in a cell, counted from 1.
func (t *tallier) reported(cell int) (all []engine.Reported) {
	for _, s := range t.series {
		if lines := s.cells[cell]; lines != nil {
			s.flush()
			all = append(all, lines.Reported)
		}
	}
	return all
}
