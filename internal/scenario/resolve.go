package scenario

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"example.com/imputesim/internal/source/population"
)

// given is a key's value in the cell that is being resolved, with the setting it came from, which is nil for a default.
type given struct {
	Value
	*setting
}

// get gives the zero value for a key that was refused, or that has neither a setting nor a default.
func (r *reader) get(name string) given {
	if r.values[name] == nil {
		return given{}
	}
	return given{r.values[name][r.steps[name]], r.settings[name]}
}

// forClass is [settings.forClass] for the value.
func (r *reader) forClass(name string, class int) given {
	if own := r.get(name + classSuffixes[class]); own.set() {
		return own
	}
	return r.get(name)
}

func (g given) set() bool { return g.setting != nil }

// conflict is a reason why a cell can't exist.
type conflict struct {
	blame *setting // Nil where no one key is at fault.
	kind  string   // The same for the same fault in other cells.
	cause string
}

func newConflict(blame given, format string, args ...any) *conflict {
	return &conflict{blame.setting, format, fmt.Sprintf(format, args...)}
}

// expand resolves every cell, and reports each kind of conflict once.
func (r *reader) expand() {
	cells := 1
	for i := range r.Axes {
		cells *= r.Axes[i].Len()
	}
	r.Cells = make([]Cell, cells)
	r.steps = map[string]int{}
	var reported []conflict
	for i := range r.Cells {
		for axis, step := range r.Position(i) {
			for _, key := range r.Axes[axis].Keys {
				r.steps[key.Name] = step
			}
		}
		c := r.resolve(&r.Cells[i], i+1)
		same := func(old conflict) bool { return old.blame == c.blame && old.kind == c.kind }
		if c == nil || slices.ContainsFunc(reported, same) {
			continue
		}
		reported = append(reported, *c)
		if cells > 1 {
			c.cause = fmt.Sprintf("in %s, %s", r.CellName(i), c.cause)
		}
		r.fail(cmp.Or(c.blame, r.placeOf()), "%s", c.cause)
	}
}

// resolve makes the cell that r.steps points to, with the given number. It first applies the keys that each set one
// field, and then lets the scenario's kind work out what depends on several.
func (r *reader) resolve(cell *Cell, number int) *conflict {
	cell.Number, cell.Stream = number, r.Stream
	cell.Imputation = r.methods.Imputer(r.get("imputation").Word)
	for _, key := range r.Keys() {
		if key.apply != nil {
			key.apply(cell, r.get(key.Name).Value)
		}
	}
	return r.kind.resolve(r, cell)
}

func (r *reader) resolvePopulation(pop *population.Population) *conflict {
	for i := range pop.Classes {
		pop.Classes[i] = population.Class{
			N: int(r.forClass("n", i).Number), Mean: r.forClass("mu", i).Number,
			Missing: r.forClass("missing", i).Number,
		}
	}
	if c := r.resolveSpread(pop); c != nil {
		return c
	}
	if err := pop.Check(); err != nil {
		return &conflict{kind: err.Error(), cause: err.Error()}
	}
	return nil
}

// spread is what a scenario says of one class's σ, σ_H, r and σ_ε, in that order. It sets at most one of σ and σ_H, and
// at most one of r and σ_ε.
type spread struct{ total, helper, correlation, residual given }

// useless reports whether the helper explains nothing of S, and gives the key that says so.
func (s *spread) useless() (given, bool) {
	if s.residual.set() {
		return s.residual, !s.helper.set() && s.residual.Number == s.total.Number
	}
	return s.correlation, s.correlation.Number == 0
}

// resolveSpread finds a, σ_H and σ_ε from the keys that were given, by σ² = a²σ_H² + σ_ε² and r = |a|·σ_H/σ.
func (r *reader) resolveSpread(pop *population.Population) *conflict {
	var spreads [2]spread
	for i := range spreads {
		s := spread{
			r.forClass("sigma", i), r.forClass("sigma_h", i), r.forClass("correlation", i), r.forClass("sigma_eps", i),
		}
		if s.residual.set() && !s.helper.set() && s.residual.Number > s.total.Number {
			return newConflict(s.residual,
				"%v is above sigma = %v, and no such population exists, since σ² = a²σ_H² + σ_ε²; "+
					"lower sigma_eps, raise sigma, or give sigma_h in place of sigma", s.residual.Value, s.total.Value)
		}
		spreads[i] = s
	}
	slope := r.get("a")
	_, useless1 := spreads[0].useless()
	_, useless2 := spreads[1].useless()
	resolveClass := (*spread).withSlope
	if pop.Slope == 0 || useless1 && useless2 {
		pop.Slope, resolveClass = 0, (*spread).withUselessHelper
	}
	for i := range spreads {
		if c := resolveClass(&spreads[i], slope, &pop.Classes[i]); c != nil {
			return c
		}
	}
	return nil
}

// withUselessHelper resolves a class where a = 0, so that all of σ is residual.
func (s *spread) withUselessHelper(slope given, class *population.Class) *conflict {
	_, useless := s.useless()
	switch {
	case slope.set() && slope.Number != 0 && s.helper.set():
		return newConflict(s.correlation,
			"0 means a useless helper, but a = %v with sigma_h makes a useful one; remove a or sigma_h", slope.Value)
	case s.correlation.set() && !useless:
		return newConflict(slope, "0 means a useless helper, but correlation is %v; remove one of them",
			s.correlation.Value)
	case s.residual.set() && !s.helper.set() && !useless:
		return newConflict(slope, "0 means a useless helper, so sigma_eps must equal sigma, but they are %v and %v; "+
			"remove sigma_eps, or give sigma_h in place of sigma", s.residual.Value, s.total.Value)
	case s.residual.set() && s.residual.Number == 0:
		return newConflict(slope, "0 with sigma_eps: 0 leaves S constant; change one of them")
	}
	class.HelperSD, class.ResidualSD = 1, s.total.Number
	if s.helper.set() {
		class.HelperSD = s.helper.Number
	}
	if s.residual.set() {
		class.ResidualSD = s.residual.Number
	}
	return nil
}

// withSlope sets a class's σ_H and σ_ε where a ≠ 0. Unless it is given, σ_H is √(σ² − σ_ε²)/|a| if σ_ε is given, and
// otherwise r·σ/|a|. Unless it is given, σ_ε is σ·√(1 − r²), with σ = |a|·σ_H/r if σ_H is given. Each x² − y² is taken
// as (x − y)·(x + y), which loses no digits.
func (s *spread) withSlope(slope given, class *population.Class) *conflict {
	if culprit, useless := s.useless(); useless {
		return newConflict(culprit, "the helper is useless in one class only, which can't be, "+
			"since the classes share the slope a; make it useless in both or neither")
	}
	a, r, total := math.Abs(slope.Number), s.correlation.Number, s.total.Number
	switch {
	case s.helper.set():
		class.HelperSD, total = s.helper.Number, a*s.helper.Number/r
	case s.residual.set():
		class.HelperSD = math.Sqrt((total-s.residual.Number)*(total+s.residual.Number)) / a
	default:
		class.HelperSD = r * total / a
	}
	class.ResidualSD = total * math.Sqrt((1-r)*(1+r))
	if s.residual.set() {
		class.ResidualSD = s.residual.Number
	}
	return nil
}
