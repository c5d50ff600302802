package scenario_test

import (
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/scenario"
)

func TestASyntaxErrorNamesItsLineAndCause(t *testing.T) {
	const top = "# A study.\nmu: 0\n"
	for text, want := range map[string]string{
		"n: [10, 20\nmissing: 0.2\n":                         ":1: a bracket opens on this line",
		top + "n: [10, 20\n\nmissing: [0.2]\nseed: 2\n":      ":3: a bracket opens on this line",
		top + "n: [10,\n  20,\n  30\nseed: 2\n":              ":3: a bracket opens on this line",
		top + "n: [10,\n# The end.\n":                        ":3: a bracket opens on this line",
		top + "n: {from: 2, to: 4, step: 1\nseed: 2":         ":3: a bracket opens on this line",
		top + "expect:\n- statistic: naive\n  bias: [0, 1\n": ":5: a bracket opens on this line",
		"mu: 0\r\n\r\nn: [10\r\nseed: 1\r\n":                 ":3: a bracket opens on this line",
		top + "name: \"mine\nn: 5\nseed: 2\n":                ":3: a quote opens",
		top + "name: 'mine\nn: 5\ndescription: 'it'\n":       ":3: a quote opens",
		top + "n: [10]]\nseed: 2\n":                          ":3: ",
		top + "description: why: not\nn: 5\n":                ":3: mapping values are not allowed",
		top + "n: 5\nplot:\n\tx: n\nseed: 1\n": ":5: found character that cannot start any " +
			"token; indent",
		top + "n: [5]\n seed: 2\nmissing: 0\n": ":4: did not find expected key",
		top + "n: *sizes\nseed: 2\n":           ":3: unknown anchor",
		top + "name: \"C:\\data\"\nseed: 2\n": ":3: found unknown escape character; " +
			"between double quotes",
		top + "name: caf\xe9\nseed: 2\n":  ":3: ",
		top + "name: a\uffffb\nseed: 2\n": ":3: control characters",
		"%YAML 2.0\n---\nn: 5\n": ":1: found incompatible YAML document; " +
			"remove this line",
		"{\n\"n\": 5,\n\"mu\": 0\n\"seed\": 1\n}\n": ":3: did not find expected ',' or '}'; " +
			"a comma is missing",
		"plot: &base {x: n}\n<<: *base\n":                      ":2: << is a merge key",
		"expect:\n- &e {statistic: naive}\n- {<<: *e, a: 1}\n": ":3: << is a merge key",
	} {
		_, err := parse(text)
		testkit.Refused(t, err, "s.yaml"+want)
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
