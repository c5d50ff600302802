package features_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/features"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/host/tablefile"
)

const clean = `g,h,x,é
a,0,1.5,-0.25
a,2,NA,3
b,3,2.5,4
a,5,9,1
b,7,NA,2
b,0,6.5,-8
`

// change alters the options from a target g and a helper h.
type change func(*features.Options)

func options(changes ...change) features.Options {
	o := features.Options{Target: "g", Helpers: []string{"h"}}
	for _, change := range changes {
		change(&o)
	}
	return o
}

func gaps(tokens ...string) change     { return func(o *features.Options) { o.Gaps = tokens } }
func ignore(names ...string) change    { return func(o *features.Options) { o.Ignore = names } }
func classes(labels ...string) change  { return func(o *features.Options) { o.Classes = labels } }
func decimalComma(o *features.Options) { o.Decimal = features.Comma }
func noHelper(o *features.Options)     { o.Helpers = nil }
func zeroIsGap(o *features.Options)    { o.ZeroIsGap = true }
func log2(o *features.Options)         { o.Log2 = true }
func exactLabels(o *features.Options)  { o.ExactLabels = true }

func file(name, text string) *tablefile.File {
	return &tablefile.File{Name: name, Content: strings.NewReader(text)}
}

func hold(source features.Source, changes ...change) (*features.Held, error) {
	holder := &features.Holder{Whole: true}
	found, err := features.Read(source, options(changes...), holder)
	return &features.Held{Table: found, Holder: holder}, err
}

func tryRows(text string, changes ...change) (*features.Held, error) {
	return hold(features.Source{Table: file("t.csv", text)}, changes...)
}

func rows(t *testing.T, text string, changes ...change) *features.Held {
	t.Helper()
	scanned, err := tryRows(text, changes...)
	testkit.Must(t, err)
	return scanned
}

// numbers is all that the tests of a table's features could depend on.
func numbers(s *features.Held) string {
	text := fmt.Sprintf("%d %d\n", s.Sizes, s.ClassOf)
	for _, c := range s.Features {
		text += fmt.Sprint(c.Name, c.Classes)
		for row := range s.ClassOf {
			text += fmt.Sprint(" ", s.Value(c, row))
		}
		text += "\n"
	}
	for helper := range s.Helpers {
		for row := range s.ClassOf {
			text += fmt.Sprint(" ", s.HelperValue(helper, row))
		}
	}
	return text
}

func said(s *features.Held) string { return s.Describe() + strings.Join(s.Warnings, "\n") }

func replace(text string, pairs ...string) string { return strings.NewReplacer(pairs...).Replace(text) }

// withColumn puts a column first.
func withColumn(text, name string, value func(row int) any) string {
	lines := strings.SplitAfter(strings.TrimSpace(text), "\n")
	lines[0] = name + "," + lines[0]
	for row := 1; row < len(lines); row++ {
		lines[row] = fmt.Sprint(value(row), ",", lines[row])
	}
	return strings.Join(lines, "") + "\n"
}

func fromOne(row int) any { return row }

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want := numbers(rows(t, clean))
	same := func(name, text string, changes ...change) {
		t.Helper()
		if got, err := tryRows(text, changes...); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if numbers(got) != want {
			t.Errorf("%s gives\n%s, want\n%s", name, numbers(got), want)
		}
	}
	for _, word := range []string{"", "nan", "N/A", "#n/a", "NULL", "."} {
		same(word, replace(clean, "NA", word))
	}
	for _, name := range []string{"", "X", "...1", "Unnamed: 0", "index"} {
		same("row numbers named "+name, withColumn(clean, name, fromOne))
	}
	european := replace(clean, ",", ";", ".", ",")
	quoted := regexp.MustCompile(`[^,\n]+`).ReplaceAllString(clean, `"$0"`)
	for name, text := range map[string]string{
		"mark and CRLF":  "\ufeff" + replace(clean, "\n", "\r\n"),
		"CR":             replace(clean, "\n", "\r"),
		"quoted tabs":    replace(quoted, ",", "\t"),
		"padded quotes":  replace(quoted, ",", " , "),
		"blank rows":     replace(clean, "\n", "\n\n,,,\n"),
		"title":          "My \"data\", 2020\n\n" + clean,
		"decimal commas": european,
		"label case":     strings.Replace(clean, "\nb,", "\n B,", 1),
		"no label":       clean + "NA,1,oops,3\n",
		"R's row names":  withColumn(clean, "", fromOne)[1:],
		"text column":    replace(clean, "\n", ",2020-01-02\n"),
		"inch mark":      replace(clean, ",", "\t", "\n", "\t5\" disk\n"),
		"minus sign":     replace(clean, ",-", ",−"),
	} {
		same(name, text)
	}
	same("own gap", replace(clean, "NA", "-999.0"), gaps("-999"))
	same("a gap with a comma", replace(european, "NA", "-99,9"), decimalComma, gaps("-99,9"))
	same("a name with a comma", withColumn(clean, `"Weight, kg"`, fromOne), ignore("Weight, kg"))
	same("third class", clean+"c,1,2,3\n", classes("A", "b"))
	same("float labels", replace(clean, "\na,", "\n0.0,", "\nb,", "\n1.0,"), classes("0", "1"))
	same("null as a label", replace(clean, "\nb,", "\nnull,"), classes("a", "null"))
	same("NA as a label", replace(clean, "\nb,", "\nNA,"), exactLabels)
	same("labels by case", replace(clean, "\na,", "\nAA,", "\nb,", "\nAa,"), classes("AA", "Aa"))
	same("zeros as gaps", replace(clean, "NA", "0", "\na,", "\n0,", "\nb,", "\n1,"), zeroIsGap)

	latin, err := charmap.Windows1252.NewEncoder().String(clean)
	testkit.Must(t, err)
	source := features.Source{Table: file("t.csv", latin)}
	source.Table.Encoding = charmap.Windows1252
	got, err := hold(source)
	testkit.Must(t, err)
	testkit.Says(t, numbers(got), want)
}

