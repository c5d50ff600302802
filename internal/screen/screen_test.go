package screen_test

import (
	"fmt"
	"io"
	"math"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/screen"
	"example.com/imputesim/sim"
)

var withHelper = screen.Options{Target: "g", Helper: "h"}

func scan(t *testing.T, text string, options screen.Options, dialect table.Dialect) (*screen.Table, error) {
	dialect.HasFlags = true
	reader, err := table.NewReader(t.Context(), "t.csv", strings.NewReader(text), dialect)
	if err != nil {
		return nil, err
	}
	return screen.Scan(reader, options)
}

func ranked(t *testing.T, text string, options screen.Options, dialect table.Dialect) string {
	t.Helper()
	scanned, err := scan(t, text, options, dialect)
	testkit.Must(t, err)
	return testkit.Written(t, func(w io.Writer) error { return scanned.WriteCSV(w, scanned.Rank(1)) })
}

func byFeature(t *testing.T, text string) map[string]testkit.Record {
	features := map[string]testkit.Record{}
	for _, record := range testkit.Records(t, ranked(t, text, withHelper, table.Dialect{})) {
		features[record["feature"]] = record
	}
	return features
}

// makeTable writes the columns g, h and names. Class a has the first n1 rows, and a NaN is a gap.
func makeTable(seed uint64, n1, n2 int, names string, row func(class int, h float64, random estimator.Rand) []float64) string {
	random, text := sim.NewRand(seed), []byte("g,h,"+names+"\n")
	for i := range n1 + n2 {
		class, h := min(i/n1, 1), random.NormFloat64()
		text = table.AppendFull(append(text, "ab"[class], ','), h)
		for _, x := range row(class, h, random) {
			text = table.AppendFull(append(text, ','), x)
		}
		text = append(text, '\n')
	}
	return string(text)
}

func gap(x, chance float64, random estimator.Rand) float64 {
	if random.Float64() < chance {
		return math.NaN()
	}
	return x
}

var clean = makeTable(1, 20, 25, "x,é", func(class int, h float64, r estimator.Rand) []float64 {
	return []float64{gap(h+float64(class)+r.NormFloat64(), 0.3, r), r.NormFloat64()}
})

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want := ranked(t, clean, withHelper, table.Dialect{})
	same := func(name, text string, options screen.Options, dialect table.Dialect) {
		if got := ranked(t, text, options, dialect); got != want {
			t.Errorf("%s gives\n%s, want\n%s", name, got, want)
		}
	}
	for _, word := range []string{"", "nan", "N/A", "#n/a", "NULL", "."} {
		same(word, strings.ReplaceAll(clean, "NA", word), withHelper, table.Dialect{})
	}
	for name, text := range map[string]string{
		"mark and CRLF": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"quotes":        regexp.MustCompile(`[^,\n]+`).ReplaceAllString(clean, `"$0"`),
		"padding":       strings.ReplaceAll(clean, ",", " , "),
		"blank rows":    strings.ReplaceAll(clean, "\n", "\n\n,,,\n"),
		"label case":    strings.Replace(clean, "\nb,", "\n B,", 3),
		"no label":      clean + "NA,1,oops,3\n",
		"index column":  "," + strings.TrimSuffix(strings.ReplaceAll(clean, "\n", "\n7,"), "7,"),
		"text column":   strings.ReplaceAll(clean, "\n", ",2020-01-02\n"),
		"minus sign":    strings.ReplaceAll(clean, ",-", ",−"),
	} {
		same(name, text, withHelper, table.Dialect{})
	}
	latin, err := charmap.Windows1252.NewEncoder().String(clean)
	testkit.Must(t, err)
	same("legacy encoding", latin, withHelper, table.Dialect{Encoding: charmap.Windows1252})
	same("title", "My \"data\"\n"+clean, withHelper, table.Dialect{Skip: 1})
	same("decimal commas", strings.NewReplacer(",", ";", ".", ",").Replace(clean), screen.Options{Target: "G", Helper: "h", DecimalComma: true}, table.Dialect{Delimiter: ';'})
	same("own gap", strings.ReplaceAll(clean, "NA", "-999.0"), screen.Options{Target: "g", Helper: "h", Gaps: []string{"-999"}}, table.Dialect{})
	same("third class", clean+"c,1,2,3\n", screen.Options{Target: "g", Helper: "h", Classes: []string{"A", "b"}}, table.Dialect{})
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string][]string{
		strings.ReplaceAll(clean, ",", ";"):           {"semicolons", "--delimiter ';'"},
		strings.ReplaceAll(clean, ",", "\t"):          {"--delimiter tab"},
		"Title,,,\n" + clean:                          {"--skip 1"},
		strings.ReplaceAll(clean, "é", "\xe9"):        {"t.csv:1", "--encoding"},
		"g,h,x\na,1,\"1,5\"\nb,2,\"2,5\"\n":           {"t.csv:2", "--decimal ','"},
		"g,h,x\na,1,5%\nb,2,7%\n":                     {"looks like numbers"},
		clean + "a,1,<0.1,2\n":                        {"t.csv:47", `"<0.1"`, "--na", "--ignore"},
		clean + "a,1,Inf,2\n":                         {"t.csv:47", `"Inf"`},
		clean + "a,1,1_0,2\n":                         {"t.csv:47", `"1_0"`},
		clean + "c,1,1,2\n":                           {`"a", "b", "c"`, "--classes"},
		clean + "a,NA,1,2\nb,,1,2\n":                  {"t.csv:47", "2 gaps"},
		clean + "a,1,1\n":                             {"t.csv:47", "3 fields"},
		"g,h,x,x\n":                                   {`two columns are named "x"`},
		"gg,h,x\n":                                    {`the choices are gg`},
		"g,h" + strings.Repeat(",", table.MaxColumns): {"limit of 100,000"},
		"g,h\n\"" + strings.Repeat("x\n", 5<<20):      {"longer than 8 MiB"},
	} {
		_, err := scan(t, text, withHelper, table.Dialect{})
		testkit.Refused(t, err, want...)
	}
}

