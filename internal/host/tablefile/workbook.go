package tablefile

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
)

// mostWorkbookBytes limits a workbook's unpacked size, which is all held in memory: about three million cells.
const mostWorkbookBytes = 128 << 20

// workbook turns a sheet into CSV text, a line a row, so that one reader finds headers and numbers lines for all.
type workbook struct {
	*excelize.File
	file    string
	dialect table.Dialect
}

func (f *File) openWorkbook(source io.Reader) (*table.Reader, error) {
	file, dialect := f.Name, f.Dialect
	packed, err := io.ReadAll(io.LimitReader(source, mostWorkbookBytes+1))
	if err != nil {
		return nil, err
	}
	if err := checkArchive(file, packed); err != nil {
		return nil, err
	}
	// With equal limits, excelize unpacks nothing into temporary files.
	limits := excelize.Options{UnzipSizeLimit: mostWorkbookBytes, UnzipXMLSizeLimit: mostWorkbookBytes}
	book, err := excelize.OpenReader(bytes.NewReader(packed), limits)
	if err != nil {
		return nil, damagedWorkbook(file, err)
	}
	defer func() { _ = book.Close() }() // It only removes temporary files.

	dialect.Delimiter, dialect.Encoding, dialect.Ragged = ',', nil, true
	w := workbook{book, file, dialect}
	sheet, err := w.choose(f.Sheet)
	if err != nil {
		return nil, err
	}
	return w.read(sheet, math.MaxInt)
}

func damagedWorkbook(file string, err error) error {
	return input.At(file, 0, "is a workbook that is damaged or cut short (%v)", err)
}

func tooLarge(file string) error {
	return input.At(file, 0, "unpacks to over %d MiB, the limit for a workbook; save the sheet as CSV",
		mostWorkbookBytes>>20)
}

// checkArchive refuses a zip file that is too large, or is no workbook, before any of it is unpacked.
func checkArchive(file string, packed []byte) error {
	if len(packed) > mostWorkbookBytes {
		return tooLarge(file)
	}
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return damagedWorkbook(file, err)
	}
	size, format := 0.0, "a zip archive"
	for _, part := range archive.File {
		size += float64(part.UncompressedSize64)
		switch name := strings.ToLower(part.Name); {
		case name == "content.xml":
			return refuse(file, "an OpenDocument file (.ods)")
		case name == "xl/workbook.bin":
			return refuse(file, "a binary workbook (.xlsb)")
		case strings.HasPrefix(name, "xl"):
			format = ""
		}
	}
	switch {
	case format != "":
		return refuse(file, format)
	case size > mostWorkbookBytes:
		return tooLarge(file)
	}
	return nil
}

// choose finds the named sheet or, with no name, the first that has a wanted column, or else the first with a header.
func (w workbook) choose(name string) (string, error) {
	sheets := w.GetSheetList()
	if len(sheets) == 0 {
		return "", input.At(w.file, 0, "is a workbook with no sheet")
	}
	if name != "" {
		index := slices.IndexFunc(sheets, func(s string) bool {
			return strings.EqualFold(table.Name(s), table.Name(name))
		})
		if index < 0 {
			return "", input.At(w.file, 0, "has no sheet named %s; its sheets are %s",
				input.Quote(name), input.Shorten(strings.Join(sheets, ", "), 200))
		}
		return sheets[index], nil
	}
	firstFilled := ""
	for _, sheet := range sheets {
		top, err := w.read(sheet, w.dialect.Skip+table.TopLines)
		if err != nil { // As for an empty sheet, or a chart.
			continue
		}
		if slices.ContainsFunc(w.dialect.Wanted, func(name string) bool { return top.Find(name) >= 0 }) {
			return sheet, nil
		}
		firstFilled = cmp.Or(firstFilled, sheet)
	}
	return cmp.Or(firstFilled, sheets[0]), nil
}

func (w workbook) read(sheet string, mostRows int) (*table.Reader, error) {
	raw, rawErr := w.Rows(sheet)
	shown, shownErr := w.Rows(sheet)
	if err := cmp.Or(rawErr, shownErr); err != nil {
		return nil, damagedWorkbook(w.file, err)
	}
	var text bytes.Buffer
	out := csv.NewWriter(&text)
	rows := cells{raw: raw, shown: shown, formatsUntil: w.dialect.Skip + 2*table.TopLines}
	for rows.number < mostRows && raw.Next() {
		row, err := rows.current()
		switch {
		case err != nil:
			return nil, damagedWorkbook(w.file, err)
		case text.Len() > mostWorkbookBytes:
			return nil, tooLarge(w.file)
		}
		if err := out.Write(row); err != nil {
			return nil, err
		}
	}
	out.Flush()
	if err := errors.Join(raw.Error(), raw.Close(), shown.Close()); err != nil {
		return nil, damagedWorkbook(w.file, err)
	}
	return table.NewReader(context.Background(), w.file+"["+sheet+"]", &text, w.dialect)
}

// cells gives a sheet's values with all their digits. Dates and truth values are stored as numbers too, and only their
// format tells them apart, so those are given as they are shown. Formatting is slow, and stops below the top rows if
// they hold neither.
type cells struct {
	raw, shown   *excelize.Rows
	number       int
	formatsUntil int
}

var (
	dateOrTruth = regexp.MustCompile(`^(TRUE|FALSE)$|\d[-/:]\d|\d\.\d+\.\d|\d[- ]\pL{3,}[- ]\d|\d-\pL{3}|\pL{3}[- ]\d`)
	lineEnds    = strings.NewReplacer("\r\n", " ", "\n", " ", "\r", " ")
)

func (c *cells) current() ([]string, error) {
	c.number++
	row, err := c.raw.Columns(excelize.Options{RawCellValue: true})
	if err != nil {
		return nil, err
	}
	if c.number <= c.formatsUntil && c.shown.Next() {
		shown, err := c.shown.Columns()
		if err != nil {
			return nil, err
		}
		for i := range min(len(row), len(shown)) {
			if shown[i] != row[i] && dateOrTruth.MatchString(shown[i]) {
				row[i], c.formatsUntil = shown[i], math.MaxInt
			}
		}
	}
	for i := range row {
		row[i] = lineEnds.Replace(row[i])
	}
	return row, nil
}