func TestRefusals(t *testing.T) {
	many := "g,h,x\n"
	for level := range features.MostLevels + 1 {
		many += fmt.Sprintf("%c,site %c,1\n", "ab"[level%2], 'a'+level)
	}
	for _, c := range []struct {
		text   string
		change change
		want   []string
	}{
		{replace(clean, "é", "\xe9"), nil, []string{"t.csv:1", "--encoding"}},
		{"\ufeff" + clean + "\xe9,1,2,3\n", nil, []string{"t.csv:8", "--encoding"}},
		{"g,h,x\na,1,\"1,5\"\nb,2,\"2,5\"\n", nil, []string{"t.csv:2", "--decimal ','"}},
		{"g;h;x\na;1;1,500\nb;2;2,500\n", nil, []string{"t.csv:2", "two ways"}},
		{"g;h;x\na;1.5;1,5\nb;2;2,5\n", nil, []string{"has a comma, but"}},
		{"g,h,x\na,1,5%\nb,2,7%\n", nil, []string{"looks like numbers"}},
		{clean + "a,1,<0.1,2\n", nil, []string{"t.csv:8", `"<0.1"`, "--na", "--ignore"}},
		{clean + "a,1,-inf,2\n", nil, []string{"t.csv:8", "--na=-inf"}},
		{clean + "a,1,1_0,2\n", nil, []string{"t.csv:8", `"1_0"`}},
		{clean + "c,1,1,2\n", nil, []string{`"a", "b", "c"`, "--classes"}},
		{clean + "a,1,1\n", nil, []string{"t.csv:8", "3 fields"}},
		{clean, log2, []string{"t.csv:2", "--log2 needs positive", `"-0.25"`}},
		{clean, gaps("0"), []string{`helper "h" has 2 gaps`, "--na"}},
		{replace(clean, "\na,", "\n9,"), gaps("9"), []string{`"9" (3 rows) is taken as no label`, "--na"}},
		{many, nil, []string{"over 20 levels"}},
		{"g,h,g,x\n", nil, []string{`two columns are named "g"`}},
		{"g,h,x\n", nil, []string{"no row under its header"}},
		{"gg,h,x\n", nil, []string{"gg"}},
		{"id,s1,s2,s3,s4\np,1,2,3,4\nq,1,2,3,4\nr,1,2,3,4\n", nil, []string{"--samples"}},
		{"g,h" + strings.Repeat(",", table.MaxColumns), nil, []string{"limit of 100,000"}},
		{"g,h\n\"" + strings.Repeat("x\n", 5<<20), nil, []string{"t.csv:2", "not closed"}},
	} {
		if c.change == nil {
			c.change = gaps()
		}
		_, err := tryRows(c.text, c.change)
		testkit.Refused(t, err, c.want...)
	}
}

