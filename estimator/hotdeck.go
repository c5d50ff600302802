package estimator

import "context"

// HotDeck gives each gap an observed value, drawn at random with replacement, as mice's "sample" method does.
func HotDeck() Method { return Method{Name: "hot-deck", Fill: fillHotDeck} }

func fillHotDeck(_ context.Context, table Table, rand Rand) bool {
	if rand == nil {
		return false
	}
	donors := table.observedValues()
	defer columns.giveBack(donors)
	table.fillGaps(func(int) float64 { return (*donors)[below(len(*donors), rand)] })
	return true
}
