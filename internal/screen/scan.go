// Package screen tests each feature of a real table against a two-class target, in one pass over its rows.
package screen

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
)

// Options name the table's columns, and say how to read its values.
type Options struct {
	Target, Helper, Fit string // Helper and Fit may be empty.
	Ignore, Gaps        []string
	Classes             []string // Two labels, or nil.
	DecimalComma        bool
}

// Table is what one pass learnt of a table.
type Table struct {
	File, Target string
	Labels       [2]string
	Sizes        [2]int

	features             []*column
	helper               *column // Nil without one.
	unlabelled, inOthers int
	textColumns          []string
	mixedColumns         []string // A warning for each text column that also has numbers.
	indexColumns         int
	suggester            *suggester
	fitted               *column
	fittedShape          [2]measure.Sums
}

type scanner struct {
	*Table
	reader       *table.Reader
	format       *numberFormat
	labels       labels
	target       int
	values       []float64 // The current row's values, by feature.
	helperGaps   int
	firstGapLine int
}

// Scan reads a table.
func Scan(reader *table.Reader, options Options) (*Table, error) {
	s := &scanner{Table: &Table{File: reader.File}, reader: reader, format: newNumberFormat(options.DecimalComma, options.Gaps)}
	if err := errors.Join(s.chooseClasses(options.Classes), s.chooseColumns(options)); err != nil {
		return nil, err
	}
	if err := reader.Each(s.add); err != nil {
		return nil, err
	}
	if err := s.finish(); err != nil {
		return nil, err
	}
	return s.Table, nil
}

func (s *scanner) chooseClasses(classes []string) error {
	for _, label := range classes {
		s.labels.chosen = append(s.labels.chosen, table.Name(label))
	}
	if chosen := s.labels.chosen; chosen != nil && (len(chosen) != 2 || strings.EqualFold(chosen[0], chosen[1])) {
		return input.Errorf("--classes takes two different labels, as in --classes control,treated")
	}
	return nil
}

// indexName matches the column of row numbers that R and pandas write, and pandas' name for it when read back.
var indexName = regexp.MustCompile(`^(Unnamed: \d+)?$`)

func (s *scanner) chooseColumns(options Options) (err error) {
	if s.target, err = s.reader.Require(options.Target); err != nil {
		return err
	}
	s.Target = s.reader.Header[s.target]
	ignored := map[int]bool{s.target: true}
	for _, name := range options.Ignore {
		index, err := s.reader.Require(name)
		if err != nil {
			return err
		}
		ignored[index] = true
	}
	columns := make([]column, len(s.reader.Header)) // One block, since every row walks through them in order.
	for i, name := range s.reader.Header {
		columns[i] = column{index: i, name: name}
		if indexName.MatchString(name) {
			s.indexColumns++
		} else if !ignored[i] {
			s.features = append(s.features, &columns[i])
		}
	}
	s.values = make([]float64, len(s.features))

	if options.Helper == "" {
		s.suggester = &suggester{}
		return nil
	}
	index, err := s.reader.Require(options.Helper)
	if err != nil {
		return err
	} else if index == s.target {
		return input.Errorf("--helper can't be the target: imputing from the label is what makes the naive test liberal")
	}
	s.helper = &column{index: index, name: s.reader.Header[index]}
	if options.Fit != "" {
		if index, err = s.reader.Require(options.Fit); err != nil {
			return err
		}
		if s.fitted = &columns[index]; index == s.helper.index || !slices.Contains(s.features, s.fitted) {
			return input.Errorf("--fit needs a feature, not the target, the helper or an ignored column")
		}
		s.features, s.values = []*column{s.fitted}, s.values[:1]
	}
	return nil
}

func (s *scanner) add(record []string) error {
	label := table.Name(record[s.target])
	if s.format.isGap(label) && indexOfLabel(s.labels.chosen, label) < 0 {
		s.unlabelled++
		return nil
	}
	class := s.labels.class(label)
	if class < 0 {
		if s.inOthers++; s.labels.chosen == nil && len(s.labels.met) > labelsListed {
			return s.checkLabels()
		}
		return nil
	}
	s.Sizes[class]++
	h := s.helperValue(record)
	for i, c := range s.features {
		x, ok := s.format.parse(record[c.index])
		if !ok {
			c.addText(strings.TrimSpace(record[c.index]), s.reader.Line)
		} else if c.needsRescale(x) {
			factor := c.rescale(x)
			c.classes[0].Rescale(1, factor)
			c.classes[1].Rescale(1, factor)
		}
		s.values[i] = x
		c.classes[class].Add(h, x*c.scale)
	}
	if s.suggester != nil {
		s.suggester.add(class, s.features, s.values)
	}
	if s.fitted != nil && !math.IsNaN(s.values[0]) {
		s.fittedShape[class].Add(s.values[0], 0)
	}
	return nil
}

