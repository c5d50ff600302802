// Package scan reads a real table in one pass, for screening or auditing.
//
// It sorts the samples into two classes by a target, and tells features from text and from row numbers. Of each feature
// it keeps the moments that every t-test needs, with the helpers, in memory that only the columns set. It holds the
// values too, up to a limit, for whoever must shuffle them. Anything that could be misread is refused with its line and
// its cure, and whatever is left out is counted.
//
// [Rows] reads a table with a row for each sample, and [Columns] one with a column for each, beside a sample sheet.
package scan

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
)

// Options name the table's columns, and say how to read its values.
type Options struct {
	Target string
	Only   string // If set, the one feature to read.
	// These hold flags' values as they were typed, each of which may be a list.
	Helpers, Ignore, Gaps []string
	Classes               []string // Two labels, or nil.

	Decimal                      Decimal
	Log2, ZeroIsGap, ExactLabels bool
	Hold                         Holding
	Suggest                      bool // Look for helpers, if none is given.
}

// Opener opens a table, whose header holds one of the wanted names.
type Opener func(wanted []string) (*table.Reader, error)

// Table is what one pass learnt of a table.
type Table struct {
	File, Target string
	Labels       [2]string
	Sizes        [2]int
	Features     []*Column
	ClassOf      []uint8 // For each row, while any feature is held.
	Log2         bool
	Warnings     []string

	helpers   helpers
	suggester *suggester
	leftOut
}

type scanner struct {
	*Table
	options Options
	format  *numberFormat
	labels  *labels
	target  int
	// catchUp, if set, takes in any rows that wait. It must come before a change to the helpers' part of the sums.
	catchUp func()
}

func newScanner(options Options) *scanner {
	s := &scanner{Table: &Table{Log2: options.Log2}, options: options}
	s.helpers.newVariable() // The feature's.
	return s
}

func (t *Table) warn(format string, args ...any) {
	t.Warnings = append(t.Warnings, fmt.Sprintf(format, args...))
}

// setFormat prepares to read the numbers of a file.
func (s *scanner) setFormat(reader *table.Reader) {
	gaps, warnings := gapTokens(s.options.Gaps, s.options.Decimal)
	if s.format == nil {
		s.Warnings = append(s.Warnings, warnings...)
	}
	s.File, s.format = reader.File, newNumberFormat(s.options.Decimal, reader.Delimiter(), gaps)
}

// findSampleColumns finds the target and the helpers, in the file that has a row for each sample.
func (s *scanner) findSampleColumns(reader *table.Reader) (err error) {
	s.setFormat(reader)
	s.labels, err = newLabels(s.options, s.format)
	if err != nil {
		return err
	}
	s.target, err = requireOne(reader, s.options.Target)
	if err != nil {
		return err
	}
	s.Target = reader.Header[s.target]
	for _, name := range splitList(s.options.Helpers, isColumnOf(reader)) {
		index, err := requireOne(reader, name)
		switch {
		case err != nil:
			return err
		case index == s.target:
			return input.Errorf("--helper can't be the target: " +
				"imputing from the label is what makes the naive test liberal")
		case s.helperAt(index) == nil:
			h := &Helper{Name: reader.Header[index], content: s.newContent(), index: index}
			s.helpers.list = append(s.helpers.list, h)
		}
	}
	return nil
}

// eachRow visits a table's rows, of which there must be some.
func eachRow(reader *table.Reader, visit func(record []string) error) error {
	if err := reader.Each(visit); err != nil || reader.Top != nil {
		return err
	}
	return input.At(reader.File, 0, "has no row under its header")
}

func isColumnOf(reader *table.Reader) func(string) bool {
	return func(name string) bool { return reader.Find(name) >= 0 }
}

// requireOne finds a column whose name must not be shared.
func requireOne(reader *table.Reader, name string) (int, error) {
	index, err := reader.Require(name)
	if err == nil && reader.IsShared(index) {
		err = input.At(reader.File, 0, "two columns are named %s; rename the one that is not meant", input.Quote(name))
	}
	return index, err
}

func (s *scanner) helperAt(index int) *Helper {
	for _, h := range s.helpers.list {
		if h.index == index {
			return h
		}
	}
	return nil
}

// addSample takes in a sample's label and helpers, and leaves the helpers' variables in s.helpers.row.
// It reports false for a sample of neither class.
func (s *scanner) addSample(record []string, line int, hold bool) (class int, kept bool) {
	class = s.labels.class(record[s.target])
	switch class {
	case noLabel:
		s.unlabelled++
		return 0, false
	case otherClass:
		s.inOthers++
		return 0, false
	}
	s.Sizes[class]++
	for _, h := range s.helpers.list {
		x := s.readHelper(h, record[h.index], line)
		h.encode(x, s.helpers.row)
		if hold {
			h.values.add(x)
		}
	}
	if hold {
		s.ClassOf = append(s.ClassOf, uint8(class))
	}
	return class, true
}

