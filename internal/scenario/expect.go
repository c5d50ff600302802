package scenario

import (
	"slices"

	"gopkg.in/yaml.v3"

	"example.com/imputesim/internal/measure"
)

// UndefinedShare is what an expectation can bound beside the measures: the share of undefined replicates.
const UndefinedShare = "undefined"

const maxExpectations = 1000

// Band is the range that a measure must lie in.
type Band struct {
	Measure   string // The name of a measure, or [UndefinedShare].
	Low, High float64
}

// Condition picks the rows in which a key has a value.
type Condition struct {
	Key   *Key
	Value Value
}

// Expectation is one entry of expect. Its last band is always that of the undefined share.
type Expectation struct {
	Statistic string // Any name, since it may be that of external estimates.
	Where     []Condition
	Bands     []Band
	Verdicts  []measure.Verdict // The verdict must be one of these, if there are any.
	place     place
}

// Fault is an error at the entry's line.
func (e *Expectation) Fault(format string, args ...any) error { return e.place.fault(format, args...) }

// defaultUndefined is the band of the undefined share where an entry gives none.
var defaultUndefined = Band{UndefinedShare, 0, 0.01}

func (r *reader) readExpect() {
	set := r.settings["expect"]
	if set == nil {
		return
	}
	if len(items(set.node)) > maxExpectations {
		r.fail(set.place, "has more than %d entries, the limit", maxExpectations)
		return
	}
	for _, item := range items(set.node) {
		if entry, ok := r.expectation(set.at(item), resolve(item)); ok {
			r.Expect = append(r.Expect, entry)
		}
	}
}

func (r *reader) expectation(at place, node *yaml.Node) (entry Expectation, ok bool) {
	bounded := append(measure.Names(r.Measures.Measures), UndefinedShare)
	fields, ok := r.fields(at, node, append([]string{"statistic", "where", "verdict"}, bounded...)...)
	if !ok {
		return entry, false
	}
	if fields["statistic"] == nil {
		r.fail(at, "the entry names no statistic")
		return entry, false
	}
	entry = Expectation{
		place: at, Where: r.conditions(at, fields["where"]), Verdicts: r.verdicts(at, fields["verdict"]),
	}
	entry.Statistic, _ = r.text(at, fields["statistic"])
	for _, name := range bounded {
		if fields[name] != nil {
			entry.Bands = append(entry.Bands, r.band(at, name, fields[name]))
		}
	}
	if len(entry.Bands) == 0 && fields["verdict"] == nil {
		r.fail(at, "the entry has no band; give a verdict, or a measure such as %s as [low, high]",
			r.Measures.Judged.Name)
	}
	if fields[UndefinedShare] == nil {
		entry.Bands = append(entry.Bands, defaultUndefined)
	}
	return entry, true
}

func (r *reader) verdicts(at place, node *yaml.Node) (verdicts []measure.Verdict) {
	if node != nil && (len(items(node)) == 0 || len(items(node)) > len(r.Measures.Verdicts)) {
		r.fail(at.at(node), "verdict takes one or a few, such as [%s, %s]",
			r.Measures.Verdicts[0], measure.Inconclusive)
		return nil
	}
	for _, value := range r.list(at, node, oneOf(r.Measures.Verdicts...)) {
		verdicts = append(verdicts, measure.Verdict(value.Word))
	}
	return verdicts
}

func (r *reader) conditions(at place, node *yaml.Node) (conditions []Condition) {
	if node == nil {
		return nil
	}
	if node.Kind != yaml.MappingNode {
		r.fail(at.at(node), "where takes a mapping, such as {imputation: by-class, missing: 0.5}")
		return nil
	}
	for name, given := range r.entries(node) {
		key := r.key(at.at(name), name.Value, r.RowKeys())
		if key == nil {
			continue
		}
		parse := r.parser(key)
		if key == ImputationKey && r.OfTables() && fold(given.Value) == ExternalImputation {
			parse = oneOf(ExternalImputation)
		}
		if slices.ContainsFunc(conditions, func(c Condition) bool { return c.Key == key }) {
			r.fail(at.at(name), "%s is given twice in where", key.Name)
		} else if value, ok := r.scalar(at, given, parse); ok {
			conditions = append(conditions, Condition{key, value})
		}
	}
	return conditions
}

func (r *reader) band(at place, name string, node *yaml.Node) Band {
	if node.Kind != yaml.SequenceNode || len(node.Content) != 2 {
		r.fail(at.at(node), "%s takes a band, [low, high]", name)
		return Band{}
	}
	parse, fractions := anyNumber, []measure.Scale{measure.Share, measure.Fraction}
	if name == UndefinedShare || slices.Contains(fractions, r.Measures.Named(name).Scale) {
		parse = proportion
	}
	low, lowOK := r.scalar(at, node.Content[0], parse)
	high, highOK := r.scalar(at, node.Content[1], parse)
	if lowOK && highOK && (low.Number > high.Number || low == high && name != UndefinedShare) {
		r.fail(at.at(node), "%s: the band's low end must be under its high end", name)
	}
	return Band{name, low.Number, high.Number}
}
