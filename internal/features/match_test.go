package features_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/features"
	"example.com/imputesim/internal/host/table"
)

func samplePrefix(text string) change { return func(o *features.Options) { o.SamplePrefix = text } }
func sampleColumn(name string) change { return func(o *features.Options) { o.SampleColumn = name } }
func names(column string) change      { return func(o *features.Options) { o.Names = column } }
func keep(columns ...string) change   { return func(o *features.Options) { o.Keep = columns } }
func drop(rules ...string) change     { return func(o *features.Options) { o.Drop = rules } }

func columns(t *testing.T, text, sheet string, changes ...change) *features.Held {
	t.Helper()
	got, err := tryColumns(text, sheet, changes...)
	testkit.Must(t, err)
	return got
}

// renamed writes each sample's name into a pattern, at its $0.
func renamed(text, pattern string) string {
	return regexp.MustCompile(`s\d`).ReplaceAllString(text, pattern)
}

// withSecondSet adds a column for each sample, named by the pattern, that holds only 7.
func withSecondSet(text, pattern string) string {
	header, body, _ := strings.Cut(text, "\n")
	return header + renamed(",s1,s2,s3,s4,s5,s6\n", pattern) + replace(body, "\n", ",7,7,7,7,7,7\n")
}

func TestSamplesAreFoundInsideLongerNames(t *testing.T) {
	want := numbers(columns(t, byFeature, sheet))
	for _, pattern := range []string{"LFQ intensity $0", "$0.mzML Peak area", `D:\runs\$0.raw`, "[01] ${0}_raw"} {
		for _, sheet := range []string{sheet, strings.ToUpper(sheet)} {
			got := columns(t, renamed(byFeature, pattern), sheet)
			testkit.Says(t, numbers(got), want)
			testkit.Says(t, got.Remarks(), `samples in the columns "`+replace(pattern, "$0", "*", "${0}", "*")+`"`)
		}
	}
}

func TestFilesAreMatchedWhateverTheirFoldersAndExtensions(t *testing.T) {
	want := numbers(columns(t, byFeature, sheet))
	twoFolders := replace(renamed(byFeature, `D:\a\$0.raw`), `a\s2`, `b\s2`, `a\s5`, `c\s5`)
	for _, text := range []string{byFeature, renamed(byFeature, "Area $0"), twoFolders} {
		for _, pattern := range []string{"$0", "$0.raw", "/data/$0.mzML"} {
			testkit.Says(t, numbers(columns(t, text, renamed(sheet, pattern))), want)
		}
	}
	_, err := tryColumns(withSecondSet(renamed(byFeature, "a/$0"), "b/$0"), sheet)
	testkit.Refused(t, err, `"a/*" and "b/*"`)
	for _, last := range []string{"s6.post", "again/s5.pre"} { // The extension or the folder tells these apart.
		_, err = tryColumns(byFeature, replace(renamed(sheet, "$0.pre"), "s6.pre", last))
		testkit.Refused(t, err, "no two columns")
	}
}

func TestNumbersInsideNamesDoNotPairSamplesThatHaveNames(t *testing.T) {
	const text, numbered = "id,S_1,S_2,S_3,S_4\nx,1,2,3,4\n", "n,name,g\n1,S4,a\n2,S2,a\n3,S1,b\n4,S3,b\n"
	_, err := tryColumns(text, numbered, noHelper)
	testkit.Refused(t, err, `numbers in its column "n"`, `"name"`, "--sample-column")
	testkit.Says(t, numbers(columns(t, text, numbered, noHelper, sampleColumn("n"))), " 1 2 3 4\n")
	testkit.Says(t, numbers(columns(t, text, "n,g\n4,a\n2,a\n1,b\n3,b\n", noHelper)), " 4 2 1 3\n")
}

func TestLongerNamesAreFoundUnderAPreamble(t *testing.T) {
	want := numbers(columns(t, byFeature, sheet))
	for _, preamble := range []string{"Project,X,Date,May,By,Ann,Site,Y\n", "From s1,to s6,,,,,\n"} {
		testkit.Says(t, numbers(columns(t, preamble+renamed(byFeature, "Area $0"), sheet)), want)
	}
}

func TestANameIsNotFoundInsideALongerWord(t *testing.T) {
	for _, pattern := range []string{"Area ${0}0", "Area x$0"} {
		_, err := tryColumns(renamed(byFeature, pattern), sheet)
		testkit.Refused(t, err, "t.csv", "no two columns", `"s1"`)
	}
	got := columns(t, "id,I c10,I c2,I c1,I c20\nx,10,2,1,20\n", "id,g\nc1,a\nc2,a\nc10,b\nc20,b\n", noHelper)
	testkit.Says(t, numbers(got), " 1 2 10 20\n")
}

func TestTwoSetsOfColumnsNeedAChoice(t *testing.T) {
	want := numbers(columns(t, byFeature, sheet))
	for _, c := range []struct{ meant, other, typed string }{
		{"Intensity $0", "LFQ intensity $0", "Intensity "},
		{"LFQ intensity $0", "Intensity $0", "lfq"},
		{"$0 Intensity", "$0 MaxLFQ Intensity", "Intensity"},
		{"$0.mzML Peak area", "$0.mzML Peak height", "Peak area"},
		{"A $0 x", "A $0 y", "A * x"},
	} {
		text := withSecondSet(renamed(byFeature, c.meant), c.other)
		for _, text := range []string{text, strings.Replace(text, "s6", "s9", 1)} { // The fuller set is no surer.
			_, err := tryColumns(text, sheet)
			testkit.Refused(t, err, `"`+replace(c.meant, "$0", "*"), `"`+replace(c.other, "$0", "*"), "--sample-prefix")
		}
		got := columns(t, text, sheet, samplePrefix(c.typed))
		testkit.Says(t, numbers(got)+got.Remarks(), want, "6 other columns")
		if got.Warnings != nil && strings.Contains(said(got), "the sheet has no row") {
			t.Errorf("the other set is taken for lost samples: %s", said(got))
		}
		_, err := tryColumns(text, sheet, samplePrefix("iBAQ"))
		testkit.Refused(t, err, `"iBAQ"`, replace(c.meant, "$0", "*"))
	}
}

