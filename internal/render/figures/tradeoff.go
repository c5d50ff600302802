package figures

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/render/view"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/summary"
	"example.com/imputesim/plots"
)

// Condition is one panel of a [Tradeoff].
type Condition struct {
	Title     string
	Pipelines []Pipeline

	level float64
}

// Pipeline is one point of a [Tradeoff].
type Pipeline struct {
	Imputer, Test                string
	FDR, FDRLow, FDRHigh         float64
	Sensitivity, SensitivityMCSE float64
	Liberal, Recommended         bool
	Own                          bool // The user wrote it.
}

func (p Pipeline) imputer() string { return cmp.Or(p.Imputer, "none") }

func (p Pipeline) name() string {
	if p.Imputer == "" || p.Imputer == p.Test {
		return p.Test
	}
	return p.Imputer + " + " + p.Test
}

const (
	liberalLabel = "Liberal, so its sensitivity is no merit"
	liberalNote  = "A marker is hollow where the pipeline is liberal: it makes too many false discoveries."
	tradeoffName = "fdr-sensitivity"
	tradeoffText = "False discoveries against sensitivity"
	tradeoffNote = "Each point is a pipeline, whose colour tells the imputer and whose shape tells the test. " +
		"The best lie under the level and furthest to the right. Bars are 95% Monte Carlo intervals."
	shownToHoldNote = "A pipeline is shown to hold the level when its whole bar is under 1.1 times the level."
)

// Tradeoff plots each pipeline's false discovery rate against its sensitivity, in a panel for each condition.
// The notes end its caption.
func Tradeoff(level float64, conditions []Condition, notes ...string) Figure {
	conditions = slices.Clone(conditions)
	for i := range conditions {
		conditions[i].level = level
	}
	chart := tradeoffChart(conditions, nil, nil, "Recommended")
	caption := view.Sentences(tradeoffNote, view.Sentences(notes...))
	return Figure{
		Name: tradeoffName, Alt: tradeoffText + ", with a point for each pipeline.",
		Figure: plots.Figure{Title: tradeoffText, Caption: caption, Chart: chart},
	}
}

// tradeoffChart gives imputers their colours in the order of imputers and then of the points, unless colors has one.
func tradeoffChart(conditions []Condition, imputers []string, colors map[string]color.Color, ring string) plots.Chart {
	const mostAllNamed = 16 // Over all panels. The names of more would hide the points.
	var all []Pipeline
	for _, condition := range conditions {
		all = append(all, condition.Pipelines...)
	}
	styleOf := pipelineStyles(all, imputers)
	chart := plots.Tradeoff{
		XLabel: measure.Sensitivity.Label, YLabel: measure.FDR.Label, Limit: "Level", Zone: "Too many false discoveries",
	}
	for _, condition := range conditions {
		panel := plots.TradeoffPanel{Title: condition.Title, Limit: condition.level}
		crowded := len(all) > mostAllNamed || len(condition.Pipelines) > mostAllNamed/2
		for _, p := range condition.Pipelines {
			option := p.option()
			colour, shape := styleOf(p)
			option.Look = plots.Look{Color: cmp.Or(colors[p.imputer()], colour.Look().Color), Marker: shape, Bold: p.Own}
			if p.Own || p.Recommended || !crowded {
				option.Name = p.name()
			}
			if p.Liberal {
				chart.Hollow = liberalLabel
			}
			if p.Recommended {
				chart.Ring = ring
			}
			panel.Options = append(panel.Options, option)
		}
		chart.Panels = append(chart.Panels, panel)
	}
	return chart
}

func (p Pipeline) option() plots.Option {
	reach := measure.Z95 * p.SensitivityMCSE
	return plots.Option{
		ColorLabel: p.imputer(), ShapeLabel: p.Test, Hollow: p.Liberal, Ringed: p.Recommended,
		Cost: p.FDR, CostLow: p.FDRLow, CostHigh: p.FDRHigh,
		Gain: p.Sensitivity, GainLow: max(p.Sensitivity-reach, 0), GainHigh: min(p.Sensitivity+reach, 1),
	}
}

// tradeoff is [Tradeoff] for a run, with a panel for each setting of the keys other than the imputer.
// Of too many settings it keeps those where some pipeline is furthest above its level.
func (r run) tradeoff() Figure {
	const panelsOnAPage = 9
	if axis := r.AxisOf(scenario.ImputationKey); axis >= 0 {
		r.Run = r.Overlay(axis)
	}
	axes := panelOrder(r.Space, r.Plot, -1)
	settings := r.Passing(axes, func(p view.Position) bool { return len(r.pipelinesAt(p)) > 0 })
	var conditions []Condition
	for _, p := range r.furthest(settings, panelsOnAPage) {
		conditions = append(conditions, Condition{r.Describe(axes, p), r.pipelinesAt(p), r.LevelAt(p)})
	}
	var imputers []string
	for _, variant := range r.Variants {
		imputers = append(imputers, r.VariantLabel(variant))
	}
	colors := map[string]color.Color{}
	for name, colour := range r.Colors {
		colors[r.VariantLabel(name)] = colour
	}
	chart := tradeoffChart(conditions, imputers, colors, "Finds the most, of those shown to hold the level")
	notes := []string{tradeoffNote, shownToHoldNote}
	if len(settings) < r.Size(axes) {
		notes = append(notes, "Settings with no real feature have no sensitivity, and are left out; "+
			"their false discovery rate may be higher.")
	}
	return r.figure(tradeoffName, tradeoffText, tradeoffText+", with a point for each pipeline",
		plots.Styled{Chart: chart}, append(notes, r.choiceNote(len(conditions), len(settings)))...)
}

// pipelinesAt lists the pipelines that have a sensitivity at a position. Of those that are shown to hold the level,
// it recommends the most sensitive, unless that finds next to nothing.
func (r run) pipelinesAt(p view.Position) (pipelines []Pipeline) {
	const nextToNothing = 0.01
	best := -1
	for _, statistic := range r.Statistics {
		row := r.Row(p, statistic)
		if row == nil || math.IsNaN(row.Of(measure.Sensitivity).Value) {
			continue
		}
		pipeline := r.pipelineOf(row, statistic)
		if row.Verdict == measure.Controlled && (best < 0 || pipeline.Sensitivity > pipelines[best].Sensitivity) {
			best = len(pipelines)
		}
		pipelines = append(pipelines, pipeline)
	}
	if best >= 0 && pipelines[best].Sensitivity >= nextToNothing {
		pipelines[best].Recommended = true
	}
	return pipelines
}

func (r run) pipelineOf(row *summary.Row, statistic view.Statistic) Pipeline {
	sensitivity := row.Of(measure.Sensitivity)
	p := Pipeline{
		Test: r.TestLabel(statistic), FDR: row.Judged.Value, FDRLow: row.Judged.Low, FDRHigh: row.Judged.High,
		Sensitivity: sensitivity.Value, SensitivityMCSE: sensitivity.MCSE,
		Liberal: row.Withholds(measure.Sensitivity), Own: statistic.Users,
	}
	imputer := row.Value(scenario.ImputationKey).Word
	if statistic.Method.UsesImputer() || imputer == scenario.ExternalImputation {
		p.Imputer = r.VariantLabel(imputer)
	}
	return p
}
