package front_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/paper"
	"example.com/imputesim/internal/paper/claims"
	"example.com/imputesim/internal/paper/front"
	"example.com/imputesim/internal/render/page"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study"
	"example.com/imputesim/internal/study/summary"
)

var simulated *front.Study // Every test starts from the same one.

// smallStudy is the built-in study, with too few replicates for any verdict. The caller may replace its runs.
func smallStudy(t *testing.T) *front.Study {
	if simulated == nil {
		simulated = simulateSmallStudy(t)
	}
	own := *simulated
	own.Runs = maps.Clone(own.Runs)
	return &own
}

func simulateSmallStudy(t *testing.T) *front.Study {
	sweep, err := paper.NewSweep([]scenario.Override{{Key: "replicates", Value: "20"}}, "")
	testkit.Must(t, err)
	whole := &front.Study{Runs: map[string]front.Run{}}
	for _, s := range sweep.Scenarios {
		result, err := study.Simulate(t.Context(), engine.Pool{}, s, nil)
		testkit.Must(t, err)
		whole.Runs[s.Name] = front.Run{Summary: result}
	}
	whole.Claims, err = sweep.Claims.Check(t.Context(), engine.Pool{}, claims.All)
	testkit.Must(t, err)
	return whole
}

func words(section page.Section) string { return strings.Join(section.Paragraphs, " ") }

func TestFewReplicatesGiveNoVerdictAndNoAdvice(t *testing.T) {
	document := smallStudy(t).Page()
	safety, advice := document.Opening[0], document.Opening[1]
	for _, row := range safety.Table.Rows {
		for i, cell := range row[1:] {
			if !strings.HasPrefix(cell, "unclear: ") { // Nor "not run": the built-in study fills the table.
				t.Errorf("%s, %s: %s", row[0], safety.Table.Header[i+1], cell)
			}
		}
	}
	if strings.Contains(words(safety), "not enough") || advice.Code != "" {
		t.Errorf("it concludes: %s %s", words(safety), words(advice))
	}
	testkit.Says(t, testkit.Written(t, document.WriteMarkdown), "](claim-01.png)", "[skew](skew/)", page.Signature)
}

func TestTheAnswerFollowsTheRuns(t *testing.T) {
	const design = "n: 50, missing: 0.5, noise: false, statistics: [naive, two_phase], "
	whole := smallStudy(t)
	shifted := testkit.Run(t, design+"helper_shift: [0, 0.5], imputation: [pooled, by-class]")
	whole.Runs["shifted"] = front.Run{Summary: shifted}
	if got := whole.Page().Opening[1]; got.Code != "" {
		t.Errorf("with one situation undecided, it advises: %s", words(got))
	}

	spare := testkit.Run(t, design+"spare_helpers: 10, spare_shift: 1, replicates: 5000")
	whole.Runs["spare"] = front.Run{Summary: spare}
	const unequal = "n_1: 25, n_2: 100, missing_1: 0.1, missing_2: 0.5, noise: false, statistics: [naive, two_phase], "
	gaps := testkit.Run(t, unequal+"imputation: [pooled, mean]")
	whole.Runs["unequal-gaps"] = front.Run{Summary: gaps}
	document := whole.Page()
	testkit.Says(t, words(document.Sections[1]),
		fmt.Sprintf("%.1f%% after mean", 100*gaps.Row(1, 0, 0).Judged.Value))
	want := []string{
		"Regression",
		fmt.Sprintf("safe: %.1f%%", 100*shifted.Row(0, 0, 0).Judged.Value),
		fmt.Sprintf("unsafe: %.0f%%", 100*shifted.Row(2, 0, 0).Judged.Value),
		fmt.Sprintf("unsafe: %.0f%%", 100*spare.Row(0, 0, 0).Judged.Value),
		fmt.Sprintf("unsafe: %.1f%%", 100*gaps.Row(0, 0, 0).Judged.Value),
		fmt.Sprintf("unsafe: %.0f%%", 100*shifted.Row(1, 0, 0).Judged.Value),
	}
	if got := document.Opening[0].Table.Rows[1]; !slices.Equal(got, want) {
		t.Errorf("the table has %q, want %q", got, want)
	}
	testkit.Says(t, words(document.Opening[0]), "Hiding the class from the imputer is not enough")
	if advice := words(document.Opening[1]); !strings.HasSuffix(advice, "It was safe in all those situations.") {
		t.Errorf("it advises: %s", advice)
	}

	few := testkit.Run(t, "n_1: 6, n_2: 100, missing: 0.5, statistics: two_phase, level: [0.05, 0.01]")
	whole.Runs["far-tail"] = front.Run{Summary: few}
	document = whole.Page()
	testkit.Says(t, words(document.Opening[1]), "It was unsafe with 10 or fewer observed rows in a class.")
	testkit.Says(t, testkit.Written(t, document.WriteMarkdown),
		fmt.Sprintf("| unsafe: %.1f%% |", 100*few.Row(0, 0, 0).Judged.Value), "in a class](far-tail/)",
		fmt.Sprintf("| unsafe: %.1f%% |", 100*few.Row(0, 0, 1).Judged.Value), "in a class, at 1%](far-tail/)")

	const skewed = "n_1: 20, n_2: 100, missing: 0.5, errors: lognormal, correlation: 0.8, " +
		"statistics: [two_phase, permutation], permutations: 199, replicates: 20000, "
	whole.Runs["skewed"] = front.Run{Summary: testkit.Run(t, skewed+"sigma_1: 1")}
	testkit.Says(t, words(whole.Page().Opening[1]), "which mended some of those faults.")
	whole.Runs["spread"] = front.Run{Summary: testkit.Run(t, skewed+"sigma_1: 2")}
	testkit.Says(t, words(whole.Page().Opening[1]), "which mended some of those faults but not all.",
		"It was unsafe with skew in unequal classes; and 10 or fewer observed rows in a class.")
}

