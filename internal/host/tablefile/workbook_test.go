package tablefile

import (
	"archive/zip"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"example.com/imputesim/internal/dev/testkit"
)

// newBook has the rows on its first sheet, and is then changed.
func newBook(t *testing.T, rows [][]any, change func(*excelize.File) error) string {
	book := excelize.NewFile()
	for i, row := range rows {
		cell, err := excelize.CoordinatesToCellName(1, i+1)
		testkit.Must(t, err)
		testkit.Must(t, book.SetSheetRow("Sheet1", cell, &row))
	}
	if change != nil {
		testkit.Must(t, change(book))
	}
	return testkit.Written(t, func(w io.Writer) error { return book.Write(w) })
}

// rewritten replaces text in a workbook's first sheet, and gives it a right checksum.
func rewritten(t *testing.T, book, from, to string) string {
	parts, err := zip.NewReader(strings.NewReader(book), int64(len(book)))
	testkit.Must(t, err)
	return testkit.Written(t, func(w io.Writer) error {
		packer := zip.NewWriter(w)
		for _, part := range parts.File {
			packed, err := part.Open()
			testkit.Must(t, err)
			text := testkit.Written(t, func(w io.Writer) error { _, err := io.Copy(w, packed); return err })
			if part.Name == "xl/worksheets/sheet1.xml" {
				testkit.Says(t, text, from)
				text = strings.Replace(text, from, to, 1)
			}
			out, err := packer.Create(part.Name)
			testkit.Must(t, err)
			_, err = io.WriteString(out, text)
			testkit.Must(t, err)
		}
		return packer.Close()
	})
}

func mustRead(t *testing.T, book string) string {
	t.Helper()
	got, err := readAll(book, "")
	testkit.Must(t, err)
	return got
}

var twoRows = [][]any{{"g", "x"}, {"a", 11}, {"b", 22}}

func TestACellIsADateByItsFormatAlone(t *testing.T) {
	const date, number = "[b 2020-01-01 12:00:00]", "[b 43831.5]"
	custom := func(code string) excelize.Style { return excelize.Style{CustomNumFmt: &code} }
	for _, c := range []struct {
		style excelize.Style
		want  string
	}{
		{excelize.Style{NumFmt: 14}, date}, {excelize.Style{NumFmt: 22}, date}, {excelize.Style{NumFmt: 46}, date},
		{custom("yyyymmdd"), date}, {custom(`yyyy"年"m"月"d"日"`), date}, {custom("[$-409]mmmm"), date},
		{custom("[h]"), date},
		{excelize.Style{NumFmt: 10}, number}, {excelize.Style{NumFmt: 12}, number},
		{custom(`"USD" #,##0.00`), number}, {custom(`0.0 "days"`), number}, {custom(`0.0\ \m\m`), number},
		{custom("[Red]0.00;[Blue]-0.00"), number}, {custom("[$€-407] 0.00E+00"), number}, {custom("General"), number},
		{custom("00-00-00"), number}, {custom("#,##0.00 [$SEK]"), number},
	} {
		rows := [][]any{{"g", "x"}}
		for range 300 { // The cell is far below the top rows.
			rows = append(rows, []any{"a"})
		}
		book := newBook(t, append(rows, []any{"b", 43831.5}), func(book *excelize.File) error {
			style, err := book.NewStyle(&c.style)
			testkit.Must(t, err)
			return book.SetCellStyle("Sheet1", "B302", "B302", style)
		})
		if got := mustRead(t, book); !strings.HasSuffix(got, c.want) {
			t.Errorf("under %+v, the sheet ends in %s", c.style, got[len(got)-30:])
		}
	}
}

func TestAFormulaGivesItsStoredValueOrIsRefused(t *testing.T) {
	const cell = `<c r="B3"><v>22</v></c>`
	book := newBook(t, twoRows, nil)
	for formula, want := range map[string]string{
		`<c r="B3"><f>2*11</f><v>22</v></c>`:             "[b 22]",
		`<c r="B3" t="str"><f>""</f><v></v></c>`:         "[b ]",
		`<c r="B3" t="e"><f>NA()</f><v>#N/A</v></c>`:     "[b #N/A]",
		`<c t="b"><f>1=1</f><v>1</v></c>`:                "[b TRUE]",
		`<c r="B3" t="d"><v>2020-01-02T00:00:00</v></c>`: "[b 2020-01-02T00:00:00]",
	} {
		testkit.Says(t, mustRead(t, rewritten(t, book, cell, formula)), want)
	}
	for _, formula := range []string{`<c r="B3"><f>2*11</f><v/></c>`, `<c t="str"><f>2*11</f></c>`} {
		_, err := readAll(rewritten(t, book, cell, formula), "")
		testkit.Refused(t, err, "t[Sheet1]", "B3", "no stored value", "save it")
	}
}

