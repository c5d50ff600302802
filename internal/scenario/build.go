package scenario

import (
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method"
)

// build turns the settings into a scenario, which is whole only if no fault was found.
func (r *reader) build() {
	r.defaults, r.Measures = r.defaultValues(), r.kind.measures
	if set := r.settings["name"]; set != nil {
		r.Name, _ = r.text(set.place, set.node)
	}
	if set := r.settings["description"]; set != nil && !isBlank(set.node) {
		r.Description, _ = r.text(set.place, set.node)
	}
	r.Name, r.Description = strings.TrimSpace(r.Name), strings.TrimSpace(r.Description)

	together := r.together()
	cellsKnown := true
	for _, key := range r.valueKeys() {
		set := r.settings[key.Name]
		if set == nil {
			continue
		}
		set.values = r.values(key, set)
		if value, repeated := firstRepeat(set.values); repeated && !slices.Contains(together, key) {
			r.fail(set.place, "%v is listed twice; only keys named in together may repeat a value", value)
		}
		if key.Resolved != nil {
			cellsKnown = r.checkRival(key, set) && set.values != nil && cellsKnown
		}
	}
	r.readRunKeys()
	r.readVersus()
	r.readExpect()
	if r.makeAxes(together) && cellsKnown {
		r.expand()
	}
	if len(r.faults) == 0 {
		r.refuseStandIns()
		r.markRepeats()
		r.refuseNoRows()
		r.pairCells()
	}
	r.readPlot()
	if len(r.faults) == 0 {
		r.warnOfTraps()
	}
}

// together reads the keys whose lists advance in step.
func (r *reader) together() []*Key {
	set := r.settings["together"]
	if set == nil {
		return nil
	}
	if len(items(set.node)) < 2 {
		r.fail(set.place, "needs a list of two or more swept keys, such as [n_1, n_2]")
		return nil
	}
	return r.keyList(set.place, set.node, r.Keys())
}

// firstRepeat finds the first item that equals an earlier one.
func firstRepeat[T comparable](items []T) (repeat T, found bool) {
	seen := make(map[T]bool, len(items))
	for _, item := range items {
		if seen[item] {
			return item, true
		}
		seen[item] = true
	}
	return repeat, false
}

// checkRival refuses sigma_h beside sigma, and sigma_eps beside correlation, for one class. It reports whether the
// key is free of its rival.
func (r *reader) checkRival(key *Key, set *setting) bool {
	if key.stem != "sigma_h" && key.stem != "sigma_eps" {
		return true
	}
	for class := range 2 {
		if rival := r.settings.forClass(key.rival, class); rival != nil && (key.class == 0 || key.class == class+1) {
			r.fail(set.place, "can't be given with %s: σ² = a²σ_H² + σ_ε², so either one fixes the other; "+
				"remove one of them", rival.key)
			return false
		}
	}
	return true
}

// readRunKeys applies the keys that hold for every cell. A key that was refused has no values, and is skipped.
func (r *reader) readRunKeys() {
	for _, v := range r.valuesOf("level") {
		r.Levels = append(r.Levels, v.Number)
	}
	for _, v := range r.valuesOf("replicates") {
		r.Replicates = int64(v.Number)
	}
	for _, v := range r.valuesOf("seed") {
		r.Seed, _ = strconv.ParseUint(v.Word, 10, 64) // seedValue wrote it.
	}
	for _, v := range r.valuesOf("stream") {
		r.Stream = int(v.Number)
	}
	if r.AdjustPower = slices.Contains(r.valuesOf("adjust_power"), word("true")); r.AdjustPower {
		r.Measures = r.Measures.With(measure.AdjustedPower)
	}
	alphas := r.valuesOf("alpha")
	for _, v := range r.valuesOf("statistics") {
		if slices.Contains(r.Statistics, v.Word) {
			continue
		}
		r.Statistics = append(r.Statistics, v.Word)
		statistic := r.methods.Statistic(v.Word)
		r.named = append(r.named, statistic)
		if !statistic.Takes(method.Alpha) {
			r.Series = append(r.Series, NewSeries(statistic))
			continue
		}
		for _, alpha := range alphas {
			r.Series = append(r.Series, Series{v.Word, alpha, statistic})
		}
	}
	unlikeLevel := func(v Value) bool { return v.Number <= 0 || v.Number > 0.2 }
	looksLikeLevel := alphas != nil && !slices.ContainsFunc(alphas, unlikeLevel)
	if set := r.settings["alpha"]; set != nil && looksLikeLevel && fold(set.key) != "eq27alpha" {
		r.fail(set.place, "%v looks like a significance level, but this is the α of eq. 27; write level: %[1]v, "+
			"or eq27_alpha: %[1]v if you do mean eq. 27's", alphas[0])
	}
}

