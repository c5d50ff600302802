package estimator

// HotDeck gives each gap an observed value, drawn at random with replacement, as mice's "sample" method does.
func HotDeck() Method { return fromValues("hot-deck", fillHotDeck) }

func fillHotDeck(s *gapped, rand Rand) bool {
	if rand == nil {
		return false
	}
	s.fill(func(int) float64 { return s.values[below(len(s.values), rand)] })
	return true
}