func TestAFormulaThatWaitsAtZeroIsRefused(t *testing.T) {
	const cell, zero = `<c r="B3"><v>22</v></c>`, `<c r="B3"><f>2*11</f><v>0</v></c>`
	testkit.Says(t, mustRead(t, rewritten(t, newBook(t, twoRows, nil), cell, zero)), "[b 0]")
	waiting := newBook(t, twoRows, func(book *excelize.File) error {
		return book.SetCalcProps(&excelize.CalcPropsOptions{FullCalcOnLoad: new(true)})
	})
	_, err := readAll(rewritten(t, waiting, cell, zero), "")
	testkit.Refused(t, err, "B3", "no stored value")
}

func TestTheFirstVisibleSheetIsReadAndNamed(t *testing.T) {
	book := newBook(t, twoRows, func(book *excelize.File) error {
		index, err := book.NewSheet("New")
		testkit.Must(t, err)
		book.SetActiveSheet(index)
		testkit.Must(t, book.SetSheetRow("New", "A1", &[]any{"g", "y"}))
		testkit.Must(t, book.SetCellFormula("Sheet1", "C2", "1+1")) // A fault of a sheet that is not read.
		return book.SetSheetVisible("Sheet1", false)
	})
	for content, want := range map[string]string{book: "New", newBook(t, twoRows, nil): ""} {
		file := &File{Name: "t", Content: strings.NewReader(content)}
		if _, err := file.Open([]string{"g"}); err != nil || file.Chosen != want {
			t.Errorf("chose %q, with %v; want %q", file.Chosen, err, want)
		}
	}
	_, err := readAll(book, "Sheet1")
	testkit.Refused(t, err, "t[Sheet1]", "C2")
}

func TestTheTableIsFoundBehindItsListOfSamples(t *testing.T) {
	list := [][]any{{"id", "file", "g"}, {"s1", "f1", "a"}, {"s2", "f2", "a"}, {"s3", "f3", "b"}, {"s4", "f4", "b"}}
	for _, prefix := range []string{"", "Area "} {
		file := &File{Content: strings.NewReader(newBook(t, list, func(book *excelize.File) error {
			_, err := book.NewSheet("Data")
			testkit.Must(t, err)
			header := []any{"mz", prefix + "s1", prefix + "s2", prefix + "s3", prefix + "s4"}
			return book.SetSheetRow("Data", "A1", &header)
		}))}
		if _, err := file.Open(strings.Fields("s1 s2 s3 s4 f1 f2 f3 f4")); err != nil || file.Chosen != "Data" {
			t.Errorf("with the prefix %q, chose %q, with %v", prefix, file.Chosen, err)
		}
	}
}

func TestAMergedCellFillsItsRows(t *testing.T) {
	rows := [][]any{{"A title"}, {"x", "g"}, {"kg"}, {1, "a"}, {2}, {3}, {4, 0}, {5}, {6}}
	book := newBook(t, rows, func(book *excelize.File) error {
		for _, cells := range [][2]string{{"A1", "B1"}, {"B2", "B3"}, {"B4", "B6"}, {"B7", "B8"}} {
			testkit.Must(t, book.MergeCell("Sheet1", cells[0], cells[1]))
		}
		return nil
	})
	testkit.Says(t, mustRead(t, book), "[x g]3 [kg ]4 [1 a]5 [2 a]6 [3 a]7 [4 0]8 [5 0]9 [6 ]")
}

func TestALateRowThatIsPushedPastTheHeaderIsRefused(t *testing.T) {
	rows := [][]any{{"g", "x", "y"}}
	for range 30 { // A column that the top rows use would only lack a name.
		rows = append(rows, []any{"a", 1, 100})
	}
	_, err := readAll(newBook(t, append(rows, []any{"b", nil, 2, 200}), nil), "")
	testkit.Refused(t, err, ":32: the row has 4 fields")
}

func TestBrokenXMLIsDamage(t *testing.T) {
	book := newBook(t, twoRows, nil)
	for from, to := range map[string]string{"<v>22": "<v>2&2", "</sheetData>": "", `<row r="3"`: `<row r="x"`} {
		_, err := readAll(rewritten(t, book, from, to), "")
		testkit.Refused(t, err, "damaged")
	}
}

func TestOneChangedByteGivesTheSameTableOrARefusal(t *testing.T) {
	book, random := workbookOf(t), rand.New(rand.NewPCG(1, 2))
	want, refused := mustRead(t, book), 0
	// A checksum guards each part's bytes, so a sample of those will do. Nothing guards the directory at the end.
	directory := strings.Index(book, "PK\x01\x02")
	for place := range len(book) {
		if place < directory && random.IntN(20) > 0 {
			continue
		}
		changed := []byte(book)
		changed[place] ^= 1 << random.IntN(8)
		switch got, err := readAll(string(changed), ""); {
		case err != nil:
			refused++
		case got != want:
			t.Errorf("with byte %d changed from %q to %q, the table is %s", place, book[place], changed[place], got)
		}
	}
	if refused == 0 {
		t.Error("no change was noticed")
	}
}
