package claims_test

import (
	"strings"
	"testing"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/paper/claims"
	"example.com/imputesim/internal/scenario"
)

func newLab(t *testing.T, key, value string) claims.Lab {
	lab, err := claims.NewLab(scenario.Override{Key: key, Value: value})
	testkit.Must(t, err)
	return lab
}

// findings gives each claim's rows as their findings' first letters.
func findings(t *testing.T, lab claims.Lab, chosen []claims.Claim) []string {
	checked, err := lab.Check(t.Context(), engine.Pool{}, chosen)
	testkit.Must(t, err)
	all := make([]string, len(checked))
	for i, claim := range checked {
		for _, row := range claim.Rows {
			all[i] += string(row.Finding[0])
		}
	}
	return all
}

// What the algebra in docs/claims.md says of each claim's settings, in order.
const expected = "hhff fffhf ffhhhh ffhh hhhh ffffhfffhhhf hh hhhf hhff ff fhhf ffhhh hhfhh"

func TestThreeSeedsAgreeWithTheAlgebra(t *testing.T) {
	for _, seed := range []string{"1", "2", "3"} {
		if got := strings.Join(findings(t, newLab(t, "seed", seed), claims.All), " "); got != expected {
			t.Errorf("seed %s:\n got %s\nwant %s", seed, got, expected)
		}
	}
}

func TestFewReplicatesDecideNothing(t *testing.T) {
	if got := strings.Join(findings(t, newLab(t, "replicates", "200"), claims.All), ""); strings.Trim(got, "i") != "" || got == "" {
		t.Errorf("got %s", got)
	}
}

func TestABrokenStatisticChangesTheFinding(t *testing.T) {
	lab := newLab(t, "seed", "1")
	sound := lab.Statistic
	lab.Statistic = func(name string, alpha float64) engine.Statistic {
		test := sound(name, alpha).OfMoments
		return engine.Statistic{Name: name, OfMoments: func(s *estimator.Sample, random estimator.Rand) estimator.Result {
			result := test(s, random)
			result.Variance *= 0.82
			return result
		}}
	}
	if got := strings.Join(findings(t, lab, claims.All[:2]), " "); got != "ffhh hhhhh" {
		t.Errorf("with variances 18%% too small, got %s", got)
	}
}
