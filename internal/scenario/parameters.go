package scenario

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method"
)

// Limits on the user's own keys.
const (
	maxParameters    = 20
	longestParameter = 40
)

// A parameter's name must suit a variable of the environment. A word as its value must be safe in a CSV field.
var (
	parameterName = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_]*$`)
	parameterWord = regexp.MustCompile(`^[\pL\pN_][\pL\pN_./+-]*$`)
)

// otherColumns are the columns of summary.csv and solve.csv that are neither keys nor measures.
var otherColumns = strings.Fields(`cell undefined missing_realised alpha_rule empirical_variance rejection_low
	rejection_high fdr_low fdr_high theory_variance theory_variance_ratio theory_rejection_rate verdict note holds_level
	key solution solution_low solution_high achieved achieved_mcse`)

// readParameters makes a key of each entry of parameters, with the entry as its setting.
func (r *reader) readParameters(set *setting) {
	if set.node.Kind != yaml.MappingNode || len(set.node.Content) > 2*maxParameters {
		r.fail(set, "takes a mapping of up to %d keys of your own, such as {k: [3, 5, 10]}", maxParameters)
		return
	}
	release := r.keys[len(r.keys)-1].Release // So that their columns follow those of all the kind's keys.
	// Cells are numbered alike whatever the file's order, so that a tool that sorts a record's keys does no harm.
	entries := set.keyed()
	slices.SortStableFunc(entries, func(a, b *setting) int { return strings.Compare(fold(a.key), fold(b.key)) })
	for _, entry := range entries {
		name, index := entry.key, len(r.parameterKeys())
		if fault := r.parameterFault(name); fault != "" {
			r.fail(set.part(entry.node, entry.line), "%s %s", input.Quote(name), fault)
			continue
		}
		r.keys = append(slices.Clip(r.keys), &Key{
			Name: name, Label: name, Symbol: name, Release: release,
			Resolved: func(c *Cell) Value { return c.parameters[index] },
			apply: func(c *Cell, v Value) {
				c.parameters = append(c.parameters, v)
				c.Settings.Parameters = strings.TrimSpace(c.Settings.Parameters + " " + name + "=" + v.String())
			},
			parameter: true, parse: parameterValue, idle: withoutUsersCode,
		})
		r.settings[name] = entry
	}
}

// parameterFault says why a name can't be a parameter's, or returns "".
func (r *reader) parameterFault(name string) string {
	columns := slices.Clone(otherColumns)
	oneFeature := measure.OneFeature.WithVersus().With(measure.AdjustedPower)
	for _, m := range slices.Concat(oneFeature.Measures, measure.Tables.WithVersus().Measures) {
		columns = append(columns, m.Name, m.MCSEColumn())
	}
	switch {
	case !parameterName.MatchString(name) || len(name) > longestParameter:
		return fmt.Sprintf("is no name for a parameter, which is a letter and then up to %d letters, digits or _",
			longestParameter-1)
	case find(name, r.parameterKeys()) != nil:
		return "is given twice"
	case featureKey(name) != nil || find(name, tableKeys) != nil:
		return "is a key of imputesim's own; choose another name, such as my_" + name
	case indexFolded(columns, name) >= 0:
		return "is a column of the results; choose another name, such as my_" + name
	}
	return ""
}

// parameterValue reads a number, or else a word as it was typed.
func parameterValue(text string) (Value, error) {
	if _, err := input.Number(text); err == nil {
		return anyNumber(text)
	}
	if text = input.Plain(text); !parameterWord.MatchString(text) || table.IsGap(text) {
		return Value{}, fmt.Errorf("%s is neither a number nor a word of letters, digits and _ . / + -, other than NA",
			input.Quote(text))
	}
	return word(text), nil
}

// hasCommand reports whether another program is scored, or was in the run that the scenario was read from.
func (s *Scenario) hasCommand() bool {
	return s.Loader.Command || s.Loader.Elsewhere || s.Record != nil && (s.Record.HadCommand || s.Record.HadEstimates)
}

func (s *Scenario) parameterKeys() []*Key { return s.keys[len(s.kind.cellKeys):] }

// settingsFor gives the cell's settings for a method of some origin. Only a user's is given the parameters, so cells
// that differ only in those share a built-in method's work, and its random draws.
func (c *Cell) settingsFor(origin method.Origin) method.Settings {
	settings := c.Settings
	if origin != method.Users {
		settings.Parameters = ""
	}
	return settings
}

// Variables are the cell's parameters for a command's environment, each as in "IMPUTESIM_K=3".
func (c *Cell) Variables() (variables []string) {
	for setting := range strings.FieldsSeq(c.Settings.Parameters) {
		name, value, _ := strings.Cut(setting, "=")
		variables = append(variables, "IMPUTESIM_"+strings.ToUpper(name)+"="+value)
	}
	return variables
}
