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
	place     *setting
}

// Fault is an error at the entry's line.
func (e *Expectation) Fault(format string, args ...any) error { return e.place.fault(format, args...) }

// defaultUndefined is the band of the undefined share where an entry gives none.
var defaultUndefined = Band{UndefinedShare, 0, 0.01}

func (r *reader) readExpect() {
	entries := r.settings["expect"].items()
	if len(entries) > maxExpectations {
		r.fail(r.settings["expect"], "has more than %d entries, the limit", maxExpectations)
		return
	}
	for _, entry := range entries {
		r.readExpectation(entry)
	}
}

func (r *reader) readExpectation(set *setting) {
	bounded := append(measure.Names(r.Measures.Measures), UndefinedShare)
	fields, ok := r.fields(set, append([]string{"statistic", "where", "verdict"}, bounded...)...)
	if !ok {
		return
	}
	if fields["statistic"] == nil {
		r.fail(set, "the entry names no statistic")
		return
	}
	entry := Expectation{place: set, Where: r.conditions(fields["where"]), Verdicts: r.verdicts(fields["verdict"])}
	entry.Statistic, _ = r.text(fields["statistic"])
	for _, name := range bounded {
		if fields[name] != nil {
			entry.Bands = append(entry.Bands, r.band(fields[name], name))
		}
	}
	if len(entry.Bands) == 0 && fields["verdict"] == nil {
		r.fail(set, "the entry has no band; give a verdict, or a measure such as %s as [low, high]",
			r.Measures.Judged.Name)
	}
	if fields[UndefinedShare] == nil {
		entry.Bands = append(entry.Bands, defaultUndefined)
	}
	r.Expect = append(r.Expect, entry)
}

func (r *reader) verdicts(set *setting) (verdicts []measure.Verdict) {
	items := set.items()
	if set != nil && (len(items) == 0 || len(items) > len(r.Measures.Verdicts)) {
		r.fail(set, "verdict takes one or a few, such as [%s, %s]", r.Measures.Verdicts[0], measure.Inconclusive)
		return nil
	}
	for _, value := range r.list(items, oneOf(r.Measures.Verdicts...)) {
		verdicts = append(verdicts, measure.Verdict(value.Word))
	}
	return verdicts
}

func (r *reader) conditions(set *setting) (conditions []Condition) {
	if set != nil && set.node.Kind != yaml.MappingNode {
		r.fail(set, "where takes a mapping, such as {imputation: by-class, missing: 0.5}")
	}
	among := r.RowKeys()
	for name, given := range set.entries {
		key := r.key(given, name, among)
		if key == nil {
			continue
		}
		parse := r.parser(key)
		if key == ImputationKey && r.OfTables() && fold(given.node.Value) == ExternalImputation {
			parse = oneOf(ExternalImputation)
		}
		if slices.ContainsFunc(conditions, func(c Condition) bool { return c.Key == key }) {
			r.fail(given, "%s is given twice in where", key.Name)
		} else if value, ok := r.scalar(given, parse); ok {
			conditions = append(conditions, Condition{key, value})
		}
	}
	return conditions
}

func (r *reader) band(set *setting, name string) Band {
	if len(set.items()) != 2 {
		r.fail(set, "%s takes a band, [low, high]", name)
		return Band{}
	}
	parse, fractions := anyNumber, []measure.Scale{measure.Share, measure.Fraction}
	if name == UndefinedShare || slices.Contains(fractions, r.Measures.Named(name).Scale) {
		parse = proportion
	}
	ends := r.list(set.items(), parse)
	if ends == nil {
		return Band{}
	}
	low, high := ends[0].Number, ends[1].Number
	if low > high || low == high && name != UndefinedShare {
		r.fail(set, "%s: the band's low end must be under its high end", name)
	}
	return Band{name, low, high}
}