func TestExactNamesWinUnlessAPrefixIsGiven(t *testing.T) {
	text := withSecondSet(byFeature, "Count $0")
	testkit.Says(t, numbers(columns(t, text, sheet)), numbers(columns(t, byFeature, sheet)))
	testkit.Says(t, numbers(columns(t, text, sheet, samplePrefix("Count"))), " 7 7 7 7 7 7\n")
}

func TestTheColumnThatNamesTheSamplesIsFound(t *testing.T) {
	const third = "patient,g,run,h\nAnn,a,s1,0\nBo,a,s2,2\nCy,b,s3,3\nDi,a,s4,5\nEd,b,s5,7\nFay,b,s6,0\n"
	want := numbers(columns(t, byFeature, sheet))
	for _, text := range []string{byFeature, renamed(byFeature, "Area $0"), "Made for,Ann\n" + byFeature} {
		got := columns(t, text, third)
		testkit.Says(t, numbers(got)+got.Remarks(), want, `samples named by the column "run" of sheet.csv`)
	}

	twice := withColumn(sheet, "pair", func(row int) any { return fmt.Sprint("s", 7-row) })
	text := renamed(byFeature, "I $0")
	_, err := tryColumns(text, twice)
	testkit.Refused(t, err, `"pair" and "sample"`, "--sample-column")
	testkit.Says(t, numbers(columns(t, text, twice, sampleColumn("sample"))), want)
}

func TestASheetThatMatchesNothingGetsTheNearestFewNames(t *testing.T) {
	header, row := "id,peptides", "P1,"+strings.Repeat("12;", 900)
	for i := range 200 {
		header, row = fmt.Sprint(header, ",other column ", i), row+",1"
	}
	_, err := tryColumns(header+",run_1\n"+row+",1\n", "id,g\nrun one,a\nrun two,b\n", noHelper)
	testkit.Refused(t, err, `the nearest of the 203 names are "run_1", `)
	if len(err.Error()) > 300 || strings.Contains(err.Error(), "12;") {
		t.Errorf("the message is %s", err)
	}
}

func TestTheColumnThatNamesTheFeatures(t *testing.T) {
	const samplesFirst = "s1,s2,s3,s4,s5,s6,Site only,Peptides,Gene,Protein\n#!{Type}E,E,E,E,E,E,C,N,T,T\n" +
		"#!{C:g}a,a,b,a,b,b,,,,\n1,2,3,4,5,6,+,3,ALB,P1\n6,5,4,3,2,1,,4,TTR,P2\n"
	got := columns(t, samplesFirst, sheet, keep("protein,Peptides"))
	testkit.Says(t, got.Describe(), "2 features", `features named by the column "Gene"`, ": 1 text column (Site only).")
	testkit.Says(t, fmt.Sprint(got.Kept, got.Features[1].Name, got.Features[1].Kept), "[Protein Peptides]TTR[P2 4]")

	testkit.Says(t, columns(t, samplesFirst, sheet, names("Protein")).Features[0].Name, "P1")
	_, err := tryColumns(samplesFirst, sheet, names("Proteins"))
	testkit.Refused(t, err, `did you mean "Protein"?`)
	_, err = tryRows(clean, keep("x"))
	testkit.Refused(t, err, "--keep", "--samples")
}

// FuzzSampleNames puts any names inside any affix. Unless that is refused, each sample gets its own column's value.
func FuzzSampleNames(f *testing.F) {
	f.Add("LFQ intensity ", "", "c1", "c10", "c100")
	f.Add("", ".raw", "A", "A_1", "A_1_1")
	f.Add("x ", " x", "x", "x x", "1")
	f.Add(`D:\runs\`, ".raw", "é", "É1", "runs")
	f.Fuzz(func(t *testing.T, prefix, suffix, a, b, c string) {
		prefix, suffix = prefix+"/", "/"+suffix
		all := prefix + suffix + a + b + c
		areDistinct := len(table.LooseSet([]string{a, b, c, ""})) == 4
		if strings.ContainsAny(all, ",;|\t\"\r\n#") || strings.Contains(a+b+c, "/") || !areDistinct {
			t.Skip("the names are not three plain fields")
		}
		a, b, c = table.Name(a), table.Name(b), table.Name(c)
		got, err := tryColumns(fmt.Sprintf("id,%s,%s,%s\nx,3,1,2\n", prefix+c+suffix, prefix+a+suffix, prefix+b+suffix),
			fmt.Sprintf("sample,g,h\n%s,p,1\n%s,q,2\n%s,q,3\n", a, b, c), sampleColumn("sample"))
		if err != nil {
			return
		}
		for row := range got.ClassOf {
			if got.Value(got.Features[0], row) != got.HelperValue(0, row) {
				t.Errorf("a sample has another's column: %s", numbers(got))
			}
		}
	})
}
