package audit

import (
	"bytes"
	"context"
	"encoding/csv"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/features"
	"example.com/imputesim/internal/host/child"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/host/tablefile"
	"example.com/imputesim/internal/measure"
)

// sheet is a table's fields, with the header first.
type sheet [][]string

// edit does to a table what a user's command might.
type edit func(sheet) sheet

func imputer(edits ...edit) Imputer {
	return func(_ context.Context, call child.Call) error {
		var text bytes.Buffer
		if err := call.Feed(&text); err != nil {
			return err
		}
		rows, err := csv.NewReader(&text).ReadAll()
		if err != nil {
			return err
		}
		for _, edit := range edits {
			rows = edit(rows)
		}
		if err := csv.NewWriter(&text).WriteAll(rows); err != nil {
			return err
		}
		return call.Read(&text)
	}
}

func median(byClass bool) edit {
	return func(s sheet) sheet {
		group := func(row []string) bool { return byClass && row[0] == s[1][0] }
		for column := 1; column < len(s[0]); column++ {
			seen := map[bool][]float64{}
			for _, row := range s[1:] {
				if x, err := strconv.ParseFloat(row[column], 64); err == nil {
					seen[group(row)] = append(seen[group(row)], x)
				}
			}
			for _, row := range s[1:] {
				if values := seen[group(row)]; row[column] == "NA" {
					slices.Sort(values)
					row[column] = fmt.Sprint((values[len(values)/2] + values[(len(values)-1)/2]) / 2)
				}
			}
		}
		return s
	}
}

func eachRow(change func(number int, row []string) []string) edit {
	return func(s sheet) sheet {
		for number, row := range s {
			s[number] = change(number, row)
		}
		return s
	}
}

func eachNumber(change func(float64) float64) edit {
	return eachRow(func(_ int, row []string) []string {
		for i, field := range row {
			if x, err := strconv.ParseFloat(field, 64); err == nil {
				row[i] = fmt.Sprint(change(x))
			}
		}
		return row
	})
}

var (
	dropTarget = eachRow(func(_ int, row []string) []string { return row[1:] })
	dropLast   = eachRow(func(_ int, row []string) []string { return row[:len(row)-1] })
	addIndex   = eachRow(func(number int, row []string) []string {
		return slices.Insert(row, 0, strings.TrimLeft(fmt.Sprint(number), "0"))
	})
)

func addChatter(s sheet) sheet {
	return append(sheet{{" iter imp variable"}, {"1 1 x1 probe_1"}}, s...)
}

func sortByClass(s sheet) sheet {
	slices.SortStableFunc(s[1:], func(a, b []string) int { return strings.Compare(a[0], b[0]) })
	return s
}

func loseNames(s sheet) sheet {
	for i := range s[0] {
		s[0][i] = fmt.Sprint(i)
	}
	return s
}

// madeUp has 30 rows a class, in turns. Its features differ between the classes, and each has its share of gaps.
func madeUp(missing ...float64) string {
	random, text := testkit.Rand(1), "g"
	for i := range missing {
		text += fmt.Sprint(",x", i)
	}
	for row := range 60 {
		line := []byte{'\n', "ab"[row%2]}
		for _, share := range missing {
			x := 10 + 0.3*float64(row%2) + random.NormFloat64()
			if float64(row) < math.Round(60*share) {
				x = math.NaN()
			}
			line = table.AppendFull(append(line, ','), x)
		}
		text += string(line)
	}
	return text
}

func plan(t *testing.T, text string, probes int) (*Audit, error) {
	source := features.Source{Table: &tablefile.File{Name: "t.csv", Content: strings.NewReader(text)}}
	holder := &features.Holder{Whole: true}
	found, err := features.Read(source, features.Options{Target: "g"}, holder)
	testkit.Must(t, err)
	return New(&features.Held{Table: found, Holder: holder}, probes, 0.05, 1)
}

func try(t *testing.T, text string, probes int, edits ...edit) (*Audit, error) {
	a, err := plan(t, text, probes)
	testkit.Must(t, err)
	return a, a.Run(t.Context(), engine.Pool{}, imputer(edits...))
}

func run(t *testing.T, text string, probes int, edits ...edit) *Audit {
	t.Helper()
	a, err := try(t, text, probes, edits...)
	testkit.Must(t, err)
	return a
}

func said(a *Audit) string {
	return strings.Join(strings.Fields(a.Terminal()+strings.Join(a.Warnings(), " ")), " ")
}