// makeAxes finds the swept keys, and reports whether the grid is sound and within the limits.
func (r *reader) makeAxes(together []*Key) bool {
	sound, cells := true, 1.0
	joint := -1 // The axis of the keys that go together.
	last := place{file: r.file}
	for _, key := range r.Keys() {
		set, inStep := r.settings[key.Name], slices.Contains(together, key)
		switch {
		case inStep && (set == nil || len(set.values) == 1 && !set.fromFlag && set.node.Content == nil):
			r.fail(r.settings["together"].place, "%s is not swept; give it a list", key.Name)
			sound = false
		case set == nil || len(set.values) == 0 || len(set.values) == 1 && (!inStep || set.fromFlag):
			// It is not swept. A flag that fixes a key also takes it out of together.
		case inStep && joint >= 0 && len(set.values) != r.Axes[joint].Len():
			r.fail(set.place, "has %d values but %s has %d; keys that go together need lists of one length",
				len(set.values), r.Axes[joint].Keys[0].Name, r.Axes[joint].Len())
			sound = false
		case inStep && joint >= 0:
			r.Axes[joint].Keys = append(r.Axes[joint].Keys, key)
			r.Axes[joint].Values = append(r.Axes[joint].Values, set.values)
		default:
			if inStep {
				joint = len(r.Axes)
			}
			r.Axes = append(r.Axes, Axis{Keys: []*Key{key}, Values: [][]Value{set.values}})
			cells, last = cells*float64(len(set.values)), set.place
		}
	}
	if cells > maxCells {
		r.fail(last, "the grid has %.0f cells, past the limit of %d", cells, maxCells)
		return false
	}
	if rows := cells * float64(len(r.Series)) * float64(len(r.Levels)); rows > MaxRows {
		r.fail(last, "the summary would have %.0f rows (cells × statistics × levels), past the limit of %d",
			rows, MaxRows)
		return false
	}
	var steps []string
	for step := 0; joint >= 0 && step < r.Axes[joint].Len(); step++ {
		steps = append(steps, r.Axes[joint].Settings(step))
	}
	if step, repeated := firstRepeat(steps); repeated {
		r.fail(r.settings["together"].place, "%s comes twice", step)
	}
	r.Axes = slices.DeleteFunc(r.Axes, func(a Axis) bool { return a.Len() == 1 })
	return sound
}

func (r *reader) readPlot() {
	set := r.settings["plot"]
	if set == nil {
		return
	}
	fields, _ := r.fields(set.place, set.node, "x", "panels")
	swept := func(node *yaml.Node) []*Key {
		return slices.DeleteFunc(r.keyList(set.place, node, r.RowKeys()), func(key *Key) bool {
			fixed := len(r.valuesOf(key.Name)) < 2
			if fixed && (r.settings[key.Name] == nil || !r.settings[key.Name].fromFlag) {
				r.warn(set.place, "%s is not swept, so the figures leave it out", key.Name)
			}
			return fixed
		})
	}
	r.Plot.Panels = swept(fields["panels"])
	switch x := swept(fields["x"]); {
	case len(x) > 1:
		r.fail(set.place, "x takes one key")
	case len(x) == 1 && slices.Contains(r.Plot.Panels, x[0]):
		r.fail(set.place, "%s can't be both x and a panel", x[0].Name)
	case len(x) == 1:
		r.Plot.X = x[0]
	}
}
