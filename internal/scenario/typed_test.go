package scenario_test

import (
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/scenario"
)

func TestASyntaxErrorGivesTheLibrarysMessageWithALineAndAdvice(t *testing.T) {
	const top = "# A study.\nmu: 0\n"
	for text, want := range map[string][]string{
		top + "n: [10, 20\n\nmissing: [0.2]\nseed: 2\n":  {"line 2: did not find expected ',' or ']'", "open bracket"},
		top + "name: \"mine\nn: 5\nseed: 2\n":            {"line 3: found unexpected end of stream", "or quote"},
		top + "description: why: not\nn: 5\n":            {"line 3: mapping values are not allowed", "single quotes"},
		top + "n: 5\nplot:\n\tx: n\nseed: 1\n":           {"line 5: found character that cannot start", "a tab"},
		top + "n: [5]\n seed: 2\nmissing: 0\n":           {"line 1: did not find expected key"},
		top + "n: *sizes\nseed: 2\n":                     {"unknown anchor 'sizes'"},
		top + "name: \"C:\\data\"\nseed: 2\n":            {"line 3: found unknown escape character", "backslash"},
		top + "name: caf\xe9\nseed: 2\n":                 {"UTF-8"},
		top + "name: a\uffffb\nseed: 2\n":                {"control characters"},
		"%YAML 2.0\n---\nn: 5\n":                         {"found incompatible YAML document"},
		"{\n\"n\": 5,\n\"mu\": 0\n\"seed\": 1\n}\n":      {"line 3: did not find expected ',' or '}'"},
		"plot: &base {x: n}\n<<: *base\n":                {":2: ", "no merge key"},
		"expect:\n- &e {statistic: naive}\n- {<<: *e}\n": {":3: ", `unknown key "<<"`},
	} {
		_, err := parse(text)
		testkit.Refused(t, err, append(want, "s.yaml")...)
	}
}

func TestYAML12AndJSONAreRead(t *testing.T) {
	for text, want := range map[string]string{
		"%YAML 1.2\n---\nname: a":                     "a",
		"\ufeff%YAML 1.2\r\n---\r\nname: a":           "a",
		"\xff\xfen\x00a\x00m\x00e\x00:\x00 \x00a\x00": "a",
		`{"name": "a\/b \ud83d\ude00 \\/ \"q\""}`:     `a/b 😀 \/ "q"`,
		"{\n\t\"name\": \"a\uffff\u0085b\"\n}":        "a\uffff\u0085b",
	} {
		s, err := parse(text)
		if err != nil || s.Name != want {
			t.Errorf("%q gives %+v, %v", text, s, err)
		}
	}
}

func TestOnlyASlipOrASynonymIsSuggested(t *testing.T) {
	for text, want := range map[string]string{
		"replicats: 5": "replicates", "levle: 0.1": "level", "nsim: 5": "replicates", "rho: 0.5": "correlation",
		"errors: Gaussian": "normal", "mechanism: nmar": "mnar", "statistics: complete": "complete_case",
		"power: 0.8": "", "σ²: 4": "", "sigma^2: 4": "", "k: 5": "", "beta: 1": "", "sigma_s: 1": "",
		"imputation: cold-deck": "", "imputation: mode": "", "errors: t3": "", "statistics: eq15": "",
		"expect: [{statistic: naive, power: [0, 1]}]": "",
	} {
		_, err := parse(text)
		if err == nil {
			t.Fatalf("%q was read", text)
		}
		_, got, _ := strings.Cut(err.Error(), "did you mean ")
		if strings.Trim(got, `"?`) != want {
			t.Errorf("%q: want the suggestion %q in: %v", text, want, err)
		}
	}
}

func TestPowersAndSubscripts(t *testing.T) {
	s, err := parse("n₁: 10²\nlevel: 5×10⁻⁴", scenario.Override{Key: "replicates", Value: "1.3·10⁶"})
	testkit.Must(t, err)
	if s.Cells[0].Population.Classes[0].N != 100 || s.Levels[0] != 5e-4 || s.Replicates != 1_300_000 {
		t.Errorf("got %v, %v and %v", s.Cells[0].Population.Classes, s.Levels, s.Replicates)
	}
	if seed := testkit.Scenario(t, "seed: 10³").Seed; seed != 1000 {
		t.Errorf("the seed is %d", seed)
	}
}
