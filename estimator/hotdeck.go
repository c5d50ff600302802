package estimator

import "context"

// HotDeck gives each gap an observed value, drawn at random with replacement, as mice's "sample" method does.
func HotDeck() Method { return Method{Name: "hot-deck", Fill: fillHotDeck} }

func fillHotDeck(_ context.Context, table Table, rand Rand) bool {
	if rand == nil {
		return false
	}
	s := findGaps(table.S)
	defer s.release()
	s.fill(func(int) float64 { return s.values[below(len(s.values), rand)] })
	return true
}
