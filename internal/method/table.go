package method

import (
	"fmt"
	"slices"

	"example.com/imputesim/internal/pipeline"
)

// TableSize is the size of a table, and the share of its values that are gaps.
type TableSize struct {
	Rows, Features int
	Missing        float64
}

// TableImputer is how an [Imputer] works on whole tables.
type TableImputer struct {
	New func(Settings) pipeline.Imputer
	// Seconds is roughly the processor time that one table takes.
	Seconds func(Settings, TableSize) float64
	// Check refuses settings that can't work on a table of this size.
	Check func(Settings, TableSize) error

	OneFeature       bool // It is a one-feature imputer, applied column by column.
	LearnsFromOthers bool // It fills a feature from other features, through which it can learn the class.
	SeesClass        bool
}

// TableTest is how a [Statistic] works on whole tables.
type TableTest struct {
	New func(Settings) pipeline.Test
	// Seconds is roughly the processor time that one table takes.
	Seconds func(Settings, TableSize) float64

	IgnoresImputer         bool
	NeedsOneFeatureImputer bool // It reads the imputer's fit, which only a one-feature imputer has.
	LearnsFromOthers       bool // A feature's difference draws on the features that are like it.
	AssumesEqualSpread     bool // It is liberal where the smaller class is the more variable.
}

// Follows reports whether a table's test can be run after an imputer.
func (s *Statistic) Follows(imputer *Imputer) bool {
	return !s.Table.NeedsOneFeatureImputer || imputer.Table.OneFeature
}

// CommandTests are the tests that follow a command which proves to be an imputer of tables: naive and moderated where
// they are among those chosen, or naive if neither is.
func CommandTests(chosen []*Statistic) (tests []pipeline.Test) {
	for _, test := range []pipeline.Test{pipeline.Naive, pipeline.Moderated} {
		if slices.ContainsFunc(chosen, func(s *Statistic) bool { return s.Name == test.Name && s.Origin == BuiltIn }) {
			tests = append(tests, test)
		}
	}
	if tests == nil {
		return []pipeline.Test{pipeline.Naive}
	}
	return tests
}

// ForTables returns a registry of all that can work on whole tables: the built-in table methods, the one-feature
// methods applied column by column, and the user's table methods. Each of its entries has a Table.
//
// A user's method hides a built-in table method of the same name, so that a program keeps working when a release
// takes a name that it had chosen.
func (r *Registry) ForTables() *Registry {
	tables := new(Registry)
	imputers, statistics := r.bothKinds().ImputerNames(), r.bothKinds().StatisticNames()
	for _, imputer := range builtInTableImputers() {
		if checkName("imputer", imputer.Name, imputers) == nil {
			tables.Imputers = append(tables.Imputers, imputer)
		}
	}
	for _, imputer := range r.Imputers {
		if !imputer.Takes(KnownLine) { // No line is known for the helper that a table's feature finds.
			tables.Imputers = append(tables.Imputers, adaptImputer(*imputer))
		}
	}
	tables.Imputers = append(tables.Imputers, r.tableImputers...)

	// A built-in statistic has one style in both kinds of scenario, and the user's follow them all.
	style := len(Standard.Statistics)
	add := func(entry *Statistic) {
		if entry.Origin == Users || entry.New == nil {
			entry.Style, style = style, style+1
		}
		tables.Statistics = append(tables.Statistics, entry)
	}
	for _, statistic := range builtInTableTests() {
		if checkName("test", statistic.Name, statistics) == nil {
			add(statistic)
		}
	}
	for _, statistic := range r.Statistics {
		add(adaptStatistic(*statistic))
	}
	for _, test := range r.tableTests {
		add(new(*test))
	}
	return tables
}

// settingsText tells apart the settings under which a method that reads some keys gives different results.
func settingsText(s Settings, reads []Key) string {
	unread := func(key Key) bool { return !slices.Contains(reads, key) }
	for key, value := range map[Key]*int{
		Imputations: &s.Imputations, Donors: &s.Donors, Trees: &s.Trees, Permutations: &s.Permutations, Rank: &s.Rank,
	} {
		if unread(key) {
			*value = 0
		}
	}
	if unread(Alpha) {
		s.Alpha, s.AutoAlpha = 0, false
	}
	s.Noise = s.Noise && !unread(Noise)
	return fmt.Sprint(s)
}
