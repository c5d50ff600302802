package input

import (
	"math"
	"testing"
)

func TestNumbersAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]float64{
		"010": 10, "1e6": 1e6, "1_000": 1000, "30 %": 0.3, "−3": -3, "１２": 12, "\u00a05\u00a0": 5,
		"10²": 100, "10⁶": 1e6, "10¹⁰": 1e10, "1.3·10⁶": 1.3e6, "1.3 × 10⁶": 1.3e6, "1.1x10^-3": 1.1e-3, "10⁻³": 1e-3,
		"5*10**4": 5e4, "-10²": -100, "2¹⁰": 1024, "3·2^2": 12, "10⁹⁹⁹": math.Inf(1),
	} {
		if got, err := Number(text); err != nil || got != want {
			t.Errorf("%q is %v, %v; want %v", text, got, err, want)
		}
	}
	for _, text := range []string{
		"", "²", "10₂", "1½", "½", "①", "1e²", "1e3²", "10²5", "1.5²", "0·05", "10⁻", "10^0.5", "0x10", "1,5", "1 000",
		"NaN",
	} {
		if got, err := Number(text); err == nil {
			t.Errorf("%q is read as %v", text, got)
		}
	}
}

func TestWholeNumbers(t *testing.T) {
	for text, want := range map[string]int64{
		"010": 10, "20.0": 20, "10⁴": 10_000, "-1e3": -1000, "9007199254740993": 1<<53 + 1,
	} {
		if got, err := Whole(text); err != nil || got != want {
			t.Errorf("%q is %v, %v; want %v", text, got, err, want)
		}
	}
	for _, text := range []string{"1.5", "1e19", "10⁻¹", "x", "100.000", "1,000", "1\u202f000"} {
		if got, err := Whole(text); err == nil {
			t.Errorf("%q is read as %v", text, got)
		}
	}
}

func TestNearestSuggestsOnlyASlip(t *testing.T) {
	names := []string{"df", "mean", "outcome", "gene_1", "gene_2"}
	const list = "the choices are df, mean, outcome, gene_1, gene_2"
	for text, want := range map[string]string{
		"DF":     DidYouMean("df"),
		"maen":   DidYouMean("mean"),
		"outcom": DidYouMean("outcome"),
		"out":    DidYouMean("outcome"),
		"se":     list, "median": list, "income": list, "gene_3": list,
	} {
		if got := Nearest(text, names); got != want {
			t.Errorf("%q: %s", text, got)
		}
	}
}
