package features

import (
	"cmp"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
)

// featureRows reads a table that has a row for each feature, beside a sheet that holds the target and the helpers.
type featureRows struct {
	*pass
	reader  *table.Reader
	columns []int     // Of each sample in the two classes.
	values  []float64 // One feature's, in those samples.
	naming  int       // The column that names the features, or −1.
	ignored map[string]bool
	unseen  map[string]bool // Ignored names that no column or feature has had yet.
}

func readFeaturesInRows(p *pass, source Source) error {
	s := &featureRows{pass: p}
	sheet, err := s.readSheet(source.Sheet)
	if err != nil {
		return err
	}
	var names []string
	for _, row := range sheet {
		names = append(names, row.name)
	}
	s.reader, err = source.Table.Open(names)
	if err != nil {
		return err
	}
	s.readIgnored()
	inSheet, err := s.matchSamples(sheet)
	if err != nil {
		return err
	}
	s.use(s.reader)
	s.sortOtherColumns(inSheet)
	if err := s.sink.Samples(s.Table, &s.samples); err != nil {
		return err
	}
	if err := eachRow(s.reader, s.addRow); err != nil {
		return err
	}
	if err := cmp.Or(s.checkNames(), s.finish()); err != nil {
		return err
	}
	if last := s.Features[len(s.Features)-1]; summaryName.MatchString(last.Key) && s.options.Only == "" {
		s.warn("the last row, %s, looks like a summary, but is tested; --ignore leaves it out", input.Quote(last.Key))
	}
	return nil
}

// readIgnored takes --ignore to name columns or features. A feature's name may hold a comma, and is not known yet,
// so a value counts both whole and as a list.
func (s *featureRows) readIgnored() {
	s.ignored, s.unseen = map[string]bool{}, map[string]bool{}
	for _, value := range s.options.Ignore {
		s.ignored[table.Name(value)] = value != ""
	}
	for _, name := range splitList(s.options.Ignore, s.reader.Has) {
		if column := s.reader.Find(name); column >= 0 {
			s.ignored[s.reader.Header[column]] = true
		} else {
			s.ignored[table.Name(name)], s.unseen[table.Name(name)] = true, true
		}
	}
}

// sortOtherColumns picks the column that names the features: the first that is no sample, index or ignored column.
// Of the rest, it counts those of text, and names those of numbers, which may be samples that the sheet lacks.
func (s *featureRows) sortOtherColumns(inSheet map[int]bool) {
	s.naming = -1
	var unlisted []string
	leading := true // No sample has come yet.
	for column, name := range s.reader.Header {
		leading = leading && !inSheet[column]
		switch hasText := len(s.topTexts(s.reader, column)) > 0; {
		case inSheet[column] || s.ignored[name]:
		case countsRows(s.reader, column) || isUnnamed(name) && s.naming >= 0:
			s.unnamedColumns++
		case s.naming < 0 && (leading || hasText):
			s.naming = column
		case hasText:
			s.annotations = append(s.annotations, name)
		default:
			unlisted = append(unlisted, name)
		}
	}
	if unlisted != nil {
		s.warn("the sheet has no row for %s of the table, left out: %s",
			table.Plural(len(unlisted), "numeric column"), listNames(unlisted))
	}
}

func (s *featureRows) addRow(record []string) error {
	name, line := "", s.reader.Line
	if s.naming >= 0 {
		name = strings.Clone(table.Name(record[s.naming])) // Or it would keep its whole line in memory.
	}
	switch {
	case s.ignored[name]:
		for _, piece := range append(strings.Split(name, ","), name) {
			delete(s.unseen, table.Name(piece))
		}
		return nil
	case s.options.Only != "" && name != table.Name(s.options.Only):
		return nil
	case len(s.Features) == table.MaxColumns:
		return s.reader.Fault("has over %s features, the limit", table.Grouped(table.MaxColumns))
	}
	f := s.addFeature(name, line, &content{})
	s.values = s.values[:0]
	for _, column := range s.columns {
		field := record[column]
		x, k := s.format.parse(field)
		f.count(k, field, line)
		if s.options.transforms() && k.isNumber() {
			x = s.transform(f, x, field, line)
		}
		s.values = append(s.values, x)
	}
	return s.give(f, s.values)
}

// checkNames refuses a name in --ignore or --fit that turned out to be nobody's.
func (s *featureRows) checkNames() error {
	for _, name := range splitList(s.options.Ignore, s.reader.Has) {
		if s.unseen[table.Name(name)] {
			return input.At(s.File, 0, "no column or feature is named %s, which --ignore names", input.Quote(name))
		}
	}
	switch only := input.Quote(s.options.Only); {
	case s.options.Only == "" || len(s.Features) == 1:
		return nil
	case len(s.Features) > 1:
		return input.At(s.File, s.Features[1].place, "two features are named %s; rename the one that is not meant",
			only)
	default:
		return input.At(s.File, 0, "no feature is named %s, which --fit names", only)
	}
}