func TestTheMedianComesWithItsCost(t *testing.T) {
	whole := smallStudy(t)
	shrinkage := runBuiltIn(t, whole, "shrinkage")
	const halfAnSD = 2 // Its cell.
	row, document := shrinkage.Row(halfAnSD, 0, 0), whole.Page()
	testkit.Says(t, words(document.Opening[0]), fmt.Sprintf("keeps only %.0f%% of", 100-200*row.Of(measure.Bias).Value))
	testkit.Says(t, words(document.Sections[1]), fmt.Sprintf("in %.0f%% of", 100*row.Of(measure.Coverage).Value))
}

func TestTheFirstScreenUsesNoTermBeforeItIsDefined(t *testing.T) {
	document := smallStudy(t).Page()
	first := strings.ToLower(fmt.Sprint(document.Title, document.Lead, document.Opening))
	for _, term := range []string{"two_phase", "naive", "eq.", "bradley", "liberal", "mcse", "pooled", "h0"} {
		if strings.Contains(first, term) {
			t.Errorf("the first screen says %q", term)
		}
	}
}

func TestATestThatIsSafeByNeverRejectingIsNamed(t *testing.T) {
	const warning = "reject too seldom"
	whole := smallStudy(t)
	if strings.Contains(testkit.Written(t, whole.Page().WriteMarkdown), warning) {
		t.Error("it warns on 20 replicates")
	}
	const keys = "n_1: 200, n_2: 20, sigma_1: 3, correlation: 0.8, statistics: complete_case, replicates: 2000"
	whole.Runs["spread"] = front.Run{Summary: testkit.Run(t, keys)}
	testkit.Says(t, testkit.Written(t, whole.Page().WriteMarkdown), warning,
		`complete\_case falls to 0% with unequal`)
}

// runBuiltIn puts a built-in scenario, with some overrides, in place of the small study's.
func runBuiltIn(t *testing.T, whole *front.Study, name string, overrides ...scenario.Override) *summary.Summary {
	s, err := scenario.BuiltIn(name, overrides...)
	testkit.Must(t, err)
	result, err := study.Simulate(t.Context(), engine.Pool{}, s, nil)
	testkit.Must(t, err)
	whole.Runs[name] = front.Run{Summary: result}
	return result
}

func TestTheFindingForTablesFollowsTheRuns(t *testing.T) {
	whole := smallStudy(t)
	if said := words(whole.Page().Opening[2]); strings.Contains(said, "nearest rows make") || strings.Contains(said, "But") {
		t.Errorf("on 20 tables, it concludes: %s", said)
	}
	imputers := runBuiltIn(t, whole, "tables-imputers", scenario.Override{Key: "replicates", Value: "200"},
		scenario.Override{Key: "imputation", Value: "[none, sample-knn, low-rank]"})
	rate := func(cell int) string { return table.Percent(imputers.Row(cell, 0, 0).Judged.Value) }
	found := func(test int) string { return table.Percent(imputers.Row(0, test, 0).Of(measure.Sensitivity).Value) }
	section := whole.Page().Opening[2]
	testkit.Says(t, words(section), "nearest rows make "+rate(1), "low-rank fit "+rate(2),
		"limma's test finds "+found(0), "ours "+found(1))
	row := section.Table.Rows[0]
	if row[1] != "safe: "+rate(0)+"; finds "+found(0) || row[3] != "unsafe: "+rate(1) || row[4] != "not run" {
		t.Errorf("the first row is %q", row)
	}
}

func TestTheFirstScreenWarnsOfUnequalVariances(t *testing.T) {
	whole := smallStudy(t)
	run := runBuiltIn(t, whole, "unequal-variances", scenario.Override{Key: "replicates", Value: "5000"})
	const twiceTheSD = 4 // Its cell.
	testkit.Says(t, words(whole.Page().Opening[0]), "the rate is "+table.Percent(run.Row(twiceTheSD, 0, 0).Judged.Value))
}

func TestMoreReplicatesLeaveTheTablesTheirOwn(t *testing.T) {
	sweep, err := paper.NewSweep([]scenario.Override{{Key: "replicates", Value: "1e6"}, {Key: "seed", Value: "5"}}, "")
	testkit.Must(t, err)
	for _, s := range sweep.Scenarios {
		if s.Seed != 5 || (s.Replicates == 1e6) == s.OfTables() {
			t.Errorf("%s has seed %d and %d replicates", s.Name, s.Seed, s.Replicates)
		}
	}
}
