package table

import (
	"encoding/csv"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// FuzzStrayQuotes puts any text into three descriptions. Unless it is refused, each row keeps its own name and value.
func FuzzStrayQuotes(f *testing.F) {
	for place := range uint8(6) {
		f.Add(`"odd name`, "plain", `ends in 5"`, place)
		f.Add(`"`, `"`, `"`, place)
		f.Add(` "a`, `""`, `b" `, place)
		f.Add(`"a"b`, `5" disk`, `"c""d"`, place)
	}
	f.Fuzz(func(t *testing.T, first, second, third string, place uint8) {
		delimiter, column := []string{"\t", ","}[place%2], int(place/2%3)
		if strings.ContainsAny(first+second+third, "\r\n#"+delimiter) {
			t.Skip("the description is not one field")
		}
		var text string
		for i, description := range []string{"about", first, second, third} {
			row := []string{"g", "x"}
			if i > 0 {
				row = []string{fmt.Sprint("G", i), fmt.Sprint(i)}
			}
			text += strings.Join(slices.Insert(row, column, description), delimiter) + "\n"
		}
		rows, err := readAll(t, text, wantsG)
		if err != nil {
			return
		}
		for i := range rows {
			rows[i] = slices.Delete(rows[i], column, column+1)
		}
		if fmt.Sprint(rows) != "[[g x] [G1 1] [G2 2] [G3 3]]" {
			t.Errorf("%q is read as %q", text, rows)
		}
	})
}

// FuzzQuotedField reads back any text that encoding/csv has quoted. Only one with lines like rows may be refused.
func FuzzQuotedField(f *testing.F) {
	for _, seed := range []string{"a\nb", `"`, "2 mg,\nthen 3", "\n\n", "a,1\nb,c"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, field string) {
		field = strings.TrimSpace(strings.ToValidUTF8(strings.ReplaceAll(field, "\r", ""), ""))
		want := [][]string{{"g", "about", "x"}, {"a", field, "1"}, {"b", "", "2"}}
		var text strings.Builder
		if err := csv.NewWriter(&text).WriteAll(want); err != nil {
			t.Fatal(err)
		}
		got, err := readAll(t, text.String(), wantsG)
		lines := strings.Split(field, "\n")
		inDoubt := len(lines) > 1 && strings.Contains(lines[0], ",") && strings.Contains(lines[len(lines)-1], ",")
		if err != nil && !inDoubt || err == nil && !slices.EqualFunc(got, want, slices.Equal) {
			t.Errorf("%q gives %q and %v", &text, got, err)
		}
	})
}

// blankLines never ends. It notes how large the heap has grown, once a million lines have been read.
type blankLines struct {
	lines int
	heap  uint64
}

func (b *blankLines) Read(buffer []byte) (int, error) {
	if b.lines += len(buffer); b.lines > 1e6 && b.heap == 0 {
		b.heap = liveHeap()
	}
	return copy(buffer, strings.Repeat("\n", len(buffer))), nil
}

func liveHeap() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

func TestEndlessBlankLinesAreRefusedInConstantMemory(t *testing.T) {
	for _, start := range []string{"", "g,x\n", "g,x\na,1\n"} {
		blank, before := &blankLines{}, liveHeap()
		r, err := NewReader(t.Context(), "t.csv", io.MultiReader(strings.NewReader(start), blank), wantsG)
		if err == nil {
			err = r.Each(func([]string) error { return nil })
		}
		if err == nil || !strings.Contains(err.Error(), "2,000,000 lines on end are blank") {
			t.Errorf("after %q: %v", start, err)
		}
		if blank.heap > before+1<<20 {
			t.Errorf("after %q, a million blank lines took %d bytes", start, blank.heap-before)
		}
	}
}
