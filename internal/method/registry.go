// Package method is the registry of the imputers and statistics that a scenario can name.
//
// An entry carries all that the rest of the program needs to know of a method: its label and style, the keys
// that it reads, the fit that it makes, its theory and its cost. Nothing else depends on its name. The built-in
// entries are listed in imputers.go, statistics.go and table_builtin.go, and a user's are added beside them.
package method

import (
	"math"
	"slices"
	"strings"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/method/theory"
	"example.com/imputesim/internal/numeric/fit"
)

// Key is a scenario key that only some methods read.
type Key string

// The keys that only some methods read.
const (
	Alpha        Key = "alpha"
	Noise        Key = "noise"
	KnownLine    Key = "known_a" // With known_b and known_sigma_eps.
	Imputations  Key = "imputations"
	Donors       Key = "donors"
	Trees        Key = "trees"
	Permutations Key = "permutations"
	Rank         Key = "rank"
)

// Settings are the values of those keys in a cell.
type Settings struct {
	Noise                                          bool
	Line                                           fit.KnownLine
	Imputations, Donors, Trees, Permutations, Rank int
	// Parameters are the user's own keys, as in "k=3 mode=fast". They are text, so that settings can be compared.
	Parameters string

	Alpha     float64
	AutoAlpha bool // Each dataset gets its own α, by formula.
	// LargestLevel lets a test skip work on a p-value that no level could reject. At 1, every p-value is exact.
	LargestLevel float64
	// SmallestLevel says how many shuffles a table's selection needs.
	SmallestLevel float64
}

// Defaults are the settings where a scenario gives none. A table's shuffles have no cap unless one is given.
var Defaults = Settings{Imputations: 20, Donors: 5, Trees: 100, Rank: 3, Alpha: 1}

// DefaultPermutations are the shuffles of one feature's test, which has no rounds and so can't go without a cap.
const DefaultPermutations = 999

// AtLevel is the settings for selecting features at one level.
func (s Settings) AtLevel(level float64) Settings {
	s.SmallestLevel, s.LargestLevel = level, level
	return s
}

// Size is the mean size of a cell's datasets.
type Size struct {
	Observed, Missing, Helpers float64
	ClassTerm                  bool // The class is a predictor beside the helpers.
}

// Work is roughly the time that a method that reads rows takes on one dataset, in units of the time to draw a row.
// It weights the progress bar, and keeps a slow method's blocks short.
type Work func(Settings, Size) float64

// Imputer is an entry for the imputation key.
type Imputer struct {
	Name  string
	New   func(Settings) estimator.Method
	Reads []Key
	Needs estimator.Needs
	Work  Work // Nil is little.

	// Fit is the linear imputation that it is or, unless Linear, the one most like it.
	Fit    fit.Method
	Linear bool
	// NeedsFit says that it fails wherever Fit does.
	NeedsFit bool
	// Requires is what else it needs of a dataset, for a warning about undefined replicates.
	Requires string
	Origin   Origin
	Table    *TableImputer // Set in the entries of [Registry.ForTables].
}

// Statistic is an entry for the statistics key, or stands for one that another program computes.
type Statistic struct {
	Name, Label, Summary string
	Style                int // Its colour and marker: its place in the registry, or −1 for an outside one.
	New                  func(Settings) engine.Statistic
	Reads                []Key
	Needs                estimator.Needs
	Work                 Work           // Nil is little.
	Theory               theory.Formula // Nil if there is none.

	// OwnFit is the fit that the statistic makes for itself, where it ignores the scenario's imputer.
	OwnFit *fit.Method
	// FitsOnlyForGaps says that it makes no such fit where nothing is missing.
	FitsOnlyForGaps bool
	// UsesModel says that it reads the imputer's slopes or residual variance, and not only what was imputed.
	UsesModel bool
	Origin    Origin
	Table     *TableTest // Set in the entries of [Registry.ForTables].
}

// Origin says who wrote a method.
type Origin int

// The origins.
const (
	BuiltIn Origin = iota
	Users          // In Go, added to the registry.
	Outside        // In another program, which gives only its estimates.
)

// NewOutside is the entry for a statistic that another program computes.
func NewOutside(name string) *Statistic {
	return &Statistic{Name: name, Label: name, Summary: "computed by another program", Style: -1, Origin: Outside}
}

// Takes reports whether the statistic reads a key.
func (s *Statistic) Takes(key Key) bool { return slices.Contains(s.Reads, key) }

