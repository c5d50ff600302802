package store

import (
	"io"
	"slices"
)

// WriteAsIf writes the part as another release would, whose stream version and tallied measures are as given.
// from says which of today's measures each one is, or −1 for one that today's program doesn't know.
func (p *Part) WriteAsIf(w io.Writer, stream int, from ...int) error {
	file, err := p.stored()
	if err != nil {
		return err
	}
	today := file.Measures
	file.Streams = stream
	file.Measures = each(from, func(i int) string { return append([]string{"later"}, today...)[i+1] })
	for _, node := range slices.Concat(file.Trees...) {
		for i, statistic := range node.Tally.Statistics {
			var means []storedMean
			for level := range slices.Chunk(statistic.Means, len(today)) {
				means = append(means, each(from, func(i int) storedMean { return level[max(i, 0)] })...)
			}
			node.Tally.Statistics[i].Means = means
		}
	}
	return file.write(w)
}
