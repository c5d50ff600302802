package features

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/host/tablefile"
)

// pass is the state of one reading, and the steps that are the same whichever way round the table is.
type pass struct {
	*Table
	options Options
	sink    Sink

	gaps    []string      // The tokens of --na.
	format  *numberFormat // Of the file being read.
	labels  *labels
	target  int // Its column.
	drops   []*drop
	loading loading
	samples Samples // Those whose values the sink gets next.
}

func (p *pass) open(file *tablefile.File, wanted []string) (*table.Reader, error) {
	reader, err := file.Open(wanted)
	if file.Chosen != "" {
		p.infer("the sheet %s of %s", input.Quote(file.Chosen), file.Name)
	}
	return reader, err
}

// openSamples opens the file that has a row for each sample.
func (p *pass) openSamples(file *tablefile.File) (*table.Reader, error) {
	reader, err := p.open(file, []string{p.options.Target})
	if err != nil {
		return nil, err
	}
	p.readGapTokens()
	p.use(reader)
	p.labels, err = newLabels(p.options, p.format)
	return reader, err
}

// use makes a file the one whose numbers are read, and that messages name.
func (p *pass) use(reader *table.Reader) {
	p.File, p.format = reader.File, newNumberFormat(p.options.Decimal, reader.Delimiter(), p.gaps)
}

// findSampleColumns finds the target and the helpers.
func (p *pass) findSampleColumns(reader *table.Reader) (err error) {
	p.target, err = reader.Require(p.options.Target)
	if err != nil {
		return err
	}
	p.Target = reader.Header[p.target]
	for _, name := range splitList(p.options.Helpers, reader.Has) {
		column, err := reader.Require(name)
		switch {
		case err != nil:
			return err
		case column == p.target:
			return input.Errorf("--helper can't be the target: " +
				"imputing from the label is what makes the naive test liberal")
		case !p.isHelper(column):
			p.Helpers = append(p.Helpers, &Helper{Name: reader.Header[column], column: column})
		}
	}
	return nil
}

func (p *pass) helperColumns() (columns []int) {
	for _, h := range p.Helpers {
		columns = append(columns, h.column)
	}
	return columns
}

func (p *pass) isHelper(column int) bool {
	return slices.ContainsFunc(p.Helpers, func(h *Helper) bool { return h.column == column })
}

// eachRow visits a table's rows, of which there must be some.
func eachRow(reader *table.Reader, visit func(record []string) error) error {
	if err := reader.Each(visit); err != nil || reader.Top != nil {
		return err
	}
	return input.At(reader.File, 0, "has no row under its header")
}

// addSample adds a row's class and helpers to p.samples. It reports false for a sample of neither class.
func (p *pass) addSample(record []string, line int) bool {
	class := p.labels.class(record[p.target])
	switch class {
	case noLabel:
		p.unlabelled++
		return false
	case otherClass:
		p.inOthers++
		return false
	}
	p.Sizes[class]++
	s, next := &p.samples, len(p.samples.Classes)
	s.Classes = append(s.Classes, uint8(class))
	s.Helpers = slices.Grow(s.Helpers, 1)[:next+1] // This uses an earlier batch's row again.
	s.Helpers[next] = s.Helpers[next][:0]
	for _, h := range p.Helpers {
		s.Helpers[next] = append(s.Helpers[next], h.read(p.format, record[h.column], line))
	}
	return true
}

func (p *pass) addFeature(name string, place int, fields *content) *Feature {
	empty := Class{Low: math.Inf(1), High: math.Inf(-1)}
	f := &Feature{
		Name: name, Key: name, Index: len(p.Features), Classes: [2]Class{empty, empty},
		content: fields, place: place, leastPositive: math.Inf(1),
	}
	p.Features = append(p.Features, f)
	return f
}

// transforms reports whether the features' numbers must go through [pass.transform].
func (o *Options) transforms() bool { return o.ZeroIsGap || o.Log2 }