// Takes reports whether the imputer reads a key.
func (im *Imputer) Takes(key Key) bool { return slices.Contains(im.Reads, key) }

// HasForeignFit reports whether it is a user's linear imputer, of whose fit nothing is known.
func (im *Imputer) HasForeignFit() bool { return !im.Linear && im.Needs == estimator.Moments }

// UsesImputer reports whether the statistic may depend on the scenario's imputer.
func (s *Statistic) UsesImputer() bool {
	if s.Table != nil {
		return !s.Table.IgnoresImputer
	}
	return s.OwnFit == nil && s.Origin != Outside
}

// FitAfter is the fit that the statistic's variance ratio rests on, after an imputer.
// A statistic that is not built in is taken to make the most demanding one.
func (s *Statistic) FitAfter(imputer *Imputer) fit.Method {
	switch {
	case s.Origin != BuiltIn:
		return fit.ByClass
	case s.OwnFit != nil:
		return *s.OwnFit
	case imputer.Linear || s.UsesModel:
		return imputer.Fit
	}
	return fit.Mean // Donors' values are bounded, whatever slope picked them.
}

// CanBeDefined reports false if the statistic is always undefined after the imputer, where no class has more observed
// rows than observed gives it. hasGaps says which classes have a gap in every dataset.
func (s *Statistic) CanBeDefined(imputer *Imputer, observed [2]float64, helpers int, hasGaps [2]bool) bool {
	needed, skipsWholeClass := fit.Mean, false
	switch {
	case min(observed[0], observed[1]) < 2:
		return false
	case s.OwnFit != nil && (hasGaps[0] || hasGaps[1] || !s.FitsOnlyForGaps):
		needed = *s.OwnFit
	case !hasGaps[0] && !hasGaps[1]:
	case s.Origin == BuiltIn && s.UsesModel:
		needed = imputer.Fit
	case s.Origin == BuiltIn && imputer.NeedsFit:
		needed, skipsWholeClass = imputer.Fit, !imputer.Linear && imputer.Fit == fit.ByClass
	}
	for class := range observed {
		if skipsWholeClass && !hasGaps[class] {
			observed[class] = math.Inf(1)
		}
	}
	return needed.Defined(observed[0], observed[1], helpers)
}

// Registry lists imputers and statistics, in the order that they were added.
type Registry struct {
	Imputers   []*Imputer
	Statistics []*Statistic

	// These are the user's. Only [Registry.ForTables] lists them.
	tableImputers []*Imputer
	tableTests    []*Statistic
	sketches      []Sketch // Of all the user's methods.
}

// Standard holds the built-in methods alone. Don't add to it: use [New].
var Standard = New()

// New returns a registry with the built-in methods.
func New() *Registry {
	r := new(Registry)
	r.addBuiltInImputers()
	r.addBuiltInStatistics()
	return r
}

// Imputer finds an imputer, or returns nil.
func (r *Registry) Imputer(name string) *Imputer {
	if i := slices.IndexFunc(r.Imputers, func(im *Imputer) bool { return im.Name == name }); i >= 0 {
		return r.Imputers[i]
	}
	return nil
}

// Statistic finds a statistic, or returns nil.
func (r *Registry) Statistic(name string) *Statistic {
	if i := slices.IndexFunc(r.Statistics, func(s *Statistic) bool { return s.Name == name }); i >= 0 {
		return r.Statistics[i]
	}
	return nil
}

// ImputerNames lists the imputers' names.
func (r *Registry) ImputerNames() (names []string) {
	for _, imputer := range r.Imputers {
		names = append(names, imputer.Name)
	}
	return names
}

// StatisticNames lists the statistics' names.
func (r *Registry) StatisticNames() (names []string) {
	for _, statistic := range r.Statistics {
		names = append(names, statistic.Name)
	}
	return names
}

// Needed says which methods read a key, for a scenario that sets it and has none of them.
func (r *Registry) Needed(key Key) string {
	imputers := slices.DeleteFunc(r.ImputerNames(), func(name string) bool { return !r.Imputer(name).Takes(key) })
	statistics := slices.DeleteFunc(r.StatisticNames(), func(name string) bool { return !r.Statistic(name).Takes(key) })
	var choices []string
	if len(imputers) > 0 {
		choices = append(choices, "imputation: "+strings.Join(imputers, " or "))
	}
	if len(statistics) > 0 {
		choices = append(choices, strings.Join(statistics, " or ")+" among the statistics")
	}
	return "it needs " + strings.Join(choices, ", or ")
}
