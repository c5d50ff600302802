package table

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
)

// readAll gives the header and the rows, trimmed. It reads a byte at a time, so that every line end meets a buffer's.
func readAll(t *testing.T, text string, dialect Dialect) (rows [][]string, err error) {
	source := iotest.OneByteReader(strings.NewReader(text))
	if len(text) > 1<<16 {
		source = strings.NewReader(text)
	}
	r, err := NewReader(t.Context(), "t.csv", source, dialect)
	if err != nil {
		return nil, err
	}
	for _, name := range dialect.Wanted {
		if _, err := r.Require(name); err != nil {
			return nil, err
		}
	}
	rows = [][]string{r.Header}
	err = r.Each(func(record []string) error {
		row := slices.Clone(record)
		for i := range row {
			row[i] = strings.TrimSpace(row[i])
		}
		rows = append(rows, row)
		return nil
	})
	return rows, err
}

var wantsG = Dialect{Wanted: []string{"g"}}

func TestReadsTablesAsTheyAreWritten(t *testing.T) {
	const clean = "[[g x] [a 1] [b 2]]"
	for text, want := range map[string]string{
		"g,x\na,1\nb,2":                        clean,
		"\ufeffg,x\r\na,1\r\n\r\n,\r\nb,2\r\n": clean,
		"g,x\ra,1\rb,2\r":                      clean,
		"sep=;\ng;x\na;1\nb;2\n":               clean,
		"\"g\"\t\"x\"\n\"a\"\t1\n\"b\"\t2\n":   clean,
		"\"My study\n\nG,,\ng,x\na,1\nb,2\n":   clean,
		"g,x\n\"a\" , 1\n \"b\",\"2\" \n":      clean,
		"g,x\n#!{Type}E,N\na,1\nb,2\n":         clean,
		"g,x,y\n1,\"2 mg,\nthen 3\",4\n":       "[[g x y] [1 2 mg,\nthen 3 4]]",
		"g,x\na,1,\nb,2,\n":                    clean,
		"g\tx\n5\" disk\t1\n3\" disk\t2\n":     `[[g x] [5" disk 1] [3" disk 2]]`,
		"g\tx\n1\ta\t1\n2\tb\t\n":              "[[ g x] [1 a 1] [2 b ]]",
		"Title\n\"x\n(kg)\";g\n1,5;a\n":        "[[x\n(kg) g] [1,5 a]]",
		"Title\ng,101.5,102.5\na,1,2\n":        "[[g 101.5 102.5] [a 1 2]]",
	} {
		if rows, err := readAll(t, text, wantsG); err != nil || fmt.Sprint(rows) != want {
			t.Errorf("%q gives %v and %v, want %s", text, rows, err, want)
		}
	}
}

func TestBlankLinesUnderTheHeaderHideNoFault(t *testing.T) {
	top := "g,x" + strings.Repeat("\n", 2000) + "a,1\nb,2\n"
	rows, err := readAll(t, top, wantsG)
	if err != nil || fmt.Sprint(rows) != "[[g x] [a 1] [b 2]]" {
		t.Errorf("got %v and %v", rows, err)
	}
	if _, err = readAll(t, top+"a,1,\n", wantsG); !strings.Contains(fmt.Sprint(err), "the row has 3 fields") {
		t.Errorf("a long row gave %v", err)
	}
}

func TestRefusesWhatCouldBeMisread(t *testing.T) {
	utf8, shiftJIS := wantsG, wantsG
	utf8.Encoding, shiftJIS.Encoding = unicode.UTF8, japanese.ShiftJIS
	for _, c := range []struct {
		text    string
		dialect Dialect
		want    string
	}{
		{"\ufeffg,x\na,1\n\xe9,2\n", wantsG, "t.csv:3: the text is not UTF-8"},
		{"g,x\r\na,1\r\n\xe9,2\r\n", utf8, "t.csv:3: the text is not UTF-8"},
		{"g,x\n\xff,2\n", shiftJIS, "t.csv:2: the text is not UTF-8, nor in an encoding that was named"},
		{"g,x\n\"a,1\nb,2\n\"c,3\n", wantsG, "t.csv:2: a field opens with a quote on line 2"},
		{"g,x,y\na,\"p,1\nb,q,2\nc,5\",3\n", wantsG, "as far as another quote on line 4"},
		{"g,x,y\na,1,\"p\nb,2,5\"\n", wantsG, "line 2, and would take in the rows as far as another quote on line 3"},
		{"g,x,y\na,1,\"p\nb,5\",2\nc,1,2\n", wantsG, "t.csv:2: a quote carries the row from line 2 to line 3"},
		{"id\tx\tg\nc1\t\"p\ta\nc2\tq\"\tb\n", wantsG, "another quote on line 3"},
		{"gg,x,y,z,w\n" + strings.Repeat("1;", 30) + ",2,3,4,5\n", wantsG, "t.csv:1: no column"},
		{"g,x\na,1\n\"b,2\n", wantsG, "t.csv:3: a field opens with a quote"},
		{"g,x\na,1,5\na,2,5\n", wantsG, "t.csv:2: the row has 3 fields"},
		{"g,x,y\na,1,2\nb,1,5,\n", wantsG, "t.csv:3: the row has 4 fields"},
		{"Title\ng,x\na\n", wantsG, "t.csv:3: the row has 1 field, but the header, on line 2, has 2"},
		{"label,x\ng,1\nh,2\ng,3\n", wantsG, `t.csv:1: no column is named "g"`},
		{"Title\ngg;x\na;1\n", wantsG, `t.csv:2: no column is named "g"; the choices are gg, x`},
		{"g x\na 1\n", wantsG, "--delimiter"},
		{"g,x,x\n", Dialect{}, `two columns are named "x"`},
		{"", wantsG, "has no header row"},
		{"g,h" + strings.Repeat(",", MaxColumns), wantsG, "limit of 100,000"},
		{"g,h\n\"" + strings.Repeat(strings.Repeat("long ", 20)+"\n", 90_000), wantsG, "t.csv:2: the row is longer"},
		{"g,h\n" + strings.Repeat("x", 9<<20), wantsG, "t.csv:2: the row is longer than 8 MiB"},
	} {
		if _, err := readAll(t, c.text, c.dialect); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40q gives %v, want %s", c.text, err, c.want)
		}
	}
}

func TestReadsBackWhatEncodingCSVWrites(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{`"`, ",", "\n", " ", "\t", ";", "é", "1x"}
	for range 300 {
		want := [][]string{{"g", "h", "i"}}
		for range random.IntN(2 * mostPeeked) {
			row := make([]string, 3)
			for i := range row {
				for range random.IntN(4) {
					row[i] += pieces[random.IntN(len(pieces))]
				}
				row[i] = strings.TrimSpace(row[i])
			}
			row[random.IntN(3)] += "x"
			want = append(want, row)
		}
		var text bytes.Buffer
		writer := csv.NewWriter(&text)
		writer.Comma, writer.UseCRLF = rune(",\t;"[random.IntN(3)]), random.IntN(2) == 0
		if err := writer.WriteAll(want); err != nil {
			t.Fatal(err)
		}
		got, err := readAll(t, text.String(), wantsG)
		if writer.Comma == '\t' && err != nil && strings.Contains(err.Error(), "another quote") {
			continue // Text with both tabs and line breaks can look just like rows.
		}
		if err != nil || !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("%q gives %q and %v", &text, got, err)
		}
	}
}
