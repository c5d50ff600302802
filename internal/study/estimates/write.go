// Package estimates is the bridge to other languages: it writes datasets and estimates, and scores estimates that it reads.
package estimates

import (
	"io"
	"math"
	"slices"
	"strconv"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/scenario"
)

// Writer streams estimates.csv. No field is a user's text, so none needs quoting.
type Writer struct {
	out      io.Writer
	scenario *scenario.Scenario
	buffer   []byte
}

// NewWriter returns a writer for a scenario's blocks.
func NewWriter(out io.Writer, s *scenario.Scenario) *Writer {
	return &Writer{out, s, []byte("cell,replicate,statistic,alpha,difference,variance,df,p\n")}
}

// Write writes the results of a block.
func (w *Writer) Write(block engine.Block) error {
	cell, series := &w.scenario.Cells[block.Job], w.scenario.Series
	unit := cell.Population.SD(0)
	labels := make([]string, len(series))
	for i := range series {
		label := series[i].Statistic + "," + string(table.AppendFull(nil, series[i].AlphaIn(cell)))
		if !slices.Contains(labels, label) { // alpha: total may equal another α here, and a row must not come twice.
			labels[i] = label
		}
	}
	for i, result := range block.Results {
		label := labels[i%len(series)]
		if label == "" {
			continue
		}
		if !result.Defined() {
			result = estimator.Result{Difference: math.NaN(), Variance: math.NaN(), DF: math.NaN()}
		}
		w.buffer = append(appendKey(w.buffer, cell.Number, block.First+int64(i/len(series))), label...)
		for _, x := range [...]float64{result.Difference * unit, result.Variance * unit * unit, result.DF, result.P()} {
			w.buffer = table.AppendFull(append(w.buffer, ','), x)
		}
		w.buffer = append(w.buffer, '\n')
	}
	_, err := w.out.Write(w.buffer)
	w.buffer = w.buffer[:0]
	return err
}

// appendKey starts a line. The replicate counts from 0 here, and from 1 in the file.
func appendKey(line []byte, cell int, replicate int64) []byte {
	line = append(strconv.AppendInt(line, int64(cell), 10), ',')
	return append(strconv.AppendInt(line, replicate+1, 10), ',')
}
