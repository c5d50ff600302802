package scenario_test

import (
	"testing"

	"example.com/imputesim/internal/dev/testkit"
)

func TestDescriptionsReadAsEnglishAndSayOnlyWhatApplies(t *testing.T) {
	for keys, want := range map[string]string{
		"n_1: [20, 50, 100], n_2: 100": "Class 1 has 20 to 100 rows and class 2 has 100.",
		"missing_1: [0.5, 0.2], missing_2: 0, mechanism: mar": "is 0.2 or 0.5 in class 1 and 0 in class 2 (mar, " +
			"strength 1).",
		"mechanism: detection-limit, errors: lognormal": "(detection-limit). " +
			"The correlation of feature and helper is 0.8. Errors are lognormal.",
		"imputation: median": "Imputation: median. Each",
		"imputation: [pooled, mean], noise: [true, false]": "Imputation: pooled or mean, with and without noise.",
		"imputation: [pooled, knn], donors: 1": "Imputation: knn or pooled; pooled with noise. " +
			"Methods that need them use 1 donor.",
		"imputation: forest, statistics: rubin_pmm": "use 20 imputations, 5 donors and 100 trees.",
		"spare_helpers: 10, spare_shift: [0, 1]": "The data have 10 spare helpers, " +
			"with a shift of 0 or 1 SD in class 2.",
		"curvature: 0.5, mu_2: 1, sigma_2: 2": "mean is 0 in class 1 and 1 in class 2. " +
			"The feature's SD is 1 in class 1 and 2 in class 2. " +
			"The curvature is 0.5.",
	} {
		s := testkit.Scenario(t, keys)
		testkit.Says(t, s.ImputerText()+" "+s.DataBrief(), want)
	}
}
