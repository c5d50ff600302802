package tablefile

import (
	"bytes"
	"context"
	"io"
	"strings"

	"github.com/xuri/excelize/v2"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
)

// workbook turns a sheet into CSV text, a line a row, so that one reader finds headers and numbers lines for all.
type workbook struct {
	archive
	book    *excelize.File
	dialect table.Dialect
	sheets  []sheet
	wanted  map[string]bool // The dialect's names, as [table.Loosely] gives them.
	dates   map[int]bool    // Whether a style shows a number as a date, for those met so far.
}

type sheet struct {
	name, part string
	hidden     bool
}

func (f *File) openWorkbook(source io.Reader) (*table.Reader, error) {
	packed, err := io.ReadAll(io.LimitReader(source, mostWorkbookBytes+1))
	if err != nil {
		return nil, err
	}
	w := &workbook{archive: archive{file: f.Name}, dialect: f.Dialect, dates: map[int]bool{}}
	w.wanted = table.LooseSet(f.Wanted)
	w.dialect.Delimiter, w.dialect.Encoding, w.dialect.Ragged = ',', nil, true
	if err := w.open(packed); err != nil {
		return nil, err
	}
	// With equal limits, excelize unpacks nothing into temporary files, and so needs no closing.
	limits := excelize.Options{UnzipSizeLimit: mostWorkbookBytes, UnzipXMLSizeLimit: mostWorkbookBytes}
	w.book, err = excelize.OpenReader(bytes.NewReader(packed), limits)
	if err != nil {
		return nil, w.damaged(err)
	}
	if err := w.listSheets(); err != nil {
		return nil, err
	}
	candidates, err := w.candidates(f.Sheet)
	if err != nil {
		return nil, err
	}
	chosen, err := w.choose(candidates)
	if err != nil {
		return nil, err
	}
	if len(w.sheets) > 1 {
		f.Chosen = chosen.name
	}
	return chosen.reader, chosen.fault
}

func (w *workbook) listSheets() error {
	parts, err := w.worksheets()
	if err != nil {
		return err
	}
	if w.book.GetSheetList() != nil { // It loads the list, whose IDs it doesn't give.
		for _, s := range w.book.WorkBook.Sheets.Sheet {
			if part := parts[s.ID]; part != "" {
				w.sheets = append(w.sheets, sheet{s.Name, part, s.State != "" && s.State != "visible"})
			}
		}
	}
	if w.sheets == nil {
		return input.At(w.file, 0, "is a workbook with no sheet")
	}
	return nil
}

// candidates are the sheet of the given name, hidden or not. With no name, they are the visible ones.
func (w *workbook) candidates(name string) (candidates []sheet, err error) {
	var names []string
	for _, s := range w.sheets {
		names = append(names, s.name)
		if name == "" && !s.hidden || name != "" && table.Loosely(s.name) == table.Loosely(name) {
			candidates = append(candidates, s)
		}
	}
	list := input.Shorten(strings.Join(names, ", "), 200)
	switch {
	case candidates != nil:
		return candidates, nil
	case name == "":
		return nil, input.At(w.file, 0, "has only hidden sheets; name one with --sheet: %s", list)
	}
	return nil, input.At(w.file, 0, "has no sheet named %s; its sheets are %s", input.Quote(name), list)
}

// opened is a sheet that has been read as far as its header.
type opened struct {
	name   string
	reader *table.Reader
	width  int
	fault  error // It matters only if the sheet is chosen.
}

// isWanted reports whether a sheet has the wanted columns or, of a list of samples, enough for a test. A row of that
// list, if it is in the same workbook, has only a name or two.
func (w *workbook) isWanted(sheet *table.Reader) bool {
	const leastSamples = 4
	found := 0
	for name := range w.wanted {
		if sheet.Has(name) {
			found++
		}
	}
	return found >= min(len(w.wanted), leastSamples)
}

// choose opens the first sheet that has the wanted columns. If none has, the names may stand inside longer ones, and it
// opens the widest.
func (w *workbook) choose(sheets []sheet) (*opened, error) {
	var widest *opened
	for _, s := range sheets {
		cells, err := w.survey(s)
		if err != nil {
			return nil, err
		}
		text, err := w.asCSV(s, cells)
		if err != nil {
			return nil, err
		}
		o, file := &opened{name: s.name}, w.file+"["+s.name+"]"
		if o.reader, o.fault = table.NewReader(context.Background(), file, text, w.dialect); o.fault == nil {
			o.width = len(o.reader.Header)
		}
		if cells.uncomputed != "" {
			o.fault = input.At(file, 0, "the cell %s has a formula with no stored value, as when a program wrote it; "+
				"open the workbook in a spreadsheet and save it, which computes the values", cells.uncomputed)
		}
		if o.width > 0 && w.isWanted(o.reader) {
			return o, nil
		}
		if widest == nil || o.width > widest.width {
			widest = o
		}
	}
	return widest, nil
}
