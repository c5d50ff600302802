package tables

import (
	"strconv"
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/render/view"
)

func TestEachCellIsItsRowOfSummaryCSVRoundedToItsMCSE(t *testing.T) {
	s := testkit.Run(t, "n: [20, 50], mu_2: [0, 0.5], statistics: [naive, two_phase], sigma: 3, replicates: 5000")
	rows := testkit.Records(t, testkit.Written(t, s.WriteCSV))
	table := New(view.Whole(s), measure.OneFeature.Measures)
	if len(table.rows) != len(measure.OneFeature.Measures)*len(s.Cells) {
		t.Fatalf("there are %d rows", len(table.rows))
	}
	for i, line := range table.rows {
		m := measure.OneFeature.Measures[i/len(s.Cells)]
		for column, c := range line.cells {
			row := rows[i%len(s.Cells)*len(s.Statistics)+column]
			_, decimals, _ := strings.Cut(c.value, ".")
			rounded := func(name string) string { return strconv.FormatFloat(row.Number(name), 'f', len(decimals), 64) }
			digitsOfMCSE := len(strings.TrimLeft(c.mcse, "0."))
			sameKeys := line.keys[0] == row["mu_2"] && line.keys[1] == row["n"]
			if !sameKeys || c.value != rounded(m.Name) || c.mcse != rounded(m.MCSEColumn()) || digitsOfMCSE < 1 ||
				digitsOfMCSE > 2 {
				t.Errorf("%s at %v is %v, and the file has %s ± %s",
					m.Name, line.keys, c, row[m.Name], row[m.MCSEColumn()])
			}
		}
	}
}

func TestSensitivityHasNoRowWhereNothingIsReal(t *testing.T) {
	s := testkit.Run(t, "features: 20, n: 10, real: [0, 0.2], statistics: naive, replicates: 20")
	text := New(view.Whole(s), nil).Markdown()
	testkit.Says(t, text, "| False discovery rate | 0 |", "| Sensitivity | 0.2 |")
	if strings.Contains(text, "| NA |") {
		t.Error(text)
	}
}

func TestARateIsMarkedUnlessItIsPower(t *testing.T) {
	for means, want := range map[string]string{"[0, 0.5]": "†,,*,", "[0.4, 0.5]": "?,?,?,?"} {
		s := testkit.Run(t, "mu_2: "+means+", missing: 0.5, imputation: by-class, statistics: [naive, two_phase]")
		table := New(view.Whole(s), nil)
		var got []string
		for _, line := range table.rows[:2] {
			got = append(got, line.cells[0].marks, line.cells[1].marks)
		}
		if strings.Join(got, ",") != want ||
			strings.Contains(table.notes, "unmarked rate is power") == (want[0] == '?') {
			t.Errorf("%s: the marks are %q, and the notes %s", means, got, table.notes)
		}
		testkit.Says(t, table.Markdown(), "Rejection rate and coverage", "| measure | μ₂ | Naive | Two-phase |",
			"| Coverage | 0.5 |")
	}
}

func TestEscaping(t *testing.T) {
	for text, want := range map[string]string{
		`a_b & 5% #1 {x} $`: `a\_b \& 5\% \#1 \{x\} \$`,
		`\input ~^<`:        `\textbackslash{}input \textasciitilde{}\textasciicircum{}\textless{}`,
		"[x]* a---b":        `{[}x]{*} a-{}-{}-b`,
		"μ₁ é e\u0301 ß 中":  `$\mu$$_1$ \'{e} \'{e} \ss{} {[U+4E2D]}`,
		"-0.5":              "$-0.5$",
		"1e-06":             `$1{\times}10^{-6}$`,
		"2.5e+10":           `$2.5{\times}10^{10}$`,
	} {
		var e escaper
		if got := e.cell(text); got != want || (e.warnings() != nil) != strings.Contains(text, "中") {
			t.Errorf("%s: got %s and %v, want %s", text, got, e.warnings(), want)
		}
	}
}

func TestALargeTableIsContinuedWithEveryCellOnce(t *testing.T) {
	table := Table{measures: 1, keys: []string{"n"}, statistics: strings.Fields("a b c d e f g h i")}
	const rows = 100
	for i := range rows {
		line := row{keys: []string{strconv.Itoa(i)}}
		for _, name := range table.statistics {
			line.cells = append(line.cells, cell{value: name + strconv.Itoa(i), mcse: "0.0000007"})
		}
		table.rows = append(table.rows, line)
	}
	text, _ := table.LaTeX(ArticleWidth)
	for _, line := range table.rows {
		for _, c := range line.cells {
			if count := strings.Count(text, c.value+" & ("+c.mcse+")"); count != 1 {
				t.Errorf("%s appears %d times", c, count)
			}
		}
	}
	if parts := strings.Count(text, `\begin{tabular}`); parts != 3*3 || strings.Count(text, `\caption`) != 1 {
		t.Errorf("there are %d parts", parts)
	}
}

func TestNumbersArePaddedToAlignOnThePoint(t *testing.T) {
	var rows []row
	for text := range strings.FieldsSeq("0.0502 12.3 -7 NA") {
		rows = append(rows, row{keys: []string{text}})
	}
	texts, _ := aligned(&escaper{}, rows, func(r row) string { return r.keys[0] })
	if got := strings.Join(texts, " "); got != `0.0502 12.3\hphantom{$502$} $-7$\hphantom{$.0502$} NA` {
		t.Error(got)
	}
}

func TestATableOfPipelinesMarksWhatALiberalOneFinds(t *testing.T) {
	s := testkit.Run(t, "features: 60, n: 20, missing: 0.5, imputation: [none, class-mean], "+
		"statistics: [naive, eq16], versus: {imputation: none, statistic: naive}, replicates: 400")
	table := New(view.Whole(s), nil)
	var got []string
	for _, line := range table.rows {
		got = append(got, line.measure+line.cells[0].marks)
	}
	const want = "False discovery rate,False discovery rate†,Sensitivity,Sensitivity*," +
		"Difference in false discovery rate,Difference in false discovery rate," +
		"Difference in sensitivity,Difference in sensitivity*"
	if strings.Join(got, ",") != want || table.rows[0].cells[1].value != noRow {
		t.Errorf("the rows are %q, and the first is %v", got, table.rows[0])
	}
	testkit.Says(t, table.notes, "* The pipeline is or looks liberal", "less that of none + naive")
}
