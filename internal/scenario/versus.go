package scenario

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/input"
)

// Versus names the reference from which each row's paired difference is taken. An empty part is the row's own.
type Versus struct {
	Statistic  string `json:"statistic,omitempty"`
	Imputation string `json:"imputation,omitempty"`
}

// ReferenceCell is the index of the cell that holds a cell's reference: the one with the same keys, but for the
// imputation that Versus names.
func (s *Scenario) ReferenceCell(cell int) int {
	if s.references == nil {
		return cell
	}
	return s.references[cell]
}

// pairing is Versus for the engine, or nil.
func (s *Scenario) pairing() *engine.Versus {
	if s.Versus == nil {
		return nil
	}
	pairing := &engine.Versus{Statistic: s.Versus.Statistic, Imputation: s.Versus.Imputation, Cell: s.ReferenceCell}
	for _, series := range s.Series {
		pairing.Names = append(pairing.Names, series.Statistic)
	}
	return pairing
}

func (r *reader) readVersus() {
	set := r.settings["versus"]
	if set == nil {
		return
	}
	parts, ok := settings{"statistic": set}, true
	if set.node.Kind == yaml.MappingNode {
		parts, ok = r.fields(set, "statistic", "imputation")
	}
	if ok && len(parts) == 0 {
		r.fail(set, "names no reference; give a statistic, an imputation or both")
	}
	r.Measures = r.Measures.WithVersus()
	r.Versus = &Versus{
		Statistic:  r.reference(parts["statistic"], StatisticsKey),
		Imputation: r.reference(parts["imputation"], ImputationKey),
	}
	isReference := func(series Series) bool { return series.Statistic == r.Versus.Statistic }
	if first := slices.IndexFunc(r.Series, isReference); slices.ContainsFunc(r.Series[first+1:], isReference) {
		r.fail(set, "%s has several values of alpha, so it is no one reference; give alpha one value",
			r.Versus.Statistic)
	}
}

// reference reads a part of versus, which is one of the values that a key has in this scenario, or the command's.
func (r *reader) reference(set *setting, key *Key) string {
	if set == nil {
		return ""
	}
	text, ok := r.text(set)
	if !ok || r.values[key.Name] == nil {
		return ""
	}
	var names []string
	for _, value := range r.values[key.Name] {
		names = append(names, value.Word)
	}
	if r.hasCommand() && r.OfTables() {
		names = append(names, ExternalImputation)
	}
	switch index := indexFolded(names, text); {
	case index >= 0:
		return names[index]
	case r.hasCommand() && !r.OfTables() && key == StatisticsKey:
		return strings.TrimSpace(text) // The command names its own statistics.
	}
	r.fail(set, "%s is not in this scenario's %s (%s); add it there, so that it meets the same data",
		input.Quote(text), key.Name, input.Shorten(strings.Join(names, ", "), 200))
	return ""
}

// pairCells finds each cell's reference. Paired cells must see the same datasets, so if one draws rows, all do.
func (r *reader) pairCells() {
	axis := r.axisOf(ImputationKey)
	if r.Versus == nil || r.Versus.Imputation == "" || r.Versus.Imputation == ExternalImputation || axis < 0 {
		return
	}
	imputations := r.values[ImputationKey.Name]
	step := slices.Index(imputations, word(r.Versus.Imputation))
	if slices.Contains(imputations[step+1:], imputations[step]) {
		r.fail(r.placeOf("versus"), "%s is listed twice in imputation, so it is no one reference", r.Versus.Imputation)
		return
	}
	stride := 1 // Cells from one step of the axis to the next.
	for _, faster := range r.Axes[axis+1:] {
		stride *= faster.Len()
	}
	r.references = make([]int, len(r.Cells))
	for i := range r.Cells {
		r.references[i] = i + (step-r.Position(i)[axis])*stride
		cell, reference := &r.Cells[i], &r.Cells[r.references[i]]
		if cell.Population != reference.Population || cell.Table != reference.Table ||
			cell.MinObserved != reference.MinObserved {
			r.fail(r.placeOf("versus"), "%s and %s have different data, so they can't be paired; "+
				"take imputation out of together", r.CellName(i), r.CellName(r.references[i]))
			return
		}
		if cell.Sampler == engine.Rows {
			reference.Sampler = engine.Rows
		}
	}
	for i := range r.Cells {
		r.Cells[i].Sampler = r.Cells[r.references[i]].Sampler
	}
}
