package scenario

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/method"
)

// Range words the values that a key takes over the grid, as in "100", "20 to 500" or "mar or mnar".
// Where the classes differ, it gives those of each.
func (s *Scenario) Range(name string) string {
	if s.Key(name).stem != name {
		return s.rangeWhere(name, func(*Cell) bool { return true })
	}
	first, second := s.Range(name+"_1"), s.Range(name+"_2")
	if first == second {
		return first
	}
	return first + " in class 1 and " + second + " in class 2"
}

// rangeWhere is [Scenario.Range] over the cells that among accepts. It is empty if there are none.
func (s *Scenario) rangeWhere(name string, among func(*Cell) bool) string {
	const mostListed = 2
	key := s.Key(name)
	var words []string
	var numbers []float64
	for i := range s.Cells {
		switch value := key.Resolved(&s.Cells[i]); {
		case !among(&s.Cells[i]) || math.IsNaN(value.Number):
		case value.Word == "":
			numbers = append(numbers, value.Number)
		case !slices.Contains(words, value.Word):
			words = append(words, value.Word)
		}
	}
	slices.Sort(numbers)
	for _, x := range slices.Compact(numbers) {
		words = append(words, brief(x))
	}
	words = slices.Compact(words)
	if len(numbers) > 0 && len(words) > mostListed {
		return words[0] + " to " + words[len(words)-1]
	}
	return table.Either(words)
}