// helperValue is the row's scaled helper. Faults are only counted here, so that the message can give their number.
func (s *scanner) helperValue(record []string) float64 {
	if s.helper == nil {
		return 0
	}
	h, ok := s.format.parse(record[s.helper.index])
	switch {
	case !ok:
		s.helper.addText(strings.TrimSpace(record[s.helper.index]), s.reader.Line)
		return 0
	case math.IsNaN(h):
		if s.helperGaps++; s.helperGaps == 1 {
			s.firstGapLine = s.reader.Line
		}
		return 0
	case s.helper.needsRescale(h):
		factor := s.helper.rescale(h)
		for _, c := range s.features {
			c.classes[0].Rescale(factor, 1)
			c.classes[1].Rescale(factor, 1)
		}
	}
	s.helper.classes[0].Observed++
	return h * s.helper.scale
}

func (s *scanner) checkLabels() error {
	for i, label := range s.labels.chosen {
		if s.Sizes[i] == 0 {
			return input.At(s.File, 0, "no row has the label %s that --classes names; %s has %s", input.Quote(label), input.Quote(s.Target), s.labels.list())
		}
	}
	if s.labels.chosen == nil && len(s.labels.met) != 2 {
		return input.At(s.File, 0, "the target %s needs two labels, but has %s; --classes A,B picks two from more (labels that are gaps or in --na: %d)",
			input.Quote(s.Target), s.labels.list(), s.unlabelled)
	}
	return nil
}

func (s *scanner) checkHelper() error {
	switch h := s.helper; {
	case h == nil:
	case h.checkKind(s.File) != nil:
		return h.checkKind(s.File)
	case h.texts > 0:
		return input.At(s.File, h.firstTextLine, "the helper %s must be numbers, but has %s", input.Quote(h.name), input.Quote(h.firstText))
	case s.helperGaps > 0:
		return input.At(s.File, s.firstGapLine, "the helper %s has %s in the rows kept, the first here; a helper must be complete",
			input.Quote(h.name), table.Plural(s.helperGaps, "gap"))
	}
	return nil
}

func (s *scanner) leaveOutText(c *column) {
	if s.textColumns = append(s.textColumns, c.name); c.numbers() > 0 {
		s.mixedColumns = append(s.mixedColumns, fmt.Sprintf("column %s is left out as text, though it has %s; if %s (line %d) means a gap, add it to --na",
			input.Quote(c.name), table.Plural(c.numbers(), "number"), input.Quote(c.firstText), c.firstTextLine))
	}
}

// mostFaults is how many columns are named in errors or warnings.
const mostFaults = 10

func (s *scanner) finish() error {
	if err := cmp.Or(s.checkLabels(), s.checkHelper()); err != nil {
		return err
	}
	if s.suggester != nil {
		s.suggester.start(s.features)
	}
	var faults []error
	var numeric []*column
	for _, c := range s.features {
		if err := c.checkKind(s.File); err != nil {
			faults = append(faults, err)
		} else if c.texts > 0 {
			s.leaveOutText(c)
		} else {
			numeric = append(numeric, c)
		}
	}
	if s.features = numeric; len(faults) > 0 {
		return errors.Join(faults[:min(len(faults), mostFaults)]...)
	} else if len(numeric) == 0 {
		return input.At(s.File, 0, "has no numeric feature to test.%s %s", s.LeftOut(), strings.Join(s.mixedColumns[:min(len(s.mixedColumns), 1)], ""))
	}

	var swapped bool
	if s.Labels, swapped = s.labels.ordered(); swapped {
		slices.Reverse(s.Sizes[:])
		for _, c := range s.features {
			slices.Reverse(c.classes[:])
		}
	}
	return nil
}