// transform applies --zero-is-gap and --log2 to the number x, which was read from the field.
func (p *pass) transform(f *Feature, x float64, field string, line int) float64 {
	switch {
	case f.IsHelper:
	case x == 0 && p.options.ZeroIsGap:
		return math.NaN()
	case !p.Log2:
	case x > 0:
		return math.Log2(x)
	case f.notPositive == nil:
		f.notPositive = newExample(field, line)
	}
	return x
}

// announce tells the sink of p.samples.
func (p *pass) announce() error {
	p.loading.begin(p.samples.Classes)
	return p.sink.Samples(p.Table, &p.samples)
}

// give hands the sink a feature's values in p.samples.
func (p *pass) give(f *Feature, values []float64) error {
	f.tally(values, p.samples.Classes)
	if scored := p.loading.levelOf(f); scored != nil {
		p.loading.add(scored, values)
	}
	return p.sink.Values(f, values)
}

// mostNamed is how many columns or labels a message names.
const mostNamed = 10

// finish keeps the features that are numbers, names them, and puts the classes in order.
func (p *pass) finish() error {
	p.countDrops()
	var faults []error
	var numeric []*Feature
	for _, f := range p.Features {
		switch err := p.checkFeature(f); {
		case err != nil:
			faults = append(faults, err)
		case f.IsText():
			p.leaveOutText(f)
		default:
			numeric = append(numeric, f)
		}
	}
	p.Features = numeric
	if len(faults) > 0 {
		return errors.Join(faults[:min(len(faults), mostNamed)]...)
	}
	if len(numeric) == 0 {
		return input.At(p.File, 0, "has no numeric feature to test. %s %s", p.Remarks(), strings.Join(p.Warnings, "; "))
	}
	if err := p.checkMarks(); err != nil {
		return err
	}
	p.nameFeatures()
	if err := p.leaveOutSparse(); err != nil {
		return err
	}
	p.Labels = p.labels.names()
	p.warnOfZeros()
	p.warnOfScale()
	p.warnOfLoading()
	p.Warnings = append(p.labels.warnings(), p.Warnings...)
	p.orderClasses()
	return nil
}

// checkFeature refuses a feature that is numbers but for a few fields, or that has a value with no logarithm.
func (p *pass) checkFeature(f *Feature) error {
	switch {
	case f.IsText() && (f.IsHelper || isUnnamed(f.Key)):
		return nil
	case f.IsText():
		return f.check(p.File, p.word("column", "feature"), f.Name)
	case f.notPositive != nil:
		return input.At(p.File, f.notPositive.line, "--log2 needs positive values, but %s has %s. If 0 means a gap, "+
			"use --zero-is-gap; to leave the feature out, use --ignore",
			input.Quote(f.Name), input.Quote(f.notPositive.field))
	}
	return nil
}

// word picks the word that suits the way round that the table is.
func (t *Table) word(samplesInRows, featuresInRows string) string {
	if t.FeaturesInRows {
		return featuresInRows
	}
	return samplesInRows
}

// nameFeatures adds its place in the file to the name of a feature that shares one, or has none.
func (p *pass) nameFeatures() {
	uses := make(map[string]int, len(p.Features))
	for _, f := range p.Features {
		uses[f.Key]++
	}
	place := p.word("column", "line")
	var renamed []string
	for _, f := range p.Features {
		switch {
		case isUnnamed(f.Key):
			f.Name = fmt.Sprintf("%s %d", place, f.place)
		case uses[f.Key] > 1:
			f.Name = fmt.Sprintf("%s (%s %d)", f.Key, place, f.place)
		default:
			continue
		}
		renamed = append(renamed, f.Name)
	}
	if renamed != nil {
		p.warn("a name is blank or shared, so it is given with its %s, for %s: %s",
			place, table.Plural(len(renamed), "feature"), listNames(renamed))
	}
}

// orderClasses makes class 1 the one whose label sorts first, unless --classes gave the order. Until now it has been
// the one that was met first.
func (p *pass) orderClasses() {
	if p.labels.chosen != nil || !sortsBefore(p.Labels[1], p.Labels[0]) {
		return
	}
	slices.Reverse(p.Labels[:])
	slices.Reverse(p.Sizes[:])
	for _, f := range p.Features {
		slices.Reverse(f.Classes[:])
	}
	p.sink.SwapClasses()
}