// brief gives a whole number in full, and any other to three digits.
func brief(x float64) string {
	if x == math.Trunc(x) {
		return number(x).String()
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', 3, 64), 64)
	if rounded == 1 || rounded == math.Trunc(rounded) && math.Abs(x-rounded) < 1e-3 { // 0.9999 is not 1.
		return strconv.FormatFloat(x, 'g', 8, 64)
	}
	return number(rounded).String()
}

// counted puts a noun after a range, as in "1 donor" or "5 or 10 donors".
func counted(count, noun string) string {
	if count == "1" {
		return "1 " + noun
	}
	return count + " " + noun + "s"
}

// ImputerText says how gaps are filled, and gives the settings that the methods read.
func (s *Scenario) ImputerText() string {
	const mostNamed = 8
	var linear, others []string
	for i := range s.Cells {
		imputer, group := s.Cells[i].Imputation, &others
		if imputer.Takes(method.Noise) {
			group = &linear
		}
		if !slices.Contains(*group, imputer.Name) {
			*group = append(*group, imputer.Name)
		}
	}
	noise := "with and without noise"
	switch s.rangeWhere("noise", imputerTakes(method.Noise)) {
	case "true":
		noise = "with noise"
	case "false":
		noise = "without noise"
	}
	var text string
	switch all := len(linear) + len(others); {
	case all > mostNamed:
		text = fmt.Sprintf("each of %d imputers", all) + unless(len(linear) == 0, ", the linear ones "+noise)
	case len(linear) == 0:
		text = table.Either(others)
	case len(others) == 0:
		text = table.Either(linear) + ", " + noise
	default:
		text = table.Either(append(others, linear...)) + "; " + table.List(linear) + " " + noise
	}
	return "Imputation: " + text + "." + s.settingsText()
}

func (s *Scenario) settingsText() string {
	var settings []string
	for _, setting := range []struct {
		key  method.Key
		noun string
	}{
		{method.Imputations, "imputation"}, {method.Donors, "donor"},
		{method.Trees, "tree"}, {method.Permutations, "shuffle"},
	} {
		everywhere := slices.ContainsFunc(s.Series, func(series Series) bool {
			return series.Method.Takes(setting.key)
		})
		count := s.rangeWhere(string(setting.key), func(c *Cell) bool {
			return everywhere || c.Imputation.Takes(setting.key)
		})
		if count != "" {
			settings = append(settings, counted(count, setting.noun))
		}
	}
	if s.OfTables() {
		if rank := s.rangeWhere("rank", imputerTakes(method.Rank)); rank != "" {
			settings = append(settings, "a rank of "+rank)
		}
	}
	for _, key := range s.parameterKeys() {
		settings = append(settings, key.Name+" = "+s.Range(key.Name))
	}
	return unless(settings == nil, " Methods that need them use "+table.List(settings)+".")
}

// DataBrief states what a reader needs to know of the data to read a table or a figure.
// What is at its plainest, such as normal errors, goes unsaid.
func (s *Scenario) DataBrief() string { return s.kind.brief(s) }

// DataText is a report's paragraph on how the data were made. It leaves nothing unsaid.
func (s *Scenario) DataText() string {
	var swept []string
	for _, axis := range s.Axes {
		names := strings.Join(Names(axis.Keys), " with ")
		swept = append(swept, fmt.Sprintf("%s (%s)", names, table.Plural(axis.Len(), "value")))
	}
	text := "Data. " + s.kind.data(s)
	if len(swept) > 0 {
		text += " The grid sweeps " + table.List(swept) + "."
	}
	return text
}

func featureData(s *Scenario) string {
	text := "Each dataset has two classes, a feature S with gaps, and a complete helper H. " + s.DataBrief()
	if mean := s.Range("mu"); !strings.Contains(text, "mean is "+mean) {
		text += " The feature's mean is " + mean + " in both classes."
	}
	if sd := s.Range("sigma"); !strings.Contains(text, "SD is "+sd) {
		text += " The feature's SD is " + sd + "."
	}
	if s.Range("errors") == "normal" {
		text += " Errors are normal."
	}
	text += " The slope of S on H is " + s.Range("a") + "."
	if s.anyCell(helperMoves) {
		text += " Where the feature's means differ, the helper's move with them along that slope"
		if s.Range("helper_effect") != "1" {
			text += ", by that share of the effect"
		}
		text += "."
	}
	return text
}

func featureBrief(s *Scenario) string {
	text := fmt.Sprintf("%s %s The correlation of feature and helper is %s.",
		s.sizeText(), s.gapsText(), s.Range("correlation"))
	if s.anyCell(func(c *Cell) bool { return !c.Null() }) {
		text += " The feature's mean is " + s.Range("mu") + "."
	}
	text += s.ifUnequal("sigma", "The feature's SD is %s.") +
		s.ifUnusual("errors", "Errors are %s.") +
		s.ifUnusual("helper_shift", "The helper is shifted by %s in class 2.") +
		s.ifUnusual("helper_effect", "The helper carries a share of %s of the effect.") +
		s.ifUnusual("curvature", "The curvature is %s.")
	if spares := s.Range("spare_helpers"); spares != "0" {
		text += fmt.Sprintf(" The data have %s, with a shift of %s SD in class 2.",
			counted(spares, "spare helper"), s.Range("spare_shift"))
	}
	return text
}

// ifUnusual is a space and a sentence on a key's range, or nothing if the key has its default in every cell.
func (s *Scenario) ifUnusual(name, format string) string {
	return unless(s.Range(name) == s.Key(name).Default().String(), " "+fmt.Sprintf(format, s.Range(name)))
}

// ifUnequal is the same, for a key that the classes may share in every cell.
func (s *Scenario) ifUnequal(name, format string) string {
	key := s.Key(name)
	differs := s.anyCell(func(c *Cell) bool { return math.IsNaN(key.Resolved(c).Number) })
	return unless(!differs, " "+fmt.Sprintf(format, s.Range(name)))
}

func (s *Scenario) sizeText() string {
	first, second := s.Range("n_1"), s.Range("n_2")
	text := "Each class has " + first + " rows"
	if first != second {
		text = "Class 1 has " + first + " rows and class 2 has " + second
	}
	if s.anyCell(func(c *Cell) bool { return c.Population.RandomClasses }) {
		text += ", on average where classes are random"
	}
	return text + "."
}

func (s *Scenario) gapsText() string {
	mechanism := s.Range("mechanism")
	if strength := s.rangeWhere("strength", isLogistic); strength != "" {
		mechanism += ", strength " + strength
	}
	return fmt.Sprintf("The missing fraction is %s (%s).", s.Range("missing"), mechanism)
}

func tableBrief(s *Scenario) string {
	text := fmt.Sprintf("Each table has %s features, in groups of %s with a correlation of %s. ",
		s.Range("features"), s.Range("group"), s.Range("correlation"))
	how := ", singly or in whole groups"
	switch s.Range("real_groups") {
	case "true":
		how = ", in whole groups"
	case "false":
		how = ""
	}
	if effect := s.rangeWhere("effect", func(c *Cell) bool { return c.Table.RealFeatures() > 0 }); effect == "" {
		text += "None of them differs between the classes. "
	} else {
		text += fmt.Sprintf("A share of %s of them differ between the classes, by %s SD%s. ",
			s.Range("real"), effect, how)
	}
	return text + s.sizeText() + " " + s.gapsText() +
		s.ifUnusual("mu_spread", "The features' means have a spread of %s SD.") +
		s.ifUnusual("sigma_spread", "The logarithms of the features' SDs have a spread of %s.") +
		s.ifUnequal("sigma", "A typical feature's SD is %s.") +
		s.ifUnusual("errors", "Errors are %s.") +
		s.ifUnusual("min_observed", "A feature is left out unless some class has a share of %s of its values.")
}

func tableData(s *Scenario) string {
	text := s.DataBrief() + " Gaps fall in every feature, and the real ones differ in either direction."
	if s.Range("errors") == "normal" {
		text += " Errors are normal."
	}
	return text + fmt.Sprintf(" A typical feature has a mean of %s and, in class 1, an SD of %s.",
		s.Range("mu"), s.Range("sigma_1"))
}
