package scenario

import (
	"slices"

	"gopkg.in/yaml.v3"
)

// The measures that an expectation can bound.
const (
	RejectionRate  = "rejection_rate"
	VarianceRatio  = "variance_ratio"
	Bias           = "bias"
	UndefinedShare = "undefined"
)

const maxExpectations = 1000

// Band is the range that a measure must lie in.
type Band struct {
	Measure   string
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
	place     place
}

// Fault is an error at the entry's line.
func (e *Expectation) Fault(format string, args ...any) error { return e.place.fault(format, args...) }

// DefaultUndefined is the band of the undefined share where an entry gives none.
var DefaultUndefined = Band{UndefinedShare, 0, 0.01}

func (r *reader) readExpect(s *Scenario) {
	set := r.settings["expect"]
	if set == nil {
		return
	}
	if len(items(set.node)) > maxExpectations {
		r.fail(set.place, "has more than %d entries, the limit", maxExpectations)
		return
	}
	for _, item := range items(set.node) {
		at := set.at(item)
		fields, ok := r.fields(at, resolve(item), "statistic", "where", RejectionRate, VarianceRatio, Bias, UndefinedShare)
		if !ok {
			continue
		}
		if fields["statistic"] == nil {
			r.fail(at, "the entry names no statistic")
			continue
		}
		entry := Expectation{place: at, Where: r.conditions(at, fields["where"])}
		entry.Statistic, _ = r.text(at, fields["statistic"])
		for _, measure := range []string{RejectionRate, VarianceRatio, Bias, UndefinedShare} {
			if fields[measure] != nil {
				entry.Bands = append(entry.Bands, r.band(at, measure, fields[measure]))
			}
		}
		if len(entry.Bands) == 0 {
			r.fail(at, "the entry has no band; give rejection_rate, variance_ratio or bias as [low, high]")
		}
		if fields[UndefinedShare] == nil {
			entry.Bands = append(entry.Bands, DefaultUndefined)
		}
		s.Expect = append(s.Expect, entry)
	}
}

func (r *reader) conditions(at place, node *yaml.Node) (conditions []Condition) {
	if node == nil {
		return nil
	}
	if node.Kind != yaml.MappingNode {
		r.fail(at.at(node), "where takes a mapping, such as {imputation: by-class, missing: 0.5}")
		return nil
	}
	for i := 0; i < len(node.Content) && len(r.faults) < maxErrors; i += 2 {
		key := r.key(at.at(node.Content[i]), node.Content[i].Value, rowKeys)
		if key == nil {
			continue
		}
		if slices.ContainsFunc(conditions, func(c Condition) bool { return c.Key == key }) {
			r.fail(at.at(node.Content[i]), "%s is given twice in where", key.Name)
		} else if value, ok := r.scalar(at, node.Content[i+1], key.parse); ok {
			conditions = append(conditions, Condition{key, value})
		}
	}
	return conditions
}

func (r *reader) band(at place, measure string, node *yaml.Node) Band {
	if node.Kind != yaml.SequenceNode || len(node.Content) != 2 {
		r.fail(at.at(node), "%s takes a band, [low, high]", measure)
		return Band{}
	}
	parse := anyNumber
	if measure == RejectionRate || measure == UndefinedShare {
		parse = share(func(x float64) bool { return x >= 0 && x <= 1 }, "from 0 to 1")
	}
	low, lowOK := r.scalar(at, node.Content[0], parse)
	high, highOK := r.scalar(at, node.Content[1], parse)
	if lowOK && highOK && (low.Number > high.Number || low == high && measure != UndefinedShare) {
		r.fail(at.at(node), "%s: the band's low end must be under its high end", measure)
	}
	return Band{measure, low.Number, high.Number}
}
