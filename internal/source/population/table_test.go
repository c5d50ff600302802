package population_test

import (
	"math"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/source/population"
)

func plainTable() *population.Table {
	return &population.Table{
		Classes:  [2]population.TableClass{{N: 30, SD: 1, Missing: 0.3}, {N: 30, SD: 2}},
		Features: 100, Group: 10, Real: 0.285, Effect: 1, Errors: population.Normal, Mechanism: population.MCAR,
	}
}

func TestATablesCheckNamesTheCause(t *testing.T) {
	testkit.Must(t, plainTable().Check())
	for cause, spoil := range map[string]func(*population.Table){
		"class 1: sigma":  func(p *population.Table) { p.Classes[0].SD = 0 },
		"20000000 values": func(p *population.Table) { p.Classes[0].N = 199_971 },
		"mu_spread":       func(p *population.Table) { p.MeanSpread = -1 },
		"effect":          func(p *population.Table) { p.Effect = math.NaN() },
		"SDs differ":      func(p *population.Table) { p.Classes[1].SD = 1e10 },
		"mu must":         func(p *population.Table) { p.Mean = 1e10 },
	} {
		p := plainTable()
		spoil(p)
		testkit.Refused(t, p.Check(), cause)
	}
}

func TestTablesShareStreamsAcrossOriginAndUnitAlone(t *testing.T) {
	first, moved, other := plainTable(), plainTable(), plainTable()
	moved.Mean, moved.Classes[0].SD, moved.Classes[1].SD, moved.Strength = 20, 0.1, 0.2, 3
	other.Correlation = 0.5
	if first.Identity() != moved.Identity() || first.Identity() == other.Identity() {
		t.Errorf("the identities are %q, %q and %q", first.Identity(), moved.Identity(), other.Identity())
	}
	if count := first.RealFeatures(); count != 29 {
		t.Errorf("%d features are real, want 29", count)
	}
}
