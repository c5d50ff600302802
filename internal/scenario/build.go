package scenario

import (
	"slices"
	"strconv"
	"strings"

	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method"
)

// build turns the settings into a scenario, which is whole only if no fault was found.
func (r *reader) build() {
	r.Measures = r.kind.measures
	if set := r.settings["name"]; set != nil {
		r.Name, _ = r.text(set)
	}
	if set := r.settings["description"]; set != nil && !isBlank(set.node) {
		r.Description, _ = r.text(set)
	}
	r.Name, r.Description = strings.TrimSpace(r.Name), strings.TrimSpace(r.Description)

	together := r.together()
	cellsKnown := true
	for _, key := range r.valueKeys() {
		set := r.settings[key.Name]
		if set == nil {
			continue
		}
		values := r.readValues(key, set)
		if value, repeated := firstRepeat(values); repeated && !slices.Contains(together, key) {
			r.fail(set, "%v is listed twice; only keys named in together may repeat a value", value)
			values = nil
		}
		r.values[key.Name] = values
		if key.Resolved != nil {
			cellsKnown = r.checkRival(key, set) && values != nil && cellsKnown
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
	if set != nil && len(set.items()) < 2 {
		r.fail(set, "needs a list of two or more swept keys, such as [n_1, n_2]")
		return nil
	}
	return r.keyList(set, r.Keys())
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
			r.fail(set, "can't be given with %s: σ² = a²σ_H² + σ_ε², so either one fixes the other; "+
				"remove one of them", rival.key)
			return false
		}
	}
	return true
}

// readRunKeys applies the keys that hold for every cell. A key that was refused has no values, and gives 0.
func (r *reader) readRunKeys() {
	for _, v := range r.values["level"] {
		r.Levels = append(r.Levels, v.Number)
	}
	r.Replicates, r.Stream = int64(r.get("replicates").Number), int(r.get("stream").Number)
	r.Seed, _ = strconv.ParseUint(r.get("seed").Word, 10, 64) // seedValue wrote it.
	if r.AdjustPower = r.get("adjust_power").Word == "true"; r.AdjustPower {
		r.Measures = r.Measures.With(measure.AdjustedPower)
	}
	alphas := r.values["alpha"]
	for _, v := range r.values["statistics"] {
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
		r.fail(set, "%v looks like a significance level, but this is the α of eq. 27; write level: %[1]v, "+
			"or eq27_alpha: %[1]v if you do mean eq. 27's", alphas[0])
	}
}

// makeAxes finds the swept keys, and reports whether the grid is sound and within the limits.
func (r *reader) makeAxes(together []*Key) bool {
	sound, cells := true, 1.0
	joint := -1 // The axis of the keys that go together.
	last := r.placeOf()
	for _, key := range r.Keys() {
		set, values, inStep := r.settings[key.Name], r.values[key.Name], slices.Contains(together, key)
		switch {
		case inStep && (set == nil || len(values) == 1 && !set.fromFlag() && set.node.Content == nil):
			r.fail(r.settings["together"], "%s is not swept; give it a list", key.Name)
			sound = false
		case len(values) == 0 || len(values) == 1 && (!inStep || set.fromFlag()):
			// It is not swept. A flag that fixes a key also takes it out of together.
		case inStep && joint >= 0 && len(values) != r.Axes[joint].Len():
			r.fail(set, "has %d values but %s has %d; keys that go together need lists of one length",
				len(values), r.Axes[joint].Keys[0].Name, r.Axes[joint].Len())
			sound = false
		case inStep && joint >= 0:
			r.Axes[joint].Keys = append(r.Axes[joint].Keys, key)
			r.Axes[joint].Values = append(r.Axes[joint].Values, values)
		default:
			if inStep {
				joint = len(r.Axes)
			}
			r.Axes = append(r.Axes, Axis{Keys: []*Key{key}, Values: [][]Value{values}})
			cells, last = cells*float64(len(values)), set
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
		r.fail(r.settings["together"], "%s comes twice", step)
	}
	r.Axes = slices.DeleteFunc(r.Axes, func(a Axis) bool { return a.Len() == 1 })
	return sound
}

func (r *reader) readPlot() {
	set := r.settings["plot"]
	if set == nil {
		return
	}
	fields, _ := r.fields(set, "x", "panels")
	swept := func(names *setting) []*Key {
		return slices.DeleteFunc(r.keyList(names, r.RowKeys()), func(key *Key) bool {
			fixed := len(r.values[key.Name]) < 2
			if fixed && !r.settings[key.Name].fromFlag() {
				r.warn(set, "%s is not swept, so the figures leave it out", key.Name)
			}
			return fixed
		})
	}
	r.Plot.Panels = swept(fields["panels"])
	switch x := swept(fields["x"]); {
	case len(x) > 1:
		r.fail(set, "x takes one key")
	case len(x) == 1 && slices.Contains(r.Plot.Panels, x[0]):
		r.fail(set, "%s can't be both x and a panel", x[0].Name)
	case len(x) == 1:
		r.Plot.X = x[0]
	}
}