func TestWarnings(t *testing.T) {
	text := makeTable(5, 40, 40, "sparse,censored", func(_ int, h float64, r estimator.Rand) []float64 {
		return []float64{gap(h, 0.5, r), max(r.NormFloat64(), 1)}
	})
	scanned, err := scan(t, strings.ReplaceAll(text, ",1\n", ",ND\n"), withHelper, table.Dialect{})
	testkit.Must(t, err)
	testkit.Says(t, strings.Join(scanned.Warnings(), "\n"), "30 or fewer observed rows in 1 feature", `"censored" is left out as text`, `if "ND"`, "--na")
}

func TestAwkwardFeatures(t *testing.T) {
	text := makeTable(2, 11, 29, "flat,empty,copy,oneSided,sparse,=x,tiny,huge", func(class int, h float64, r estimator.Rand) []float64 {
		x := gap(h+r.NormFloat64(), 0.1, r)
		return []float64{0.07, math.NaN(), gap(h, 0.1, r), gap(h+r.NormFloat64(), 0.6*float64(class), r), gap(h*h, 0.6*float64(1-class), r), x, x * 1e-180, x * 1e180}
	})
	got := byFeature(t, text)
	for name, want := range map[string]string{"flat": "NA constant", "empty": "NA no values", "oneSided": "missing fraction differs", "sparse": "6 or fewer", "h": "the helper itself"} {
		testkit.Says(t, got[name]["p"]+" "+got[name]["note"], want)
	}
	if p := got["copy"].Number("p"); !(p > 0 && p < 1) {
		t.Errorf("a copy of the helper has p = %v", p)
	}
	testkit.Close(t, "t, tiny", got["tiny"].Number("t"), got["'=x"].Number("t"), 1e-7)
	testkit.Close(t, "t, huge", got["huge"].Number("t"), got["'=x"].Number("t"), 1e-7)
	testkit.Close(t, "difference, huge", got["huge"].Number("difference"), 1e180*got["'=x"].Number("difference"), 1e-7)
	swapped := byFeature(t, strings.ReplaceAll(text, "\na,", "\nz,"))["oneSided"]
	testkit.Close(t, "p, swapped", swapped.Number("p"), got["oneSided"].Number("p"), 1e-7)
	testkit.Close(t, "t, swapped", swapped.Number("t"), -got["oneSided"].Number("t"), 1e-7)
}

func TestPValuesAreTheEstimators(t *testing.T) {
	text := strings.Replace(clean, "\n", "\na,1e-200,1e-200,1e-200\n", 1) // A tiny first row makes every scale change.
	got := byFeature(t, text)
	for feature, main := range map[string]estimator.Statistic{"x": estimator.TwoPhase(), "é": estimator.Welch()} {
		var rows [2]estimator.Rows
		for _, record := range testkit.Records(t, text) {
			class := &rows[record["g"][0]-'a']
			class.H, class.S = append(class.H, record.Number("h")), append(class.S, record.Number(feature))
		}
		sample, err := estimator.NewSample(rows[0], rows[1], estimator.Imputer{Method: estimator.ClassTerm}, nil)
		testkit.Must(t, err)
		for column, statistic := range map[string]estimator.Statistic{
			"p": main, "p_complete_case": estimator.CompleteCase(), "p_naive": estimator.Naive(), "p_eq16": estimator.Eq16(), "p_eq27": estimator.Eq27(1),
		} {
			testkit.Close(t, feature+" "+column, got[feature].Number(column), statistic.Test(sample, nil).P(), 1e-7)
		}
	}
}