func TestTheRatesOfABlindMedianAndAClassWiseOne(t *testing.T) {
	text := madeUp(slices.Repeat([]float64{0.4}, 50)...)
	blind, classWise := run(t, text, 2000, median(false)), run(t, text, 2000, median(true))
	for a, want := range map[*Audit]float64{blind: 0.05, classWise: 0.27} {
		testkit.Agrees(t, "the rate", a.Bands()[0].Rate.Value, want, math.Sqrt(want*(1-want)/2000))
		testkit.Says(t, said(a), "a class with more gaps", "correlated features")
	}
	testkit.Says(t, said(blind), "too wide to judge", "7,300 --probes")
	testkit.Says(t, said(classWise), "liberal", "makes false positives")
}

func TestBandsFollowTheMissingFraction(t *testing.T) {
	a := run(t, madeUp(0, 0.1, 0.1, 0.1, 0.5, 0.5), 500, median(true))
	rows, got := testkit.Records(t, testkit.Written(t, a.WriteCSV)), ""
	for _, row := range rows {
		got += row["missing"] + " " + row["probes"] + "; "
	}
	testkit.Says(t, got, "all 500; 0-10% 300; 25-50% 200; ")
	if rows[1].Number("rejection_high") > rows[2].Number("rejection_low") {
		t.Errorf("more gaps do no more harm: %v", rows)
	}
}

func TestRoundsAddATenthAndAtLeastFive(t *testing.T) {
	for _, c := range []struct{ width, probes, inRound, rounds int }{
		{2, 1000, 5, 200}, {149, 1000, 15, 67}, {200, 1, 20, 5},
	} {
		a, err := plan(t, madeUp(slices.Repeat([]float64{0.2}, c.width)...), c.probes)
		testkit.Must(t, err)
		if len(a.probeNames) != c.inRound || a.Rounds != c.rounds {
			t.Errorf("%+v: got %d rounds of %d", c, a.Rounds, len(a.probeNames))
		}
	}
}

func TestTheImputerGetsTheTableAndShuffledCopies(t *testing.T) {
	const text = "id,probe_1,g,\"a,b\",empty\np,1,\"x,y\",5,\nq,,z,6,\nr,3,z,7,\ns,4,\"x,y\",8,\n"
	a, err := plan(t, text, 1)
	testkit.Must(t, err)
	tableOf := func(round int) string {
		_, probes := a.drawProbes(round)
		return testkit.Written(t, a.withProbes(probes).Write)
	}
	sent := tableOf(0)
	testkit.Says(t, sent, "g,probe_1,\"a,b\",null_probe_1,", "\n\"x,y\",1,5,", "\nz,NA,6,")
	var copied []string
	for _, row := range testkit.Records(t, sent) {
		copied = append(copied, row["null_probe_5"])
	}
	slices.Sort(copied)
	testkit.Says(t, fmt.Sprint(copied, a.Warnings()), "[1 3 4 NA]", "not given 1 feature")
	if tableOf(1) == sent || a.imputerSeed(1) == a.imputerSeed(0) {
		t.Error("two rounds are the same")
	}
}

func TestTablesAsImputersPrintThem(t *testing.T) {
	text, fill := madeUp(0, 0.3, 0.4), median(true)
	want := testkit.Written(t, run(t, text, 100, fill).WriteCSV)
	for name, edits := range map[string][]edit{
		"no target":      {fill, dropTarget},
		"an index":       {fill, addIndex},
		"a bare array":   {fill, dropTarget, loseNames, addIndex},
		"sorted rows":    {fill, sortByClass},
		"standardised":   {fill, dropTarget, eachNumber(func(x float64) float64 { return (x - 10) * 1e-200 })},
		"rounded":        {fill, dropTarget, eachNumber(func(x float64) float64 { return math.Round(1e5*x) / 1e5 })},
		"columns turned": {fill, eachRow(func(_ int, row []string) []string { slices.Reverse(row); return row })},
		"a last comma":   {fill, eachRow(func(_ int, row []string) []string { return append(row, "") })},
		"chatter":        {fill, addChatter},
	} {
		a, err := try(t, text, 100, edits...)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := testkit.Written(t, a.WriteCSV); got != want || a.Warnings() != nil {
			t.Errorf("%s gives %q and\n%s, want\n%s", name, a.Warnings(), got, want)
		}
	}
	tenfold := run(t, text, 1, fill, eachNumber(func(x float64) float64 { return 10 * x }))
	testkit.Close(t, "the effect", tenfold.probes[0].effect, run(t, text, 1, fill).probes[0].effect, 1e-9)
	testkit.Says(t, said(run(t, text, 1, fill, eachNumber(math.Sin))), "changes observed values")
	testkit.Says(t, said(run(t, text, 1, fill, eachNumber(func(float64) float64 { return 0.3 }))),
		"There is no answer", "leaves out 25 of 25 probes")
}

