package scan

import (
	"io"
	"strings"
	"testing"

	"example.com/imputesim/internal/host/table"
)

func TestPastTheLimitATableIsStreamed(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads 20 million values")
	}
	const features = 5000
	rows := "a" + strings.Repeat(",1", features) + "\nb" + strings.Repeat(",2", features) + "\n"
	parts := []io.Reader{strings.NewReader("g" + strings.Repeat(",x", features) + "\n")}
	for range mostHeld/features/2 + 1 {
		parts = append(parts, strings.NewReader(rows))
	}
	scanned, err := Rows(func([]string) (*table.Reader, error) {
		return table.NewReader(t.Context(), "t.csv", io.MultiReader(parts...), table.Dialect{Repeats: true})
	}, Options{Target: "g", Hold: HoldSmall})
	if err != nil {
		t.Fatal(err)
	}
	if last := scanned.Features[features-1]; last.IsHeld() || last.Observed() != mostHeld/features+2 {
		t.Errorf("got %+v", last)
	}
}