func TestPIsUniformAndQHoldsItsRate(t *testing.T) {
	const tables, features = 1000, 20
	names := make([]string, features)
	for i := range names {
		names[i] = fmt.Sprint("x", i)
	}
	// Features that share a helper are correlated, so the errors come from the spread between tables.
	levels := []float64{0.01, 0.05, 0.25, 0.5, 0.9}
	sums, squares, discoveries := make([]float64, len(levels)), make([]float64, len(levels)), 0.0
	for seed := range uint64(tables) {
		scanned, err := scan(t, makeTable(seed, 100, 100, strings.Join(names, ","), func(_ int, h float64, r estimator.Rand) (row []float64) {
			for range features {
				row = append(row, gap(0.5*h+r.NormFloat64(), 0.4, r))
			}
			return row
		}), screen.Options{Target: "g", Helper: "h", Ignore: []string{"h"}}, table.Dialect{})
		testkit.Must(t, err)
		ranking := scanned.Rank(1)
		if ranking[0].Q < 0.05 {
			discoveries++
		}
		for i, level := range levels {
			share := 0.0
			for _, f := range ranking {
				if f.P < level {
					share += 1.0 / features
				}
			}
			sums[i], squares[i] = sums[i]+share/tables, squares[i]+share*share/tables
		}
	}
	for i, level := range levels {
		testkit.Agrees(t, fmt.Sprint("share of p under ", level), sums[i], level, math.Sqrt((squares[i]-sums[i]*sums[i])/tables))
	}
	testkit.Agrees(t, "false discovery rate", discoveries/tables, 0.05, math.Sqrt(0.05*0.95/tables))
}

func TestSuggestionsAreCompleteAndCorrelated(t *testing.T) {
	text := makeTable(3, 100, 100, "late,noise,x", func(class int, h float64, r estimator.Rand) []float64 {
		return []float64{gap(h, 0.1*float64(class), r), r.NormFloat64(), gap(h+r.NormFloat64(), 0.3, r)}
	})
	scanned, err := scan(t, text, screen.Options{Target: "g"}, table.Dialect{})
	testkit.Must(t, err)
	printed := strings.Join(strings.Fields(scanned.Terminal(scanned.Rank(1), 0.05)), " ")
	if !regexp.MustCompile(`Welch's test.*have gaps: h \(0\.\d\d\)\. `).MatchString(printed) {
		t.Error(printed)
	}
}

func TestFitRecoversThePopulation(t *testing.T) {
	const n, name = 20_000, "a: b #c"
	text := makeTable(4, n, n/2, name, func(class int, h float64, r estimator.Rand) []float64 {
		return []float64{gap(7*float64(class)-3*h+float64(1+class)*(r.ChiSquared(1)-1)*5/math.Sqrt2, 0.25, r)}
	})
	scanned, err := scan(t, text, screen.Options{Target: "g", Helper: "h", Fit: name}, table.Dialect{})
	testkit.Must(t, err)
	yaml, warnings, err := scanned.Fit(1, 0.05)
	testkit.Must(t, err)
	s, err := scenario.Parse("fitted", []byte(yaml))
	testkit.Must(t, err)
	p := s.Cells[0].Population
	if s.Name != name || len(s.Cells) != 2 || len(s.Warnings) > 0 || p.Effect() != 0 || p.HelperShift != 0 || p.Classes[1].N != n/2 {
		t.Errorf("got %+v from\n%s", s, yaml)
	}
	testkit.Agrees(t, "a", p.Slope, -3, math.Sqrt(50/(1.5*n*0.75)))
	testkit.Agrees(t, "sigma_h_1", p.Classes[0].HelperSD, 1, 1/math.Sqrt(2*n))
	testkit.Agrees(t, "sigma_eps_2", p.Classes[1].ResidualSD, 10, 10*math.Sqrt(14/(4*0.75*n/2))) // χ²(1) has kurtosis 15.
	testkit.Agrees(t, "missing_1", p.Classes[0].Missing, 0.25, math.Sqrt(0.25*0.75/n))
	testkit.Says(t, strings.Join(warnings, ""), "strongly skewed")
}
