package figures

import (
	"cmp"
	"slices"

	"example.com/imputesim/internal/host/list"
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
	var pipelines []Pipeline
	for _, s := range r.Statistics {
		pipelines = append(pipelines, Pipeline{Imputer: s.Variant, Test: r.TestLabel(s), Own: s.Users})
	}
	someBuiltIn := slices.ContainsFunc(pipelines, func(p Pipeline) bool { return !p.Own })
	looks, styles, pipelineStyle := map[plots.Style]plots.Look{}, r.testStyles(), pipelineStyles(pipelines, r.Variants)
	for i, s := range r.Statistics {
		colour, shape := pipelineStyle(pipelines[i])
		if r.Variants == nil {
			colour = styles[keyOf(s)]
		} else if s.Variant == "" && s.Users {
			colour = vermilion
		}
		if r.Variants == nil || r.OneTest() {
			shape = colour
		}
		imputer := s.Variant
		if r.FollowsCommand(s) {
			imputer = scenario.ExternalImputation
		}
		looks[styleAt(i)] = plots.Look{
			Color:  cmp.Or(r.Colors[imputer], r.Colors[s.Statistic], colour.Look().Color),
			Marker: shape, Bold: s.Users && someBuiltIn,
		}
	}
	return looks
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
	// A statistic that was split by α in the whole run may be in one piece here, and so have another name.
	apart := func(s view.Statistic) bool { return s.Name != s.Statistic }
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

// pipelineStyles gives each pipeline the colour of its imputer and the shape of its test. Black stands for no
// imputation, and vermilion for the first imputer that only the user's pipelines have. The others take their colours
// in the order of imputers, and then of the pipelines.
func pipelineStyles(pipelines []Pipeline, imputers []string) func(Pipeline) (colour, shape plots.Style) {
	var tests []string
	imputers = slices.Clone(imputers)
	own := map[string]bool{"none": false} // By imputer: the user wrote every pipeline that has it.
	for _, p := range pipelines {
		imputers, tests = append(imputers, p.imputer()), append(tests, p.Test)
		soFar, seen := own[p.imputer()]
		own[p.imputer()] = p.Own && (soFar || !seen)
	}
	colors := map[string]plots.Style{"none": black}
	if i := slices.IndexFunc(imputers, func(name string) bool { return own[name] }); i >= 0 {
		colors[imputers[i]] = vermilion
	}
	others, next := []plots.Style{1, 2, 4, 5, 6, 7, 8, 11, 10, 12, 13, 14, 9, 15}, 0
	for _, imputer := range imputers {
		if _, done := colors[imputer]; !done {
			colors[imputer], next = others[next%len(others)], next+1
		}
	}
	tests = list.Distinct(tests)
	return func(p Pipeline) (colour, shape plots.Style) {
		return colors[p.imputer()], plots.Style(slices.Index(tests, p.Test))
	}
}
