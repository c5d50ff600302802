package screen_test

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"testing"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/features"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/host/tablefile"
	"example.com/imputesim/internal/pipeline"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/screen"
	"example.com/imputesim/internal/screen/moments"
)

var (
	withHelper = features.Options{Target: "g", Helpers: []string{"h"}}
	noHelper   = features.Options{Target: "g", Ignore: []string{"h"}}
)

func source(text string) features.Source {
	return features.Source{Table: &tablefile.File{Name: "t.csv", Content: strings.NewReader(text)}}
}

func read(t testing.TB, text string, options features.Options) *moments.Table {
	t.Helper()
	scanned, err := moments.Read(func(sink features.Sink) (*features.Table, error) {
		return features.Read(source(text), options, sink)
	}, moments.Options{Hold: true, Suggest: true})
	testkit.Must(t, err)
	return scanned
}

func rank(t *testing.T, text string, options features.Options) *screen.Ranking {
	t.Helper()
	return screen.Rank(read(t, text, options), estimator.Eq27(1), 0.05)
}

func shuffled(t *testing.T, text string, options features.Options) *screen.Ranking {
	t.Helper()
	ranking := rank(t, text, options)
	testkit.Must(t, ranking.Shuffle(t.Context(), engine.Pool{Workers: 1}, pipeline.Enough, 1))
	return ranking
}

// said is all that the terminal shows, on one line.
func said(r *screen.Ranking) string {
	return strings.Join(strings.Fields(r.Terminal()+strings.Join(r.Warnings(), " ")), " ")
}

func numbered(count int) string {
	names := make([]string, count)
	for i := range names {
		names[i] = fmt.Sprint("x", i)
	}
	return strings.Join(names, ",")
}

func byFeature(t *testing.T, r *screen.Ranking) map[string]testkit.Record {
	records := map[string]testkit.Record{}
	for _, record := range testkit.Records(t, testkit.Written(t, r.WriteCSV)) {
		records[record["feature"]] = record
	}
	return records
}

// rowMaker gives a row's features.
type rowMaker func(class int, h float64, random estimator.Rand) []float64

// each makes count features of one law.
func each(count int, value func(feature, class int, h float64, r estimator.Rand) float64) rowMaker {
	return func(class int, h float64, r estimator.Rand) (row []float64) {
		for feature := range count {
			row = append(row, value(feature, class, h, r))
		}
		return row
	}
}

