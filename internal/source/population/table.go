package population

import (
	"errors"
	"fmt"
	"math"
)

// Limits on a table.
const (
	MaxFeatures    = 100_000
	MaxTableValues = 20_000_000
	// MaxSDSpread keeps the features' SDs within about 1e8 of sigma, so that a small one keeps digits beside its mean.
	MaxSDSpread = 3
)

// TableClass is one class of a [Table].
type TableClass struct {
	N           int
	SD, Missing float64
}

// Table is a population of whole tables, in the user's units. For row i of class T, and feature j of group g:
//
//	x = μ + σ_1·MeanSpread·u_j + s_j·[σ_T·(√r·F_ig + √(1 − r)·e_ij) + σ_1·d_j·(T = 2)]    s_j = exp(SDSpread·v_j)
//
// F and e follow Errors, and u and v are standard normal. d_j is ±Effect in a real feature, and 0 in a null one.
// All are drawn anew for each table, and gaps fall in every feature.
type Table struct {
	Classes         [2]TableClass
	Features, Group int     // Groups are consecutive, and the last may be short.
	Real, Effect    float64 // The share of the features that differ between the classes, and by how many SDs.
	// RealGroups makes the first features the real ones, with one sign in each group. Otherwise both are random.
	RealGroups                 bool
	Mean, MeanSpread, SDSpread float64
	Correlation                float64 // r, of any two features of a group.
	Errors                     Errors
	Mechanism                  Mechanism
	Strength                   float64
}

// Rows counts both classes.
func (t *Table) Rows() int { return t.Classes[0].N + t.Classes[1].N }

// RealFeatures is how many features differ between the classes.
func (t *Table) RealFeatures() int {
	if t.Effect == 0 {
		return 0
	}
	return Gaps(t.Real, t.Features) // It is rounded in the same way.
}

// Identity is the text that keys the tables' random streams. As for one feature, it leaves out origin and unit.
func (t *Table) Identity() string {
	one, two := t.Classes[0], t.Classes[1]
	text := fmt.Sprintf("table %s %s %t %d %d %d %d %d",
		t.Errors, t.Mechanism, t.RealGroups, t.Features, t.Group, t.RealFeatures(), one.N, two.N)
	return identity(text, []float64{
		two.SD / one.SD, one.Missing, two.Missing, t.Effect, t.MeanSpread, t.SDSpread, t.Correlation,
		t.Mechanism.strength(t.Strength),
	})
}

// Check reports why the tables can't be simulated, if they can't. It takes each field to be in its scenario key's
// range, and checks the limits that a range doesn't state.
func (t *Table) Check() error {
	for i, c := range t.Classes {
		if !within(c.SD, MaxMagnitude) {
			return fmt.Errorf("class %d: sigma must be from %g to %g; change the unit",
				i+1, 1/MaxMagnitude, MaxMagnitude)
		}
	}
	one, two := t.Classes[0], t.Classes[1]
	switch {
	case t.Rows() > MaxTableValues/t.Features:
		return fmt.Errorf("%d rows of %d features are more than %d values, the limit for a table",
			t.Rows(), t.Features, MaxTableValues)
	case !(t.MeanSpread >= 0 && t.MeanSpread <= maxRatio):
		return errors.New("mu_spread must be from 0 to 1e9")
	case !(math.Abs(t.Effect) <= maxRatio):
		return errors.New("effect must be at most 1e9 SDs")
	case !within(two.SD/one.SD, maxRatio):
		return errors.New("the classes' SDs differ by a factor above 1e9, the limit")
	case !(math.Abs(t.Mean) <= maxRatio*min(one.SD, two.SD)):
		return errors.New("mu must be within 1e9 SDs of 0, since a table holds its values in your units")
	}
	return nil
}
