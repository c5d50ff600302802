package screen

// fisher is the two-sided p-value of Fisher's exact test that two classes have the same share of events: the chance,
// given the margins, of a table that is no more likely than this one. The events in class 1 follow the hypergeometric
// law. Its terms are found by their ratios, outward from the mode until they vanish, which needs no factorial.
func fisher(events1, size1, events2, size2 int) float64 {
	const (
		tie        = 1 + 1e-7 // As in R's fisher.test.
		negligible = 1e-300
	)
	events := events1 + events2
	// ratio is P(k + 1)/P(k), where k events are in class 1. It is 0 at the last k, and infinite before the first.
	ratio := func(k int) float64 {
		return float64(events-k) * float64(size1-k) / (float64(k+1) * float64(size2-events+k+1))
	}
	mode := (events + 1) * (size1 + 1) / (size1 + size2 + 2)
	// walk visits each table with its chance relative to the likeliest.
	walk := func(visit func(k int, weight float64)) {
		for k, weight := mode, 1.0; weight > negligible; k, weight = k+1, weight*ratio(k) {
			visit(k, weight)
		}
		for k, weight := mode-1, 1/ratio(mode-1); weight > negligible; k, weight = k-1, weight/ratio(k-1) {
			visit(k, weight)
		}
	}
	var own, total, tail float64
	walk(func(k int, weight float64) {
		if k == events1 {
			own = weight
		}
	})
	walk(func(_ int, weight float64) {
		total += weight
		if weight <= own*tie {
			tail += weight
		}
	})
	return tail / total
}