// makeTable writes the columns g, h and names. Class a has the first n1 rows, and a NaN is a gap.
func makeTable(seed uint64, n1, n2 int, names string, row rowMaker) string {
	random, text := testkit.Rand(seed), []byte("g,h,"+names+"\n")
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

func TestAwkwardFeatures(t *testing.T) {
	const names = "flat,empty,copy,oneSided,sparse,=x,tiny,huge"
	text := makeTable(2, 11, 29, names, func(class int, h float64, r estimator.Rand) []float64 {
		x := gap(h+r.NormFloat64(), 0.1, r)
		copied, oneSided := gap(h, 0.1, r), gap(h+r.NormFloat64(), 0.6*float64(class), r)
		return []float64{0.07, math.NaN(), copied, oneSided, gap(h*h, 0.6*float64(1-class), r), x, x * 1e-180,
			x * 1e180}
	})
	got := byFeature(t, rank(t, text, withHelper))
	for name, want := range map[string]string{
		"flat": "NA constant", "empty": "NA no values", "oneSided": "missing fraction differs", "sparse": "6 or fewer",
		"h": "the helper itself",
	} {
		testkit.Says(t, got[name]["p"]+" "+got[name]["note"], want)
	}
	if p := got["copy"].Number("p"); !(p > 0 && p < 1) {
		t.Errorf("a copy of the helper has p = %v", p)
	}
	testkit.Close(t, "t, tiny", got["tiny"].Number("t"), got["'=x"].Number("t"), 1e-7)
	testkit.Close(t, "t, huge", got["huge"].Number("t"), got["'=x"].Number("t"), 1e-7)
	testkit.Close(t, "difference, huge", got["huge"].Number("difference"), 1e180*got["'=x"].Number("difference"), 1e-7)
	swapped := byFeature(t, rank(t, strings.ReplaceAll(text, "\na,", "\nz,"), withHelper))["oneSided"]
	testkit.Close(t, "p, swapped", swapped.Number("p"), got["oneSided"].Number("p"), 1e-7)
	testkit.Close(t, "t, swapped", swapped.Number("t"), -got["oneSided"].Number("t"), 1e-7)
}

func TestPValuesAreTheEstimators(t *testing.T) {
	text := strings.Replace(clean, "\n", "\na,1e-200,1e-200,1e-200\n", 1) // A tiny first row makes every scale change.
	got := byFeature(t, rank(t, text, withHelper))
	for feature, main := range map[string]estimator.Statistic{"x": estimator.TwoPhase(), "é": estimator.Welch()} {
		var rows [2]estimator.Rows
		for _, record := range testkit.Records(t, text) {
			class := &rows[record["g"][0]-'a']
			class.H, class.S = append(class.H, record.Number("h")), append(class.S, record.Number(feature))
		}
		sample, err := estimator.NewSample(rows[0], rows[1], estimator.Imputer{Method: estimator.ClassTerm}, nil)
		testkit.Must(t, err)
		for column, statistic := range map[string]estimator.Statistic{
			"p": main, "p_complete_case": estimator.CompleteCase(), "p_naive": estimator.Naive(),
			"p_eq16": estimator.Eq16(), "p_eq27": estimator.Eq27(1),
		} {
			testkit.Close(t, feature+" "+column, got[feature].Number(column), statistic.Test(sample, nil).P(), 1e-7)
		}
	}
}

func TestPIsUniformAndQHoldsItsRate(t *testing.T) {
	const tables, width = 1000, 20
	// Features that share a helper are correlated, so the errors come from the spread between tables.
	levels := []float64{0.01, 0.05, 0.25, 0.5, 0.9}
	sums, squares, discoveries := make([]float64, len(levels)), make([]float64, len(levels)), 0.0
	for seed := range uint64(tables) {
		text := makeTable(seed, 100, 100, numbered(width),
			each(width, func(_, _ int, h float64, r estimator.Rand) float64 {
				return gap(0.5*h+r.NormFloat64(), 0.4, r)
			}))
		ranking := rank(t, text, features.Options{Target: "g", Helpers: []string{"h"}, Ignore: []string{"h"}}).Ranked
		if ranking[0].Q < 0.05 {
			discoveries++
		}
		for i, level := range levels {
			share := 0.0
			for _, f := range ranking {
				if f.P < level {
					share += 1.0 / width
				}
			}
			sums[i], squares[i] = sums[i]+share/tables, squares[i]+share*share/tables
		}
	}
	for i, level := range levels {
		testkit.Agrees(t, fmt.Sprint("share of p under ", level), sums[i], level,
			math.Sqrt((squares[i]-sums[i]*sums[i])/tables))
	}
	testkit.Agrees(t, "false discovery rate", discoveries/tables, 0.05, math.Sqrt(0.05*0.95/tables))
}

func TestSuggestionsAreCompleteAndCorrelated(t *testing.T) {
	text := makeTable(3, 100, 100, "late,noise,x", func(class int, h float64, r estimator.Rand) []float64 {
		return []float64{gap(h, 0.1*float64(class), r), r.NormFloat64(), gap(h+r.NormFloat64(), 0.3, r)}
	})
	printed := said(rank(t, text, features.Options{Target: "g"}))
	if !regexp.MustCompile(`Welch's test.*have gaps: h \(0\.\d\d\)\. `).MatchString(printed) {
		t.Error(printed)
	}
}

func TestFitRecoversThePopulation(t *testing.T) {
	const n, name = 20_000, "a: b #c"
	text := makeTable(4, n, n/2, name, func(class int, h float64, r estimator.Rand) []float64 {
		residual := float64(1+class) * (r.ChiSquared(1) - 1) * 5 / math.Sqrt2
		return []float64{gap(7*float64(class)-3*h+residual, 0.25, r)}
	})
	scanned := read(t, text, features.Options{Target: "g", Helpers: []string{"h"}, Only: name})
	yaml, warnings, err := screen.Fit(scanned, "1", 0.05)
	testkit.Must(t, err)
	s, err := scenario.Parse("fitted", []byte(yaml))
	testkit.Must(t, err)
	p := s.Cells[0].Population
	isNull := p.Effect() == 0 && p.HelperShift == 0
	if s.Name != name || len(s.Cells) != 2 || len(s.Warnings) > 0 || !isNull || p.Classes[1].N != n/2 {
		t.Errorf("got %+v from\n%s", s, yaml)
	}
	testkit.Agrees(t, "a", p.Slope, -3, math.Sqrt(50/(1.5*n*0.75)))
	testkit.Agrees(t, "sigma_h_1", p.Classes[0].HelperSD, 1, 1/math.Sqrt(2*n))
	testkit.Agrees(t, "sigma_eps_2", p.Classes[1].ResidualSD, 10,
		10*math.Sqrt(14/(4*0.75*n/2))) // χ²(1) has kurtosis 15.
	testkit.Agrees(t, "missing_1", p.Classes[0].Missing, 0.25, math.Sqrt(0.25*0.75/n))
	testkit.Says(t, strings.Join(warnings, ""), "strongly skewed")
}

func TestRoundingIsNoDiscovery(t *testing.T) {
	const width = 300
	for total, options := range map[float64]features.Options{
		100: noHelper, 1: {Target: "g", Ignore: []string{"h"}, Log2: true},
	} {
		// Each class sums its shares in its own way, so the rounding differs between them.
		text := makeTable(1, 30, 30, numbered(width),
			each(width, func(_, class int, _ float64, r estimator.Rand) float64 {
				parts, whole, sum := make([]float64, 3+20*class), 0.0, 0.0
				for i := range parts {
					parts[i] = r.Float64()
					whole += parts[i]
				}
				for _, part := range parts {
					sum += total * part / whole
				}
				return sum
			}))
		ranking := shuffled(t, text, options)
		testkit.Says(t, said(ranking), "constant but for rounding", "selects 0 features", "no variance: 300 features")
	}
}

func TestASmallSpreadOnALargeMeanIsTested(t *testing.T) {
	text := makeTable(1, 30, 30, "x,far", func(class int, h float64, _ estimator.Rand) []float64 {
		return []float64{h + float64(class), 1e10 + h + float64(class)}
	})
	got := byFeature(t, rank(t, text, noHelper))
	testkit.Close(t, "t", got["far"].Number("t"), got["x"].Number("t"), 1e-4)
}

func TestUnderflowingPsRankByT(t *testing.T) {
	text := makeTable(1, 300, 300, numbered(3), each(3, func(feature, class int, _ float64, r estimator.Rand) float64 {
		return r.NormFloat64() + float64(class)*[]float64{100, -300, 200}[feature]
	}))
	var order string
	for _, f := range shuffled(t, text, noHelper).Ranked {
		order += fmt.Sprint(f.Name, "=", f.P, " ")
	}
	testkit.Says(t, order, "x1=0 x2=0 x0=0")
}

// The figures are R's, from t.test(x ~ g) and fisher.test.
func TestMeansIntervalAndMissingnessMatchR(t *testing.T) {
	const text = "g,x,on\na,1,1\na,2,2\na,4,3\na,NA,4\na,8,5\nb,3,\nb,9,\nb,NA,\nb,NA,\nb,NA,\nb,11,\nb,NA,\n"
	ranking := rank(t, text, features.Options{Target: "g"})
	got := byFeature(t, ranking)
	for column, want := range map[string]float64{
		"mean_1": 3.75, "mean_2": 7.6666667, "se": 2.8589528, "difference_low": -12.224062,
		"difference_high": 4.3907289, "p_missing": 0.29292929,
	} {
		testkit.Close(t, column, got["x"].Number(column), want, 1e-6)
	}
	testkit.Close(t, "p_missing", got["on"].Number("p_missing"), 1.0/792, 1e-6)
	testkit.Says(t, said(ranking), "no variance: 1 feature", "one class only")
}

func TestSeveralHelpersAreTheEstimators(t *testing.T) {
	text := makeTable(6, 40, 50, "site,bmi,x", func(class int, h float64, r estimator.Rand) []float64 {
		site, bmi := math.Floor(3*r.Float64()), 25+3*r.NormFloat64()
		return []float64{site + 70, gap(bmi, 0.1, r), gap(h+site*site+bmi+float64(class)+r.NormFloat64(), 0.3, r)}
	})
	records, meanBMI, seen := testkit.Records(t, text), 0.0, 0.0
	for _, record := range records {
		if bmi := record.Number("bmi"); !math.IsNaN(bmi) {
			meanBMI, seen = meanBMI+bmi, seen+1
		}
	}
	classes := [2]estimator.Table{{Helpers: make([][]float64, 4)}, {Helpers: make([][]float64, 4)}}
	for _, record := range records {
		class := &classes[record["g"][0]-'a']
		bmi, site := record.Number("bmi"), record.Number("site")-70
		if math.IsNaN(bmi) {
			bmi = meanBMI / seen
		}
		for i, x := range []float64{record.Number("h"), bmi, site, site * site} { // These span the levels.
			class.Helpers[i] = append(class.Helpers[i], x)
		}
		class.S = append(class.S, record.Number("x"))
	}
	dataset, err := estimator.NewDataset(classes[0], classes[1])
	testkit.Must(t, err)
	want := estimator.TwoPhase().Test(dataset.Sample, nil)

	text = strings.NewReplacer(",70,", ",north,", ",71,", ",south,", ",72,", ",west,").Replace(text)
	ranking := rank(t, text, features.Options{Target: "g", Helpers: []string{"h,site", "bmi"}})
	got := byFeature(t, ranking)["x"]
	testkit.Close(t, "p", got.Number("p"), want.P(), 1e-6)
	testkit.Close(t, "mean_1", got.Number("mean_1"), got.Number("mean_2")+want.Difference, 1e-6)
	testkit.Says(t, got["helper"]+said(ranking), "h,site,bmi", `"site" (3 levels)`, "filled with its mean")
}

func TestTwoPhaseNeedsRowsForItsHelpers(t *testing.T) {
	for _, c := range []struct {
		helpers  string
		observed int
		twoPhase bool
	}{{"h", 6, false}, {"h", 7, true}, {"h,a,b", 7, true}, {"h,a,b,c,d", 8, false}, {"h,a,b,c,d", 9, true}} {
		row := 0
		text := makeTable(1, 20, 20, "a,b,c,d,x", each(5, func(feature, _ int, _ float64, r estimator.Rand) float64 {
			if feature < 4 {
				return r.NormFloat64()
			}
			row++
			if row > c.observed && row <= 20 {
				return math.NaN()
			}
			return r.NormFloat64()
		}))
		options := features.Options{Target: "g", Helpers: []string{c.helpers}, Ignore: []string{"h,a,b,c,d"}}
		ranking := rank(t, text, options)
		if ranking.Ranked[0].TwoPhase != c.twoPhase {
			t.Errorf("%+v: got the other test", c)
		}
	}
}

func TestNotesOnGapsThatFollowTheHelper(t *testing.T) {
	text := makeTable(1, 60, 60, "mcar,mar", func(_ int, h float64, r estimator.Rand) []float64 {
		x := h + 0.1*r.NormFloat64()
		if h < 0.5 {
			return []float64{gap(x, 0.5, r), math.NaN()}
		}
		return []float64{gap(x, 0.5, r), x}
	})
	got := byFeature(t, rank(t, text, withHelper))
	testkit.Says(t, got["mar"]["note"], "gaps depend on the helpers", "rests on extrapolation")
	if note := got["mcar"]["note"]; note != "" {
		t.Errorf("gaps at random have the note %q", note)
	}
}

func TestTheWarningOfSkewFollowsTheTable(t *testing.T) {
	for _, c := range []struct {
		n1, n2       int
		skewed, want bool
	}{{15, 108, true, true}, {60, 60, true, false}, {15, 108, false, false}} {
		text := makeTable(1, c.n1, c.n2, numbered(10), each(10, func(_, _ int, _ float64, r estimator.Rand) float64 {
			if c.skewed {
				return math.Exp(r.NormFloat64())
			}
			return r.NormFloat64()
		}))
		printed := said(shuffled(t, text, noHelper))
		testkit.Says(t, printed, "taken to be independent")
		named := regexp.MustCompile(`(every tested feature|tested features \(x\d, ).* 7.2 observed rows in one class`)
		if named.MatchString(printed) != c.want {
			t.Errorf("%+v: %s", c, printed)
		}
	}
}

func TestAHelperThatGoesWithTheClassIsWarnedOf(t *testing.T) {
	for helper, want := range map[string]bool{
		"p p p p p q q q q q q p": true, "p p p q q q p p p q q q": false, "p p p p q q p p q q q q": false,
		"p p p q q q r r r s s s": true, "p q r p q r r q p r q p": false,
		"1 2 3 4 5 6 5 6 7 8 9 9": true, "1 2 3 4 5 6 2 3 4 5 6 1": false, "1 1 1 1 1 1 1 1 1 1 1 1": false,
	} {
		text := "g,h,batch,x\n"
		for row, value := range strings.Fields(helper) {
			text += fmt.Sprintf("%c,%d,%s,%d\n", "ab"[row/6], row%3, value, row*row%7)
		}
		ranking := rank(t, text, features.Options{Target: "g", Helpers: []string{"h,batch"}})
		if warned(ranking, `"batch" differs between the classes`) != want || warned(ranking, `"h" differs`) {
			t.Errorf("%s: got %q", helper, ranking.Warnings())
		}
	}
}

func TestThePageExplainsEachTermBeforeItIsUsed(t *testing.T) {
	text := makeTable(1, 5, 40, "x,y", each(2, func(i, class int, _ float64, r estimator.Rand) float64 {
		return gap(math.Exp(2*r.NormFloat64())+float64(99*i*class), 0.1, r)
	}))
	p := shuffled(t, text, withHelper).Page("", "")
	prose := strings.Join(p.Lead, " ")
	for _, section := range p.Sections {
		prose += " " + strings.Join(section.Paragraphs, " ")
	}
	for term, explanation := range map[string]string{
		"false discovery rate": "that share is the false discovery rate", " p ": "A feature's p is",
		" q ": "Its q allows", "liberal": "A test is liberal", "shuffle": "A shuffle deals",
		"_permutation": "p_permutation and q_permutation are", "gap": "A gap is", "p_missing": "p_missing is",
		"helper": "A helper is", "two_phase": "the two_phase test moves",
	} {
		if at := strings.Index(prose, explanation); at < 0 || strings.Index(prose, term) < at {
			t.Errorf("%q comes before %q in: %s", term, explanation, prose)
		}
	}
}

func TestThePageStandsAlone(t *testing.T) {
	text := makeTable(1, 30, 40, "<b>up,same", func(class int, _ float64, r estimator.Rand) []float64 {
		return []float64{gap(2*float64(class)+r.NormFloat64(), 0.2, r), r.NormFloat64()}
	})
	html := testkit.Written(t, shuffled(t, text, noHelper).Page("imputesim screen t.csv", "v2").WriteHTML)
	testkit.Says(t, html, "Of 2 tested features, 1 can be said to differ",
		"none is higher; and 1 is lower: &lt;b&gt;up.",
		"would have added 0",
		"volcano", "against the uniform", "The gaps by class", `class="listing"`, "imputesim screen t.csv")
	if strings.Contains(html, "<b>up") {
		t.Error("a name became markup")
	}
}
