package tablefile

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
	"github.com/xuri/nfp"
)

// survey is what the stored values of a sheet's cells, which excelize gives, don't tell.
type survey struct {
	shown      map[place]string // The text of the dates and truth values, which are stored as numbers.
	merged     map[int][]merge  // By their first row.
	uncomputed string           // The first cell that has a formula and no value.

	place // Of the last cell. A file may leave out the places of cells that follow one another.
}

// place counts from 1.
type place struct{ row, column int }

// merge is the first column of a range of merged cells.
type merge struct{ column, lastRow int }

// cell is a <c> element (ECMA-376, part 1, §18.3.1.4).
type cell struct {
	Place   string    `xml:"r,attr"`
	Type    string    `xml:"t,attr"`
	Style   int       `xml:"s,attr"`
	Value   *string   `xml:"v"`
	Formula *struct{} `xml:"f"`
}

// survey reads a sheet's XML to its end.
func (w *workbook) survey(of sheet) (*survey, error) {
	s := &survey{shown: map[place]string{}, merged: map[int][]merge{}}
	return s, w.read(of.part, func(part io.Reader) error {
		decoder := xml.NewDecoder(part)
		decoder.CharsetReader = w.book.CharsetReader
		for {
			token, err := decoder.Token()
			if start, isStart := token.(xml.StartElement); isStart {
				err = w.note(s, decoder, start)
			}
			if errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
		}
	})
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// note takes in an element of a sheet.
func (w *workbook) note(s *survey, decoder *xml.Decoder, start xml.StartElement) (err error) {
	switch start.Name.Local {
	case "row":
		s.column = 0
		s.row, err = strconv.Atoi(cmp.Or(attribute(start, "r"), strconv.Itoa(s.row+1)))
	case "mergeCell":
		from, to, _ := strings.Cut(attribute(start, "ref"), ":")
		column, firstRow, errFrom := excelize.CellNameToCoordinates(from)
		_, lastRow, errTo := excelize.CellNameToCoordinates(cmp.Or(to, from))
		s.merged[firstRow], err = append(s.merged[firstRow], merge{column, lastRow}), cmp.Or(errFrom, errTo)
	case "c":
		var c cell
		s.column++
		if err = decoder.DecodeElement(&c, &start); err == nil && c.Place != "" {
			s.column, _, err = excelize.CellNameToCoordinates(c.Place)
		}
		if err == nil {
			err = w.noteCell(s, c)
		}
	}
	return err
}

// noteCell decides a cell by its type and its number format, and never by the look of its text.
func (w *workbook) noteCell(s *survey, c cell) (err error) {
	switch {
	case c.Formula != nil && s.uncomputed == "" && w.lacksValue(c):
		s.uncomputed, err = excelize.CoordinatesToCellName(s.column, s.row)
	case c.Value == nil || *c.Value == "":
	case c.Type == "s" && w.parts["xl/sharedstrings.xml"] == nil:
		err = errors.New("the part that holds its text is lost")
	case c.Type == "b":
		s.shown[s.place] = strings.ToUpper(strconv.FormatBool(*c.Value == "1" || *c.Value == "true"))
	case c.Type == "n" || c.Type == "":
		var date string
		if date, err = w.asDate(c.Style, *c.Value); date != "" {
			s.shown[s.place] = date
		}
	}
	return err
}

// lacksValue reports whether a cell's formula was never computed. Some programs, such as XlsxWriter, then store 0, and
// mark the workbook to be computed when it is next opened.
func (w *workbook) lacksValue(c cell) bool {
	if c.Value == nil {
		return true
	}
	settings := w.book.WorkBook.CalcPr
	waits := settings != nil && settings.FullCalcOnLoad != nil && *settings.FullCalcOnLoad
	return *c.Value == "" && c.Type != "str" || *c.Value == "0" && waits
}

// asDate writes a stored number as an ISO date and time, which no reader takes for a number, if its style shows it as
// a date or a time. Otherwise it returns "".
func (w *workbook) asDate(style int, number string) (string, error) {
	isDate, known := w.dates[style]
	if !known {
		format, err := w.book.GetStyle(style)
		if err != nil && style != 0 { // A workbook need have no styles, if no cell names one.
			return "", err
		}
		isDate = err == nil && showsDate(format)
		w.dates[style] = isDate
	}
	if !isDate {
		return "", nil
	}
	days, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if err != nil {
		return "", err
	}
	settings := w.book.WorkBook.WorkbookPr
	date, err := excelize.ExcelDateToTime(max(days, 0), settings != nil && settings.Date1904)
	return strings.TrimSuffix(date.Round(time.Second).Format(time.DateTime), " 00:00:00"), err
}

// builtInDates are the ranges of the numbered formats that show dates or times (ECMA-376, part 1, §18.8.30).
var builtInDates = [][2]int{{14, 22}, {27, 36}, {45, 47}, {50, 58}, {71, 81}}

func showsDate(style *excelize.Style) bool {
	if style.CustomNumFmt == nil {
		holds := func(ids [2]int) bool { return ids[0] <= style.NumFmt && style.NumFmt <= ids[1] }
		return slices.ContainsFunc(builtInDates, holds)
	}
	parser, has := nfp.NumberFormatParser(), map[string]bool{}
	for _, section := range parser.Parse(*style.CustomNumFmt) {
		for _, token := range section.Items {
			has[token.TType] = true
		}
	}
	return has[nfp.TokenTypeDateTimes] || has[nfp.TokenTypeElapsedDateTimes]
}