func TestWhatIsChangedOrLeftOutIsSaid(t *testing.T) {
	column := func(name string, values ...any) string {
		return withColumn(clean, name, func(row int) any { return values[row-1] })
	}
	for text, want := range map[string][]string{
		replace(clean, "\na,0", "\nA,0"):               {`"A" (1 row) and "a" (2 rows)`, "--exact-labels"},
		clean + "null,1,2,3\n":                         {"1 row with no label", `"null"`, "--exact-labels"},
		replace(clean, "é", "x"):                       {"3 features", `"x (column 3)", "x (column 4)"`},
		replace(clean, "é", ""):                        {"3 features", `"column 4"`},
		replace(clean, "a,5", "a,NA"):                  {`"h" has 1 gap, filled with its mean`},
		withColumn(clean, "X", fromOne):                {"3 features", "1 index column (X)"},
		column("X", 1, 2, 4, 3, 5, 6):                  {"4 features"},
		column("low", "ND", "ND", "ND", "ND", 1.5, ""): {`"low" is left out as text`, `if "ND"`, "--na"},
		column("level", 0, 0, 0, 85, 94, 168):          {`"level"`, "--zero-is-gap"},
	} {
		testkit.Says(t, said(rows(t, text)), want...)
	}
	truths := rows(t, column("smoker", "True", "FALSE", "true", "", "False", "TRUE"))
	testkit.Says(t, numbers(truths), " 1 0 1 NaN 0 1\n")
	if counts := rows(t, column("children", 0, 0, 0, 1, 2, 3)); counts.Warnings != nil {
		t.Errorf("counts give %q", counts.Warnings)
	}
}

const (
	byFeature = "protein,gene,s1,s2,s3,s4,s5,s6\nx,abc,1.5,0,2.5,9,0,6.5\né,def,0.25,3,4,1,2,8\n"
	sheet     = "sample,g,h\ns1,a,0\ns2,a,2\ns3,b,3\ns4,a,5\ns5,b,7\ns6,b,0\n"
)

func tryColumns(text, sheet string, changes ...change) (*features.Held, error) {
	return hold(features.Source{Table: file("t.csv", text), Sheet: file("sheet.csv", sheet)}, changes...)
}

func TestFeaturesInRowsAreTheTransposedTable(t *testing.T) {
	want := numbers(rows(t, replace(clean, "-", ""), log2, ignore("h")))
	testkit.Says(t, want, " -2 ", " 3\n")
	for name, files := range map[string][2]string{
		"as it is":    {byFeature, sheet},
		"row numbers": {withColumn(byFeature, "", fromOne), withColumn(sheet, "", fromOne)},
		"hard spaces": {replace(byFeature, ",s", ",LFQ s"), replace(sheet, "\ns", "\nlfq\u00a0s")},
		"a title":     {"Intensities\n" + replace(byFeature, ",", "\t"), replace(sheet, ",", ";")},
	} {
		got, err := tryColumns(files[0], files[1], log2, zeroIsGap)
		testkit.Must(t, err)
		if numbers(got) != want {
			t.Errorf("%s gives\n%s, want\n%s", name, numbers(got), want)
		}
	}
}

func TestASampleThatOneFileLacksIsNamed(t *testing.T) {
	got, err := tryColumns(byFeature, replace(sheet, "s2", "s9"))
	testkit.Must(t, err)
	testkit.Says(t, said(got), `of the sheet, left out: "s9"`, `of the table, left out: "s2"`, "(gene)")
	_, err = tryColumns(byFeature, replace(sheet, "\ns", "\nt"))
	testkit.Refused(t, err, `"t1"`, "sheet.csv")
	_, err = tryColumns(byFeature, sheet+"s1,b,1\n")
	testkit.Refused(t, err, "sheet.csv:8", "twice")
	_, err = tryColumns(byFeature, sheet, ignore("y"))
	testkit.Refused(t, err, `"y"`, "--ignore")
}

func TestARowOfTotalsIsPointedOut(t *testing.T) {
	got, err := tryColumns(byFeature+"Total,,1.75,3,6.5,10,2,14.5\n", sheet)
	testkit.Must(t, err)
	testkit.Says(t, said(got), `"Total", looks like a summary`, "--ignore")
}

func TestClassOneIsTheLabelThatSortsFirst(t *testing.T) {
	const want = "[1 2] [1 0 1]\nx[{1 0 5 5} {1 1 7 7}] 7 5 NaN\n"
	for _, labels := range [][2]string{{"a", "b"}, {"a", "B"}, {"2", "10"}} {
		inRows, err := tryRows(fmt.Sprintf("g,x\n%[2]s,7\n%[1]s,5\n%[2]s,NA\n", labels[0], labels[1]), noHelper)
		testkit.Must(t, err)
		inColumns, err := tryColumns("id,p,q,r\nx,7,5,NA\n",
			fmt.Sprintf("id,g\np,%[2]s\nq,%[1]s\nr,%[2]s\n", labels[0], labels[1]), noHelper)
		testkit.Must(t, err)
		for _, got := range []*features.Held{inRows, inColumns} {
			if got.Labels != labels || numbers(got) != want {
				t.Errorf("%q gives %q and\n%s", labels, got.Labels, numbers(got))
			}
		}
	}
}

func TestAHelperOfTextGivesTheIndicesOfItsLevels(t *testing.T) {
	got := rows(t, "g,h,x\na,NA,1\nb,north,2\na,south,3\nb, north,4\n")
	testkit.Says(t, numbers(got)+fmt.Sprint(got.Helpers[0].Levels), "\n NaN 0 1 0[north south]")
}
