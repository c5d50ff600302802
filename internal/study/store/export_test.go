package store

import (
	"io"
	"slices"

	"example.com/imputesim/internal/measure"
)

// WriteAsIf writes the part as another release would, whose stream version and tallied measures are as given.
// from says which of today's measures each one is, or −1 for one that today's program doesn't know.
func (p *Part) WriteAsIf(w io.Writer, stream int, from ...int) error {
	file, err := p.stored()
	if err != nil {
		return err
	}
	today := file.Measures
	file.Streams, file.Measures = stream, nil
	for _, i := range from {
		file.Measures = append(file.Measures, append([]string{"later"}, today...)[i+1])
	}
	for _, node := range slices.Concat(file.Trees...) {
		for i := range node.Tally.Statistics {
			statistic := &node.Tally.Statistics[i]
			defer func(own []measure.Mean) { statistic.Means = own }(statistic.Means)
			var means []measure.Mean
			for level := range slices.Chunk(statistic.Means, len(today)) {
				for _, i := range from {
					means = append(means, level[max(i, 0)])
				}
			}
			statistic.Means = means
		}
	}
	return file.write(w)
}
