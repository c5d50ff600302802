package view

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/list"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/summary"
)

// Selection is a part of a run, as the command line names it. The zero Selection is all of it.
type Selection struct {
	Statistics []string
	Where      []string // Each is KEY=VALUE, or KEY=A,B. Values of one key are alternatives.
	Labels     []string // Each is NAME=TEXT, which shows a statistic or an imputer under another name.
}

// Select is the part of a run that a selection names.
func Select(s *summary.Summary, selection Selection) (Run, error) {
	statistics, err := chooseStatistics(s.Statistics, selection.Statistics)
	if err != nil {
		return Run{}, err
	}
	conditions, err := parseConditions(s.Scenario, selection.Where)
	if err != nil {
		return Run{}, err
	}
	r := newRun(s, statistics)
	for _, c := range conditions {
		if r, err = r.where(c); err != nil {
			return r, err
		}
	}
	return r.relabel(selection.Labels)
}

// relabel shows methods under the names that pairs give them.
func (r Run) relabel(pairs []string) (Run, error) {
	r.labels = map[string]string{}
	for _, pair := range pairs {
		name, text, err := r.Method("--label", pair)
		if err != nil {
			return r, err
		}
		r.labels[name] = text
	}
	if axis := r.AxisOf(scenario.ImputationKey); axis >= 0 {
		r = r.At(axis, Steps(r.Axes[axis].Len())...) // This copies the axis's values.
		imputers := r.Values(scenario.ImputationKey)
		for step := range imputers {
			imputers[step].Word = r.VariantLabel(imputers[step].Word)
		}
	}
	return r, nil
}

// Method reads a flag's NAME=VALUE, where the name is that of a statistic or an imputer of the run.
func (r Run) Method(flag, pair string) (name, value string, err error) {
	names := slices.Clone(r.Summary.Statistics)
	for i := range r.Summary.Cells {
		names = append(names, r.Summary.Cells[i].Imputation.Name)
	}
	if slices.ContainsFunc(r.Statistics, r.FollowsCommand) {
		names = append(names, scenario.ExternalImputation)
	}
	name, value, _ = strings.Cut(pair, "=")
	index := indexOfName(names, name)
	if value = strings.TrimSpace(value); index < 0 || value == "" {
		return "", "", input.Errorf("%s %s: write NAME=VALUE, where NAME is one of %s",
			flag, input.Quote(pair), brief(names))
	}
	return names[index], value, nil
}

// indexOfName finds a name as it was typed, or else in any letter case and without padding.
func indexOfName(names []string, name string) int {
	if index := slices.Index(names, name); index >= 0 {
		return index
	}
	return slices.IndexFunc(names, func(have string) bool { return strings.EqualFold(have, strings.TrimSpace(name)) })
}

// chooseStatistics finds the asked names among all, in any letter case. An entry of asked is split at its commas,
// unless it is itself a name, since a user's own may hold a comma.
func chooseStatistics(all, asked []string) (chosen []string, err error) {
	if len(asked) == 0 {
		return all, nil
	}
	for _, list := range asked {
		names := []string{list}
		if !slices.Contains(all, list) {
			names = strings.Split(list, ",")
		}
		for _, name := range names {
			index := indexOfName(all, name)
			if index < 0 {
				return nil, input.Errorf("--statistics: the run has no statistic %s; it has %s",
					input.Quote(name), brief(all))
			}
			chosen = append(chosen, all[index])
		}
	}
	return list.Distinct(chosen), nil
}

// brief lists names for a message, each once.
func brief(names []string) string {
	return input.Shorten(strings.Join(list.Distinct(names), ", "), 400)
}

type condition struct {
	key    *scenario.Key
	values []scenario.Value
}

func parseConditions(s *scenario.Scenario, pairs []string) (conditions []condition, err error) {
	for _, pair := range pairs {
		name, list, paired := strings.Cut(pair, "=")
		key := s.Key(name)
		switch {
		case !paired:
			return nil, input.Errorf("--where %s: write KEY=VALUE, as in n=50 or imputation=pooled,by-class",
				input.Quote(pair))
		case key == scenario.StatisticsKey:
			return nil, input.Errorf("--where %s: choose statistics with --statistics", input.Quote(pair))
		case !slices.Contains(s.RowKeys(), key):
			return nil, input.Errorf("--where: %s is not a key that tells rows apart; %s",
				input.Quote(name), input.Nearest(name, scenario.Names(s.RowKeys())))
		}
		index := slices.IndexFunc(conditions, func(c condition) bool { return c.key == key })
		if index < 0 {
			index, conditions = len(conditions), append(conditions, condition{key: key})
		}
		for text := range strings.SplitSeq(strings.Trim(list, "[] "), ",") {
			value, err := s.ParseValue(key, strings.TrimSpace(text))
			if err != nil {
				return nil, input.Errorf("--where %s: %v", key.Name, err)
			}
			conditions[index].values = append(conditions[index].values, value)
		}
	}
	return conditions, nil
}

// holds reports whether a value is among some others but for rounding, which a derived value may have.
func holds(values []scenario.Value, v scenario.Value) bool {
	return slices.ContainsFunc(values, func(other scenario.Value) bool {
		return other.Word == v.Word && math.Abs(other.Number-v.Number) <= 1e-9*math.Abs(v.Number)
	})
}

// where narrows the run to the rows that meet a condition. It refuses a value that no row has, and rows that are not
// a grid of their own, as when the key follows from two swept keys.
func (r Run) where(c condition) (Run, error) {
	var have []scenario.Value
	var names []string
	for p := range r.Positions(r.Varying()) {
		value := r.Value(c.key, p)
		have, names = append(have, value), append(names, value.String())
	}
	for _, wanted := range c.values {
		if !holds(have, wanted) {
			return r, input.Errorf("--where: no row has %s=%s; its values are %s", c.key.Name, wanted, brief(names))
		}
	}
	meets := func(p Position) bool { return holds(c.values, r.Value(c.key, p)) }
	narrow, _ := r.Within(meets)
	if narrow.Size(r.Varying()) > len(r.Passing(r.Varying(), meets)) {
		return r, input.Errorf("--where: %s follows from several swept keys; choose by those, which are among %s",
			c.key.Name, brief(scenario.Names(r.VaryingKeys())))
	}
	return narrow, nil
}

// SweptKey finds a key that a flag names, which must vary in the space.
func (sp *Space) SweptKey(flag, name string) (*scenario.Key, error) {
	key := sp.scenario.Key(name)
	if !slices.Contains(sp.VaryingKeys(), key) {
		return nil, input.Errorf("%s: %s does not vary in these rows; the keys that do are %s",
			flag, input.Quote(name), cmp.Or(brief(scenario.Names(sp.VaryingKeys())), "none"))
	}
	return key, nil
}

// Measures finds the measures that --measure names, each of which must have a value in some row.
func (r Run) Measures(names []string) (measures []*measure.Measure, err error) {
	for _, name := range names {
		m := r.Summary.Measures.Named(strings.ReplaceAll(strings.ToLower(strings.TrimSpace(name)), "-", "_"))
		switch {
		case m == nil:
			return nil, input.Errorf("--measure: %s is not a measure; %s",
				input.Quote(name), input.Nearest(name, measure.Names(r.Summary.Measures.Measures)))
		case !r.Has(m):
			return nil, input.Errorf("--measure: %s is NA in all these rows. "+
				"An earlier release may not have stored it, "+
				"and a test with a p-value of its own has no interval", m.Name)
		}
		measures = append(measures, m)
	}
	return list.Distinct(measures), nil
}
