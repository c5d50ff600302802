package engine

import (
	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/source/draw"
	"example.com/imputesim/internal/source/population"
)

// Model is the [TableSource] that draws tables from a population.
type Model struct{ Table population.Table }

// Identity implements [TableSource].
func (m Model) Identity() string { return m.Table.Identity() }

// Values implements [TableSource].
func (m Model) Values() int { return m.Table.Rows() * m.Table.Features }

// NewSampler implements [TableSource].
func (m Model) NewSampler(seed uint64) func(replicate int64) (*estimator.FeatureTable, []measure.Truth) {
	source, sampler := draw.NewTableSource(&m.Table, seed), new(draw.TableSampler)
	truth := make([]measure.Truth, m.Table.Features)
	return func(replicate int64) (*estimator.FeatureTable, []measure.Truth) {
		table, effects := sampler.Draw(source, replicate)
		for feature, effect := range effects {
			truth[feature] = measure.Null
			if effect != 0 {
				truth[feature] = measure.Real
			}
		}
		return table, truth
	}
}
