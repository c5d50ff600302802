package features

import (
	"cmp"
	"slices"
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
	kept    []int     // The columns of --keep.
	decoys  decoys
	ignored map[string]bool
	unseen  map[string]bool // Ignored names that no column or feature has had yet.
}

func readFeaturesInRows(p *pass, source Source) error {
	s := &featureRows{pass: p}
	if err := s.start(source); err != nil {
		return err
	}
	if err := eachRow(s.reader, s.addRow); err != nil {
		return err
	}
	if err := cmp.Or(s.checkNames(), s.finish()); err != nil {
		return err
	}
	s.decoys.warn(s.Table)
	if last := s.Features[len(s.Features)-1]; summaryName.MatchString(last.Key) && s.options.Only == "" {
		s.warn("the last row, %s, looks like a summary, but is tested; --ignore leaves it out", input.Quote(last.Key))
	}
	return nil
}

// start reads the sheet and the table's header, and settles what each of the table's columns is.
func (s *featureRows) start(source Source) error {
	sheet, err := s.readSheet(source.Sheet)
	if err != nil {
		return err
	}
	s.reader, err = s.open(source.Table, sheet.wanted())
	if err != nil {
		return err
	}
	m, err := sheet.match(s.reader, s.options.SamplePrefix)
	if err := cmp.Or(err, s.findDrops(s.reader, sheet.reader), s.findNamedColumns()); err != nil {
		return err
	}
	if m.sheetColumn > 0 && s.options.SampleColumn == "" {
		s.infer("samples named by the column %s of %s", sheet.title(m.sheetColumn), sheet.reader.File)
	}
	if m.affix != (affix{}) {
		s.infer("samples in the columns %s", m.affix.quoted())
	}
	s.readIgnored()
	inSheet, err := s.addSamples(sheet, m)
	if err != nil {
		return err
	}
	s.use(s.reader)
	s.learnGrouping(s.reader, s.columns)
	s.sortOtherColumns(inSheet, m)
	return s.announce()
}

// findNamedColumns finds those of --names and --keep.
func (s *featureRows) findNamedColumns() (err error) {
	for _, name := range splitList(s.options.Keep, s.reader.Has) {
		column, err := s.reader.Require(name)
		if err != nil {
			return err
		}
		if !slices.Contains(s.kept, column) {
			s.kept, s.Kept = append(s.kept, column), append(s.Kept, s.reader.Header[column])
		}
	}
	if s.naming = -1; s.options.Names != "" {
		s.naming, err = s.reader.Require(s.options.Names)
	}
	return err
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

// sortOtherColumns decides what each column that is not a sample is for. inSheet marks the samples' columns.
//
// Unless --names has chosen one, the first that is not ignored or row numbers names the features. If it comes after a
// sample's column, it must also hold text other than a decoy's + mark. The rest are counted as left out. A numeric one
// that is named like the samples gets a warning, since it may be a sample that the sheet lacks.
func (s *featureRows) sortOtherColumns(inSheet map[int]bool, m match) {
	s.decoys.header = s.reader.Header
	var unlisted []string
	leading := true // No sample has come yet.
	for column, name := range s.reader.Header {
		if inSheet[column] {
			leading = false
			continue
		}
		s.decoys.watch(column)
		dropsBy := func(d *drop) bool { return d.reader == s.reader && d.column == column }
		texts := s.topTexts(s.reader, column)
		couldName := leading || slices.ContainsFunc(texts, func(field string) bool { return !isMark(field) })
		switch {
		case s.ignored[name] || column == s.naming:
		case countsRows(s.reader, column) || isUnnamed(name) && s.naming >= 0:
			s.unnamedColumns++
		case s.naming < 0 && couldName:
			s.naming = column
			s.infer("features named by the column %s", columnTitle(s.reader, column))
		case slices.ContainsFunc(s.drops, dropsBy) || slices.Contains(s.kept, column):
		case len(texts) > 0 || slices.Contains(s.decoys.marks, column):
			s.annotations = append(s.annotations, name)
		case m.couldBeSample(column, name):
			unlisted = append(unlisted, name)
		default:
			s.otherColumns++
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
	case s.isDropped(s.reader, record), s.options.Only != "" && name != table.Name(s.options.Only):
		return nil
	case len(s.Features) == table.MaxColumns:
		return s.reader.Fault("has over %s features, the limit", table.Grouped(table.MaxColumns))
	}
	f := s.addFeature(name, line, &content{})
	for _, column := range s.kept {
		f.Kept = append(f.Kept, strings.Clone(table.Name(record[column])))
	}
	s.decoys.add(name, record)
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
