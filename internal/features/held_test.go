package features_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/features"
	"example.com/imputesim/internal/host/tablefile"
)

func TestColumnsPutClassOneFirst(t *testing.T) {
	// The rows span several batches, and the last is not full.
	text, want := "g,x,note,y\n", [2][2]string{}
	for row := range 150 {
		class := min(row%3, 1) ^ 1
		text += fmt.Sprintf("%c,%d,text,%d\n", "ab"[class], row, -row)
		want[0][class], want[1][class] = fmt.Sprint(want[0][class], " ", row), fmt.Sprint(want[1][class], " ", -row)
	}
	got := rows(t, text, noHelper).Columns()
	if got.Size1 != 100 || fmt.Sprint(got.Names) != "[x y]" {
		t.Fatalf("got %d rows in class 1, and the names %q", got.Size1, got.Names)
	}
	for i, values := range got.Columns {
		testkit.Says(t, fmt.Sprint(values), "["+want[i][0][1:]+want[i][1]+"]")
	}
}

func TestATableTooLargeToHoldIsRefused(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads 20 million values")
	}
	const width = 5000
	twoRows := "a" + strings.Repeat(",1", width) + "\nb" + strings.Repeat(",2", width) + "\n"
	parts := []io.Reader{strings.NewReader("g" + strings.Repeat(",x", width) + "\n")}
	for range features.MostHeld/width/2 + 1 {
		parts = append(parts, strings.NewReader(twoRows))
	}
	file := &tablefile.File{Name: "t.csv", Content: io.MultiReader(parts...)}
	_, err := hold(features.Source{Table: file}, noHelper)
	testkit.Refused(t, err, "20 million values")
}