func (s *scanner) addFeature(name string, place int, fields *content) *Column {
	c := newColumn(name, place, fields)
	if s.options.Hold != HoldNothing {
		c.values = &series{}
	}
	s.Features = append(s.Features, c)
	return c
}

// transforms reports whether a feature's numbers must go through [scanner.transform].
func (o *Options) transforms() bool { return o.ZeroIsGap || o.Log2 }

// transform turns a feature's number into the value that will be tested.
func (s *scanner) transform(c *Column, x float64, field string, line int) float64 {
	switch {
	case c.IsHelper:
	case x == 0 && s.options.ZeroIsGap:
		return math.NaN()
	case !s.options.Log2:
	case x > 0:
		return math.Log2(x)
	case c.notPositive == nil:
		c.notPositive = newExample(field, line)
	}
	return x
}

// mostFaults is how many columns are named in errors or warnings.
const mostFaults = 10

// finish keeps the features that are numbers, names them, and puts the classes in order.
// place is the word for where a feature is in the file, and helpers are those that share the file.
func (s *scanner) finish(place string, helpers []*Helper) error {
	var faults []error
	var numeric []*Column
	for _, c := range s.Features {
		switch err := s.checkFeature(c); {
		case err != nil:
			faults = append(faults, err)
		case c.isText():
			s.leaveOutText(c)
		default:
			numeric = append(numeric, c)
		}
	}
	s.Features = numeric
	if len(faults) > 0 {
		return errors.Join(faults[:min(len(faults), mostFaults)]...)
	}
	if len(numeric) == 0 {
		return input.At(s.File, 0, "has no numeric feature to test. %s %s", s.LeftOut(), strings.Join(s.Warnings, "; "))
	}
	if err := s.checkMarks(helpers, numeric); err != nil {
		return err
	}
	s.nameFeatures(place)
	s.warnOfZeros()
	s.Warnings = append(s.labels.warnings(), s.Warnings...)
	s.orderClasses()
	return nil
}

func (s *scanner) checkFeature(c *Column) error {
	if c.isText() && (c.IsHelper || isUnnamed(c.Key)) {
		return nil
	}
	noun := "column"
	if s.featuresInRows {
		noun = "feature"
	}
	if err := c.check(s.File, noun, c.Name); err != nil || c.notPositive == nil || c.isText() {
		return err
	}
	return input.At(s.File, c.notPositive.line, "--log2 needs positive values, but %s has %s. If 0 means a gap, use "+
		"--zero-is-gap; to leave the feature out, use --ignore", input.Quote(c.Name), input.Quote(c.notPositive.field))
}

// nameFeatures gives names of their own to features that share one, or have none.
func (s *scanner) nameFeatures(place string) {
	uses := make(map[string]int, len(s.Features))
	for _, c := range s.Features {
		uses[c.Key]++
	}
	var renamed []string
	for _, c := range s.Features {
		switch {
		case isUnnamed(c.Key):
			c.Name = fmt.Sprintf("%s %d", place, c.place)
		case uses[c.Key] > 1:
			c.Name = fmt.Sprintf("%s (%s %d)", c.Key, place, c.place)
		default:
			continue
		}
		renamed = append(renamed, c.Name)
	}
	if renamed != nil {
		s.warn("a name is blank or shared, so it is given with its %s, for %s: %s",
			place, table.Plural(len(renamed), "feature"), listNames(renamed))
	}
}

func (s *scanner) warnOfZeros() {
	var names []string
	for _, c := range s.Features {
		if c.zerosLookLikeGaps() && !s.Log2 {
			names = append(names, c.Name)
		}
	}
	if names != nil {
		s.warn("zeros abound among the positive values of %s, such as %s. They are tested as values; "+
			"if they mean gaps, use --zero-is-gap", table.Plural(len(names), "feature"), input.Quote(names[0]))
	}
}

func (s *scanner) orderClasses() {
	var swapped bool
	s.Labels, swapped = s.labels.ordered()
	if !swapped {
		return
	}
	slices.Reverse(s.Sizes[:])
	for _, c := range s.Features {
		slices.Reverse(c.Classes[:])
	}
	for row := range s.ClassOf {
		s.ClassOf[row] ^= 1
	}
}

// Describe says what was read, and what was left out.
func (t *Table) Describe() string {
	scale := ""
	if t.Log2 {
		scale = ", as log₂,"
	}
	return strings.TrimSpace(fmt.Sprintf("%s%s against %s. Class 1 is %s (n = %d) and class 2 is %s (n = %d). %s",
		table.Plural(len(t.Features), "feature"), scale, input.Quote(t.Target),
		input.Quote(t.Labels[0]), t.Sizes[0], input.Quote(t.Labels[1]), t.Sizes[1], t.LeftOut()))
}
