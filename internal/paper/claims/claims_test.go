package claims_test

import (
	"slices"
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

func check(t *testing.T, lab claims.Lab, chosen []claims.Claim) []claims.Checked {
	checked, err := lab.Check(t.Context(), engine.Pool{}, chosen)
	testkit.Must(t, err)
	return checked
}

// findings gives each claim's rows as their findings' first letters.
func findings(checked []claims.Checked) string {
	all := make([]string, len(checked))
	for i, claim := range checked {
		for _, row := range claim.Rows {
			all[i] += string(row.Finding[0])
		}
	}
	return strings.Join(all, " ")
}

// What the algebra in docs/reference/paper.md says of each claim's settings, in order.
const expected = "hhff fffhf ffhhhh ffhh hhhh ffffhfffhhhf hh hhhf hhff ff fhhf ffhhh hhfhh"

func TestTwoSeedsAgreeWithTheAlgebra(t *testing.T) {
	for _, seed := range []string{"1", "2"} {
		checked := check(t, newLab(t, "seed", seed), claims.All)
		if got := findings(checked); got != expected {
			t.Errorf("seed %s:\n got %s\nwant %s", seed, got, expected)
		}
		expectThePapersSettingFirst(t, checked)
	}
}

func TestFewReplicatesDecideNothing(t *testing.T) {
	checked := check(t, newLab(t, "replicates", "200"), claims.All)
	if got := findings(checked); strings.Trim(got, "i ") != "" || len(got) != len(expected) {
		t.Errorf("got %s", got)
	}
	testkit.Says(t, claims.Summary(checked), "claims 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12 and 13 are inconclusive")
}

func TestABrokenStatisticChangesTheFinding(t *testing.T) {
	lab := newLab(t, "seed", "1")
	sound := lab.Statistic
	lab.Statistic = func(name string, alpha float64) engine.Statistic {
		test := sound(name, alpha).OfMoments
		return engine.Statistic{Name: name,
			OfMoments: func(s *estimator.Sample, random estimator.Rand) estimator.Result {
				result := test(s, random)
				result.Variance *= 0.82
				return result
			}}
	}
	checked := check(t, lab, claims.All[:2])
	testkit.Says(t, claims.Summary(checked), "claim 2 holds as stated; claim 1 fails as stated")
	if got := findings(checked); got != "ffhh hhhhh" {
		t.Errorf("with variances 18%% too small, got %s", got)
	}
}

func expectThePapersSettingFirst(t *testing.T, checked []claims.Checked) {
	testkit.Says(t, claims.Summary(checked), "claims 1, 5, 7, 8, 9 and 13 hold as stated; "+
		"claims 2 and 6 hold only in the paper's special case; claims 3, 4, 10, 11 and 12 fail as stated.")
	for number, want := range map[int]string{
		1:  "holds as stated; fails without noise",
		2:  "holds only in the paper's special case, with the observed rows' SD",
		3:  "fails as stated; holds when the imputer sees the class",
		5:  "holds as stated",
		9:  "holds as stated; fails once the intercept is fitted",
		11: "fails as stated", // Each imputer has one of its halves.
	} {
		if got := checked[number-1].Outcome(); got != want {
			t.Errorf("claim %d: got %q, want %q", number, got, want)
		}
	}
	testkit.Agrees(t, "eq. 22's variance", checked[8].Rows[0].Observed.Value, 1.58, checked[8].Rows[0].Observed.MCSE)

	own := 0
	for _, record := range testkit.Records(t, testkit.Written(t, claims.CSV(checked))) {
		if record["own_setting"] != "true" {
			continue
		}
		own++
		noiseFree := record["claim"] == "4" || record["claim"] == "5"
		if strings.Contains(record["setting"], "class") ||
			strings.Contains(record["setting"], "no noise") != noiseFree {
			t.Errorf("claim %s counts %q as the paper's", record["claim"], record["setting"])
		}
	}
	if own < len(claims.All) {
		t.Errorf("only %d rows are in the paper's setting", own)
	}
}

func TestEachClaimsScenarioVariesWhatItIsAbout(t *testing.T) {
	for _, claim := range claims.All {
		s, err := scenario.BuiltIn(claim.Scenario)
		testkit.Must(t, err)
		key := s.Key(claim.Varies)
		swept := slices.ContainsFunc(s.Axes, func(axis scenario.Axis) bool { return slices.Contains(axis.Keys, key) })
		if key == scenario.AlphaKey {
			swept = len(s.Series) > len(s.Statistics)
		}
		if !swept {
			t.Errorf("claim %d: %s doesn't vary %s", claim.Number, claim.Scenario, claim.Varies)
		}
	}
}
