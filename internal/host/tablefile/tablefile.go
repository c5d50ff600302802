// Package tablefile opens a table in the wrapping that it came in: plain text, gzip, or an Excel workbook. The first
// bytes tell which, so standard input may be any of them. Formats that it can't read are refused by name.
//
// It stands apart from package table so that a program that only writes CSV does not link a workbook library.
package tablefile

import (
	"bufio"
	"context"
	"errors"
	"io"
	"regexp"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
)

const (
	gzipMark = "\x1f\x8b"
	zipMark  = "PK\x03\x04"
)

// foreignFormats are known by their first bytes.
var foreignFormats = []struct{ mark, name string }{
	{"PAR1\x15", "a Parquet file"},
	{"ARROW1\x00", "an Arrow or Feather file"},
	{"$FL2", "an SPSS file"},
	{"$FL3", "an SPSS file"},
	{"<stata_dta>", "a Stata file"},
	{"\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\xc2\xea\x81\x60", "a SAS file"},
	{"\xd0\xcf\x11\xe0", "an old Excel workbook (.xls), or one with a password"},
	{"\x89HDF", "an HDF5 file"},
	{"X\n\x00\x00", "an R data file"},
	{"RDX2\n", "an R data file"},
	{"RDX3\n", "an R data file"},
	{"%PDF-", "a PDF"},
	{"BZh91AY", "compressed with bzip2"},
	{"\xfd7zXZ", "compressed with xz"},
	{"\x28\xb5\x2f\xfd", "compressed with zstd"},
	{"7z\xbc\xaf", "a 7-Zip archive"},
	{"Rar!\x1a", "a RAR archive"},
	{gzipMark, "compressed twice"},
}

// tarMark comes after the name of a tar archive's first file, at tarMarkAt. No format takes more bytes to tell.
var tarMark = regexp.MustCompile(`^ustar( +)?\x00`)

const tarMarkAt, tarMarkEnd = 257, 265

// File is a user's table, not yet read.
type File struct {
	Name    string // For messages.
	Content io.Reader
	Sheet   string // Of a workbook. If empty, it is the first visible one with a wanted column.
	table.Dialect

	// Chosen is the sheet that [File.Open] read, if the workbook has several.
	Chosen string
}

// Open reads as far as the header, which is the first line that holds one of the wanted names.
// To stop a reading early, make Content fail.
func (f *File) Open(wanted []string) (*table.Reader, error) {
	f.Wanted, f.Repeats = wanted, true
	content := bufio.NewReaderSize(f.Content, 64<<10)
	if startsWith(content, gzipMark) {
		unpacked, err := newUnpacker(f.Name, content)
		if err != nil {
			return nil, err
		}
		content = bufio.NewReader(unpacked)
	}
	switch start, err := content.Peek(tarMarkEnd); {
	case err == nil && tarMark.Match(start[tarMarkAt:]):
		return nil, input.At(f.Name, 0, "is a tar archive; unpack it, and give the table that is in it")
	case err != nil && !errors.Is(err, io.EOF):
		return nil, err
	}
	if startsWith(content, zipMark) {
		return f.openWorkbook(content)
	}
	for _, format := range foreignFormats {
		if startsWith(content, format.mark) {
			return nil, refuse(f.Name, format.name)
		}
	}
	if f.Sheet != "" {
		return nil, input.At(f.Name, 0, "is not a workbook, so --sheet does not apply; "+
			"a sample sheet goes after --samples")
	}
	return table.NewReader(context.Background(), f.Name, content, f.Dialect)
}

func startsWith(content *bufio.Reader, mark string) bool {
	start, _ := content.Peek(len(mark)) // A failure comes again at the next read.
	return string(start) == mark
}

func refuse(file, format string) error {
	return input.At(file, 0, "is %s, which can't be read; save the table as CSV, TSV or .xlsx", format)
}
