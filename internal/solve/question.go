package solve

import (
	"math"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/scenario"
)

// mostSearches bounds the rows of solve.csv, each of which costs about as much as ten cells of a run.
const mostSearches = 10_000

// Question asks at which value of a key a measure reaches a target.
type Question struct {
	Scenario *scenario.Scenario // Its cells are the settings of the other keys.
	Key      *scenario.Key
	Measure  *measure.Measure
	Target   float64

	between []float64 // The ends of the search, or nil to choose them.
	whole   bool
}

// Ask reads a question from the flags --for, --target and --between, the last of which may be empty.
func Ask(s *scenario.Scenario, key, target, between string) (*Question, error) {
	q := &Question{Scenario: s, Key: s.Key(key)}
	if err := q.checkKey(key); err != nil {
		return nil, err
	}
	if err := q.readTarget(target); err != nil {
		return nil, err
	}
	if err := q.readBetween(between); err != nil {
		return nil, err
	}
	var overrides []scenario.Override
	if values := s.Values(q.Key); len(values) > 1 { // The search takes the place of the key's own sweep.
		overrides = append(overrides, scenario.Setting("--for", q.Key, values[0]))
	}
	if q.Measure == measure.AdjustedPower {
		overrides = append(overrides, scenario.Override{Key: "adjust_power", Value: "true"})
	}
	var err error
	if q.Scenario, err = s.With(overrides...); err != nil {
		return nil, err
	}
	q.Scenario.Path, q.Scenario.Warnings = s.Path, s.Warnings
	q.Key = q.Scenario.Key(key) // A parameter's key belongs to the scenario that declares it.
	if s = q.Scenario; len(s.Cells)*len(s.Series)*len(s.Levels) > mostSearches {
		return nil, input.Errorf("the scenario has over %s rows to solve for, the limit; fix some keys with --set",
			table.Grouped(mostSearches))
	}
	return q, nil
}

func (q *Question) checkKey(typed string) error {
	s := q.Scenario
	numeric := slices.DeleteFunc(s.RowKeys(), func(key *scenario.Key) bool {
		return key.Resolved != nil && key.Resolved(&s.Cells[0]).Word != ""
	})
	if !slices.Contains(numeric, q.Key) {
		return input.Errorf("--for: %s is not a numeric key of this scenario; %s",
			input.Quote(typed), input.Nearest(typed, scenario.Names(numeric)))
	}
	for _, class := range []string{q.Key.Name + "_1", q.Key.Name + "_2"} {
		if s.Sets(class) && !q.Key.IsParameter() {
			return input.Errorf("--for: %s is for both classes, but the scenario sets %s; solve for one class's key, "+
				"or remove %[2]s", q.Key.Name, class)
		}
	}
	return nil
}

func (q *Question) readTarget(text string) (err error) {
	name, value, ok := strings.Cut(text, "=")
	measures := q.Scenario.Measures
	if q.Scenario.Key("adjust_power") != nil && !q.Scenario.AdjustPower {
		measures = measures.With(measure.AdjustedPower)
	}
	if !ok {
		return input.Errorf("--target: write MEASURE=VALUE, as in %s=0.8", q.power().Name)
	}
	name = strings.ToLower(strings.ReplaceAll(input.Plain(name), "-", "_"))
	switch q.Measure = measures.Named(name); {
	case name == "power":
		return input.Errorf("--target: power is called %s here", q.power().Name)
	case q.Measure == nil:
		return input.Errorf("--target: this scenario has no measure %s; %s",
			input.Quote(name), input.Nearest(name, measure.Names(measures.Measures)))
	}
	isShare := q.Measure.Scale == measure.Share || q.Measure.Scale == measure.Fraction
	switch q.Target, err = input.Number(value); {
	case err != nil:
		return input.Errorf("--target: %v", err)
	case isShare && !(q.Target > 0 && q.Target < 1):
		return input.Errorf("--target: %s is a share, so give a value between 0 and 1, such as 0.8 or 80%%", name)
	case math.IsInf(q.Target, 0):
		return input.Errorf("--target: %s is too large", input.Quote(value))
	}
	return nil
}

// power is the measure that is called power where a method holds its level.
func (q *Question) power() *measure.Measure {
	if merit := q.Scenario.Measures.Merit; merit != nil {
		return merit
	}
	return q.Scenario.Measures.Judged
}

// accepts reports whether the key takes a value.
func (q *Question) accepts(text string) bool {
	_, err := q.Scenario.ParseValue(q.Key, text)
	return err == nil
}

// readBetween reads the ends of the search. A parameter's are by default those of its list, and it is taken to need
// whole numbers if it has been given no others.
func (q *Question) readBetween(text string) error {
	var ends []scenario.Value
	for end := range strings.SplitSeq(text, ",") {
		if value, err := q.Scenario.ParseValue(q.Key, end); err == nil {
			ends = append(ends, value)
		} else if text != "" {
			return input.Errorf("--between: %v", err)
		}
	}
	if text != "" && len(ends) != 2 {
		return input.Errorf("--between: write two numbers with a comma between them, as in 10,200")
	}
	known := ends
	q.whole = q.accepts("2") && !q.accepts("2.5")
	if q.Key.IsParameter() {
		known = slices.Concat(ends, q.Scenario.Values(q.Key))
		q.whole = !slices.ContainsFunc(known, func(v scenario.Value) bool { return v.Number != math.Trunc(v.Number) })
		if text == "" {
			ends = known
		}
	}
	if ends == nil {
		return nil
	}
	q.between = []float64{math.Inf(1), math.Inf(-1)}
	for _, end := range ends {
		q.between[0], q.between[1] = min(q.between[0], end.Number), max(q.between[1], end.Number)
	}
	if q.between[0] == q.between[1] || slices.ContainsFunc(known, func(v scenario.Value) bool { return v.Word != "" }) {
		return input.Errorf("a search for %s needs two different numbers, as in --between 1,20", q.Key.Name)
	}
	return nil
}
