package tablefile

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"path"
	"strings"

	"example.com/imputesim/internal/host/input"
)

// mostWorkbookBytes limits a workbook's unpacked size, which is all held in memory: about three million cells.
const mostWorkbookBytes = 128 << 20

// archive is the zip file that a workbook is. excelize drops the errors of a part's checksum and of its XML, so that
// a damaged sheet would just end early. Whatever it is to read is therefore read here first.
type archive struct {
	file  string
	parts map[string]*zip.File // By [partName].
}

func partName(name string) string { return strings.ToLower(strings.ReplaceAll(name, `\`, "/")) }

func (a archive) damaged(err error) error {
	return input.At(a.file, 0, "is a workbook that is damaged or cut short (%v)", err)
}

func (a archive) tooLarge() error {
	return input.At(a.file, 0, "unpacks to over %d MiB, the limit for a workbook; save the sheet as CSV",
		mostWorkbookBytes>>20)
}

// open refuses a zip file that is no workbook, is too large, or has a part whose checksum is wrong.
func (a *archive) open(packed []byte) error {
	if len(packed) > mostWorkbookBytes {
		return a.tooLarge()
	}
	contents, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return a.damaged(err)
	}
	a.parts = map[string]*zip.File{}
	size, isExcel := 0.0, false
	for _, part := range contents.File {
		name := partName(part.Name)
		a.parts[name] = part
		size += float64(part.UncompressedSize64)
		isExcel = isExcel || strings.HasPrefix(name, "xl")
	}
	switch {
	case a.parts["content.xml"] != nil:
		return refuse(a.file, "an OpenDocument file (.ods)")
	case a.parts["xl/workbook.bin"] != nil:
		return refuse(a.file, "a binary workbook (.xlsb)")
	case !isExcel:
		return refuse(a.file, "a zip archive")
	case size > mostWorkbookBytes:
		return a.tooLarge()
	case len(a.parts) < len(contents.File):
		return a.damaged(fmt.Errorf("two of its %d parts share a name", len(contents.File)))
	}
	for name := range a.parts {
		if err := a.read(name, readToEnd); err != nil {
			return err
		}
	}
	return nil
}

// readToEnd is what makes archive/zip check a part's checksum.
func readToEnd(part io.Reader) error {
	_, err := io.Copy(io.Discard, part)
	return err
}

// read gives a part to use, and takes any error for damage.
func (a archive) read(name string, use func(io.Reader) error) error {
	if a.parts[name] == nil {
		return a.damaged(fmt.Errorf("it has no part %s", input.Quote(name)))
	}
	part, err := a.parts[name].Open()
	if err == nil {
		err = use(part)
	}
	if err != nil {
		return a.damaged(fmt.Errorf("%s: %w", input.Quote(name), err))
	}
	return nil
}

// worksheets gives the part of each sheet that has cells, as a chart does not, by the ID that the workbook has for it.
func (a archive) worksheets() (map[string]string, error) {
	var links struct {
		Relationship []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:",attr"`
			Target string `xml:",attr"`
		}
	}
	decode := func(part io.Reader) error { return xml.NewDecoder(part).Decode(&links) }
	if err := a.read("xl/_rels/workbook.xml.rels", decode); err != nil {
		return nil, err
	}
	sheets := map[string]string{}
	for _, link := range links.Relationship {
		name, isAbsolute := strings.CutPrefix(partName(link.Target), "/")
		if !isAbsolute {
			name = path.Join("xl", name)
		}
		if path.Base(link.Type) == "worksheet" {
			sheets[link.ID] = name
		}
	}
	return sheets, nil
}
