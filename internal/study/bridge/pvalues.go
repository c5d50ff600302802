package bridge

import (
	"math"
	"slices"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
)

// The columns that a whole pipeline prints.
const (
	featureColumn = "feature"
	pColumn       = "p"
)

// holdsPValues reports whether a reply's header is a pipeline's. A table may have features of those names too.
func (t Table) holdsPValues(reader *table.Reader) bool {
	wereSent := slices.Contains(t.Features.Names, featureColumn) && slices.Contains(t.Features.Names, pColumn)
	return reader.Has(featureColumn) && reader.Has(pColumn) && !wereSent
}

// readPValues gives each feature's outcome. One with NA, or with no line, is untested.
func (t Table) readPValues(reader *table.Reader) ([]estimator.Outcome, error) {
	names, values := reader.Find(featureColumn), reader.Find(pColumn)
	unseen, outcomes := placesOf(t.Features.Names), make([]estimator.Outcome, len(t.Features.Names))
	return outcomes, reader.Each(func(record []string) error {
		name := table.Name(record[names])
		feature := unseen.take(name)
		p, err := reader.Number(record, values)
		switch _, known := unseen[name]; {
		case !known:
			return reader.Fault("%s is not a feature of the table; print each name as it was given, which R's "+
				"read.csv does with check.names = FALSE", input.Quote(name))
		case feature < 0:
			return reader.Fault("the feature %s is given twice", input.Quote(name))
		case err != nil:
			return err
		case p < 0 || p > 1:
			return reader.Fault("the p of %s is %v, and a p-value is from 0 to 1", input.Quote(name), p)
		case !math.IsNaN(p):
			outcomes[feature] = estimator.OnlyP(p)
		}
		return nil
	})
}
