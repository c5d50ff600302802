package pipeline

import (
	"slices"
	"testing"
)

func TestAdjustAgreesWithR(t *testing.T) {
	// q is R's p.adjust(p, "BH"). The p-values have a tie, a gap, both ends of the range, and a step down.
	p := []float64{0.01, 0.04, gap, 0.03, 0.005, 0.04, 0.9, 1, 0, 0.2, 0.021}
	want := []float64{
		0.033333333333333333, 0.057142857142857148, gap, 0.057142857142857148, 0.025000000000000001,
		0.057142857142857148, 1, 1, 0, 0.25, 0.052500000000000005,
	}
	q := make([]float64, len(p))
	order := new(Adjuster).Adjust(q, p)
	wantNear(t, "q", q, want, 1e-15)
	if want := []int32{8, 4, 0, 10, 3, 1, 5, 9, 6, 7}; !slices.Equal(order, want) {
		t.Errorf("order %v, want %v", order, want)
	}
}

func TestAQAtTheLevelIsSelected(t *testing.T) {
	r := Result{P: []float64{0.5, 0.025, gap}, Q: make([]float64, 3)}
	r.Order = new(Adjuster).Adjust(r.Q, r.P)
	if got := r.Selected(0.05); !slices.Equal(got, []int32{1}) {
		t.Errorf("selected %v with q %v", got, r.Q)
	}
	if got := r.Selected(0.0499); len(got) > 0 {
		t.Errorf("selected %v under its q", got)
	}
}
