// Package estimates exchanges one feature's datasets and estimates with other programs.
//
// [Datasets] prints a scenario's datasets, and a [Writer] its own estimates. Estimates come back in the same form:
// from files, which [Score] takes on trust, or from a program that [Command] starts on each batch of datasets.
// Both are tallied by the scorer that the built-in statistics use.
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
	"example.com/imputesim/internal/study/bridge"
)

// Writer streams estimates.csv.
type Writer struct {
	out      io.Writer
	scenario *scenario.Scenario
	buffer   []byte
}

// NewWriter returns a writer for a scenario's blocks. With a nil out, it writes nothing.
func NewWriter(out io.Writer, s *scenario.Scenario) *Writer {
	return &Writer{out, s, []byte("cell,replicate,statistic,alpha,difference,variance,df,p,own_p\n")}
}

// Write writes the results of a block: the scenario's own, and then any command's.
func (w *Writer) Write(block engine.Scored) error {
	if w.out == nil {
		return nil
	}
	cell, series := &w.scenario.Cells[block.Cell], w.scenario.Series
	var labels []string
	var columns [][]estimator.Outcome
	add := func(statistic string, alpha float64, outcomes []estimator.Outcome) {
		label := bridge.Line(table.Text(statistic), string(table.AppendFull(nil, alpha)))
		if !slices.Contains(labels, label) { // A rule may equal another α here, and a row must not come twice.
			labels, columns = append(labels, label), append(columns, outcomes)
		}
	}
	for i := range series {
		add(series[i].Statistic, series[i].AlphaIn(cell), block.Outcomes[i])
	}
	for i, theirs := range block.Tally.Outside {
		add(theirs.Name, theirs.Alpha, block.Outcomes[len(series)+i])
	}
	for replicate := range block.Count {
		for i, label := range labels {
			w.buffer = append(appendKey(w.buffer, cell.Number, block.First+replicate), label...)
			for _, x := range fields(columns[i][replicate], cell.Unit()) {
				w.buffer = appendField(w.buffer, x)
			}
			w.buffer = append(w.buffer, '\n')
		}
	}
	_, err := w.out.Write(w.buffer)
	w.buffer = w.buffer[:0]
	return err
}

// fields are an outcome's difference, variance, df, p and own_p, in the user's units.
func fields(outcome estimator.Outcome, unit float64) [5]float64 {
	none := math.NaN()
	if !outcome.Defined() {
		return [...]float64{none, none, none, none, none}
	}
	result, p, ownP := outcome.Result(), outcome.P(), none
	if outcome.HasOwnP() {
		ownP = p
	}
	return [...]float64{result.Difference * unit, result.Variance * unit * unit, result.DF, p, ownP}
}

// appendKey starts a line. The replicate counts from 0 here, and from 1 in the file.
func appendKey(line []byte, cell int, replicate int64) []byte {
	line = append(strconv.AppendInt(line, int64(cell), 10), ',')
	return append(strconv.AppendInt(line, replicate+1, 10), ',')
}
