package tablefile

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"example.com/imputesim/internal/dev/testkit"
)

func readAll(content, sheet string) (string, error) {
	r, err := (&File{Name: "t", Content: strings.NewReader(content), Sheet: sheet}).Open([]string{"g"})
	if err != nil {
		return "", err
	}
	text := fmt.Sprint(r.File, r.Header)
	err = r.Each(func(record []string) error {
		text += fmt.Sprint(r.Line, record)
		return nil
	})
	return text, err
}

func gzipped(t *testing.T, text string) string {
	return testkit.Written(t, func(w io.Writer) error {
		packer := gzip.NewWriter(w)
		_, err := io.WriteString(packer, text)
		testkit.Must(t, err)
		return packer.Close()
	})
}

func tarred(t *testing.T) string {
	return testkit.Written(t, func(w io.Writer) error {
		packer := tar.NewWriter(w)
		testkit.Must(t, packer.WriteHeader(&tar.Header{Name: "table.csv"}))
		return packer.Close()
	})
}

// zipped is an archive of one part, which claims a size.
func zipped(t *testing.T, name string, size uint64) string {
	var archive bytes.Buffer
	packer := zip.NewWriter(&archive)
	_, err := packer.CreateRaw(&zip.FileHeader{Name: name, UncompressedSize64: size})
	testkit.Must(t, err)
	testkit.Must(t, packer.Close())
	return archive.String()
}

// workbookOf has notes on its first sheet, and on its second a table under a title, with x shown to two decimals.
func workbookOf(t *testing.T) string {
	book := excelize.NewFile()
	testkit.Must(t, book.SetSheetRow("Sheet1", "A1", &[]any{"Read", "me"}))
	_, err := book.NewSheet("Data")
	testkit.Must(t, err)
	day := time.Date(2020, 1, 2, 0, 0, 0, 0, time.UTC)
	for cell, row := range map[string][]any{
		"A1": {"A title"}, "A3": {"g", "x\n(kg)", "day", "ill"}, "A4": {"a", 1.23456789, day, true, 7}, "A6": {"b", 2},
	} {
		testkit.Must(t, book.SetSheetRow("Data", cell, &row))
	}
	for cell, format := range map[string]int{"B4": 2, "C4": 14} {
		style, err := book.NewStyle(&excelize.Style{NumFmt: format})
		testkit.Must(t, err)
		testkit.Must(t, book.SetCellStyle("Data", cell, cell, style))
	}
	return testkit.Written(t, func(w io.Writer) error { return book.Write(w) })
}

func TestWrappings(t *testing.T) {
	book := workbookOf(t)
	for _, c := range []struct{ content, sheet, want string }{
		{gzipped(t, "g\tx\na\t1\n"), "", "t[g x]2 [a 1]"},
		{book, "", "t[Data][g x (kg) day ill ]4 [a 1.23456789 2020-01-02 TRUE 7]6 [b 2   ]"},
		{book, "sheet1", "t[Sheet1][Read me]"},
		{"g,x\n", "", "t[g x]"},
		{"g,x\n" + strings.Repeat("\n", tarMarkAt-5) + "mustard,12\n", "", "t[g x]254 [mustard 12]"},
	} {
		if got, err := readAll(c.content, c.sheet); err != nil || got != c.want {
			t.Errorf("got %q and %v, want %q", got, err, c.want)
		}
	}
}

func TestRefusals(t *testing.T) {
	book, packed := workbookOf(t), gzipped(t, "g,x\n"+strings.Repeat("a,1\n", 100))
	for _, c := range []struct{ content, sheet, want string }{
		{"PAR1\x15\x04", "", "Parquet"},
		{gzipped(t, tarred(t)), "", "tar archive"},
		{tarred(t), "", "tar archive"},
		{"$FL2@(#) IBM", "", "SPSS"},
		{"\xd0\xcf\x11\xe0\xa1\xb1", "", ".xls"},
		{gzipped(t, "X\n\x00\x00\x00\x03"), "", "R data file"},
		{zipped(t, "table.csv", 0), "", "zip archive"},
		{zipped(t, "content.xml", 0), "", ".ods"},
		{zipped(t, "xl/workbook.xml", mostWorkbookBytes+1), "", "128 MiB"},
		{book[:len(book)/2], "", "cut short"},
		{book, "Results", "its sheets are Sheet1, Data"},
		{"g,x\n", "Data", "not a workbook"},
		{packed[:len(packed)-6], "", "cut short"},
		{gzipped(t, "g,x\n") + strings.Repeat(gzipped(t, strings.Repeat(" ", 1<<20)+"\n"), 40), "", "300 times"},
	} {
		_, err := readAll(c.content, c.sheet)
		testkit.Refused(t, err, c.want)
	}
}