func TestOutputThatCannotBeTrustedIsRefused(t *testing.T) {
	fill := median(false)
	set := func(column int, field string) edit {
		return func(s sheet) sheet { s[3][column] = field; return s }
	}
	for want, edits := range map[string][]edit{
		"its output:2: gaps were left":       nil,
		`first in the column "x0"`:           {fill, set(1, "")},
		"not finite":                         {fill, set(4, "inf")},
		`"x1" has -Inf`:                      {fill, set(2, "-inf")},
		`x0: "text" is not a number`:         {fill, set(1, "text")},
		`"oops" is not a number`:             {fill, set(4, "oops")},
		"given 60 rows, and printed 59":      {fill, func(s sheet) sheet { return s[:60] }},
		"rows were lost":                     {fill, func(s sheet) sheet { return s[1:] }},
		"more rows than the 60":              {fill, func(s sheet) sheet { return append(s, s[1:]...) }},
		`has no "probe_5"`:                   {fill, dropLast},
		"did not come back in their rows":    {fill, sortByClass, dropTarget},
		"round 1 of 5, its output: has no h": {func(sheet) sheet { return nil }},
	} {
		_, err := try(t, madeUp(0, 0.4), 1, edits...)
		testkit.Refused(t, err, want)
	}
	_, err := plan(t, madeUp(0, 0, 1), 1)
	testkit.Refused(t, err, "nothing to audit", "--zero-is-gap")
}

// In each round the probes fail at a rate of its own, from 0.05 to 0.45, so they are far from independent.
func TestTheIntervalAllowsForRounds(t *testing.T) {
	const audits, rounds, inRound, rate = 1000, 12, 100, 0.25
	random := testkit.Rand(1)
	var covered, coveredByBinomial float64
	for range audits {
		counts, all := make([]count, rounds), int64(0)
		for i := range counts {
			own := 0.05 + 0.4*random.Float64()
			for counts[i].defined < inRound {
				counts[i].defined++
				if random.Float64() < own {
					counts[i].rejected, all = counts[i].rejected+1, all+1
				}
			}
		}
		if got := rateOverRounds(counts); got.Low < rate && rate < got.High {
			covered += 1.0 / audits
		}
		if got := measure.NewRate(all, rounds*inRound); got.Low < rate && rate < got.High {
			coveredByBinomial += 1.0 / audits
		}
	}
	testkit.Agrees(t, "the coverage", covered, 0.95, math.Sqrt(0.95*0.05/audits))
	if coveredByBinomial > 0.8 {
		t.Errorf("the binomial interval covers %v, so the rounds do not differ", coveredByBinomial)
	}
	alike := rateOverRounds(slices.Repeat([]count{{200, 10}}, 5))
	testkit.Close(t, "the lower end", alike.Low, 0.03733540, 1e-6) // R's binom.test(50, 1000).
	testkit.Close(t, "the upper end", alike.High, 0.06539049, 1e-6)
}

// With 5 rounds the MCSE is itself rough, so the interval is that of half as many probes as the MCSE alone implies.
func TestTheIntervalAllowsForFewRounds(t *testing.T) {
	got := rateOverRounds([]count{{100, 10}, {100, 40}, {100, 25}, {100, 5}, {100, 45}})
	// In R: se <- sd(x/100)/sqrt(5); n <- .25*.75/se^2 * (qnorm(.975)/qt(.975, 4))^2; qbeta(.025, .25*n, .75*n + 1)
	testkit.Close(t, "the MCSE", got.MCSE, 0.07905694, 1e-6)
	testkit.Close(t, "the lower end", got.Low, 0.06842167, 1e-6)
	testkit.Close(t, "the upper end", got.High, 0.53450969, 1e-6)
}

func TestThePageStandsAlone(t *testing.T) {
	a := run(t, strings.Replace(madeUp(0.5), "x0", "<b>x", 1), 200, median(true))
	html := testkit.Written(t, a.Page("mine.py", "imputesim audit t.csv", "v2").WriteHTML)
	testkit.Says(t, html, "makes false positives on this table", "mine.py", "can&#39;t see", "25-50%", "&lt;b&gt;x",
		"volcano", "against the uniform", "The gaps by class", `class="listing"`)
}
