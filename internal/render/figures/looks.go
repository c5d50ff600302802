package figures

import (
	"cmp"
	"slices"

	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/render/view"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/plots"
)

const (
	mostStatistics = 16 // How many can have a look of their own. Only a file of estimates has more.
	// MostCurves is how many curves a panel can be asked to overlay. Unasked, it overlays at most mostUnasked.
	MostCurves  = 48
	mostUnasked = 10
)

// overlaid is the run with the asked key overlaid. If none was asked for, it overlays the imputers where they are what
// is being compared: in a run of pipelines, beside the user's own imputer, under a single test, or given a colour.
func (r run) overlaid() run {
	if axis := r.AxisOf(r.Together); axis >= 0 {
		if r.Axes[axis].Len() > 1 {
			r.Run = r.Overlay(axis)
		}
		return r
	}
	axis := r.AxisOf(scenario.ImputationKey)
	placed := func(key *scenario.Key) bool { return r.AxisOf(key) == axis }
	if axis < 0 || r.Axes[axis].Len() == 1 || placed(r.X) || slices.ContainsFunc(r.Panels, placed) {
		return r
	}
	crossed, most := r.Overlay(axis), mostUnasked
	coloured := slices.ContainsFunc(crossed.Variants, func(name string) bool { return r.Colors[name] != nil })
	if coloured || len(crossed.Varying()) == 0 { // With nothing else swept, each gets a row and not a curve.
		most = MostCurves
	}
	usersImputer := func(s view.Statistic) bool { return s.Variant != "" && s.Users }
	compared := coloured || r.Summary.Measures.Merit != nil || len(r.Statistics) == 1 ||
		slices.ContainsFunc(crossed.Statistics, usersImputer)
	if compared && len(crossed.Statistics) <= most {
		r.Run = crossed
	}
	return r
}

// looks gives each statistic its look, under the style that [styleAt] gives it. With an overlaid key the colour tells
// the key's value, and the shape tells the test, unless there is only one. The user's own methods are bold.
func (r run) looks() map[plots.Style]plots.Look {
	looks, styles := map[plots.Style]plots.Look{}, r.testStyles()
	colors := variantStyles(r.Variants, func(variant string) bool {
		others := func(s view.Statistic) bool { return s.Variant != variant }
		own := slices.DeleteFunc(slices.Clone(r.Statistics), others)
		return len(own) > 0 && !someBuiltIn(own)
	})
	var tests []string
	for i, s := range r.Statistics {
		look := styles[keyOf(s)].Look()
		if !slices.Contains(tests, r.TestLabel(s)) {
			tests = append(tests, r.TestLabel(s))
		}
		if r.Variants != nil {
			look = colors[s.Variant].Look()
			if s.Variant == "" && s.Users {
				look = vermilion.Look()
			}
			if !r.OneTest() {
				look.Marker = plots.Style(slices.Index(tests, r.TestLabel(s)))
			}
		}
		imputer := s.Variant
		if r.FollowsCommand(s) {
			imputer = scenario.ExternalImputation
		}
		look.Color = cmp.Or(r.Colors[imputer], r.Colors[s.Statistic], look.Color)
		look.Bold = s.Users && someBuiltIn(r.Statistics)
		looks[styleAt(i)] = look
	}
	return looks
}

func someBuiltIn(statistics []view.Statistic) bool {
	return slices.ContainsFunc(statistics, func(s view.Statistic) bool { return !s.Users })
}

// styleAt is the style of the statistic at an index. It lies past those that have a look already, such as grey.
func styleAt(index int) plots.Style { return plots.Style(mostStatistics + index) }

// testKey tells statistics apart, whatever their variant.
type testKey struct {
	name   string
	origin method.Origin
}

func keyOf(s view.Statistic) testKey { return testKey{s.Name, s.Method.Origin} }

// testStyles gives a built-in statistic its fixed look, and the others the looks that are left. Each keeps the look
// that it has in the whole run, if there are enough to go round.
func (r run) testStyles() map[testKey]plots.Style {
	all := view.Whole(r.Summary).Statistics
	apart := func(s view.Statistic) bool { return s.Name != s.Statistic } // Its name then depends on the selection.
	if len(all) > mostStatistics || slices.ContainsFunc(all, apart) {
		all = r.Statistics
	}
	styles, free := map[testKey]plots.Style{}, view.Steps(mostStatistics)
	for _, fixed := range []bool{true, false} {
		for _, s := range all {
			i := slices.Index(free, s.Method.Style)
			if _, done := styles[keyOf(s)]; !done && (i >= 0 || !fixed) {
				i = max(i, 0)
				styles[keyOf(s)], free = plots.Style(free[i]), slices.Delete(free, i, i+1)
			}
		}
	}
	return styles
}

const (
	vermilion plots.Style = 0
	black     plots.Style = 3
)

// variantStyles gives colours to the values of an overlaid key, such as imputers. Black stands for no imputation, and
// vermilion for the first imputer that is the user's.
func variantStyles(variants []string, isUsers func(string) bool) map[string]plots.Style {
	styles := map[string]plots.Style{"": black, "none": black}
	if i := slices.IndexFunc(variants, isUsers); i >= 0 {
		styles[variants[i]] = vermilion
	}
	others, next := []plots.Style{1, 2, 4, 5, 6, 7, 8, 11, 10, 12, 13, 14, 9, 15}, 0
	for _, variant := range variants {
		if _, done := styles[variant]; !done {
			styles[variant], next = others[next%len(others)], next+1
		}
	}
	return styles
}
