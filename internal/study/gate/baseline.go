package gate

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/summary"
)

// baseline is an earlier summary.csv, matched to a run's rows.
type baseline struct {
	rows []earlierRow
	gone []string // Rows that the run lacks.
}

type earlierRow struct {
	rowIndex
	replicates, undefined, rejections int64
	ratio                             measure.Estimate
	unreliable                        bool
}

// identityKeys say which population and imputer a cell has. The sampler is left out, since either gives the
// same law, and so are the keys of both classes, which only repeat those of each.
var identityKeys = slices.DeleteFunc(slices.Clone(scenario.CellKeys), func(key *scenario.Key) bool {
	return key.Name == "sampler" || scenario.Lookup(key.Name+"_1") != nil
})

type baselineReader struct {
	*table.Reader
	run     *summary.Summary
	columns map[string]int
	numbers [][]float64      // The run's values of each identity key, sorted.
	cells   map[string][]int // The run's cells, by identity.
	baseline
}

func readBaseline(ctx context.Context, path string, run *summary.Summary) (*baseline, error) {
	file, err := input.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	r := &baselineReader{run: run, columns: map[string]int{}}
	if r.Reader, err = table.NewReader(ctx, path, file, table.Dialect{}); err != nil {
		return nil, err
	}
	needed := strings.Fields("statistic alpha level replicates undefined rejection_rate rejection_mcse variance_ratio variance_ratio_mcse")
	for _, name := range append(needed, scenario.Names(identityKeys)...) {
		if r.columns[name], err = r.Require(name); err != nil {
			return nil, err
		}
	}
	for _, name := range []string{"cell", "sampler", "note"} {
		r.columns[name] = r.Find(name)
	}
	r.indexCells()
	if err := r.Each(r.add); err != nil {
		return nil, err
	}
	if len(r.rows) == 0 {
		return nil, input.At(path, 0, "no row has the parameters, statistic and level of a row of this run, so nothing can be compared; is it this scenario's summary.csv?")
	}
	return &r.baseline, nil
}

func appendIdentity(identity []byte, v scenario.Value) []byte {
	return append(append(identity, v.String()...), ' ')
}

func (r *baselineReader) indexCells() {
	r.numbers, r.cells = make([][]float64, len(identityKeys)), map[string][]int{}
	for cell := range r.run.Cells {
		var identity []byte
		for i, key := range identityKeys {
			value := r.run.CellValue(&r.run.Cells[cell], key)
			if identity = appendIdentity(identity, value); !math.IsNaN(value.Number) {
				r.numbers[i] = append(r.numbers[i], value.Number)
			}
		}
		r.cells[string(identity)] = append(r.cells[string(identity)], cell)
	}
	for i := range r.numbers {
		slices.Sort(r.numbers[i])
		r.numbers[i] = slices.Clone(slices.Compact(r.numbers[i]))
	}
}

func (r *baselineReader) text(record []string, name string) string {
	if r.columns[name] < 0 {
		return ""
	}
	return strings.TrimSpace(record[r.columns[name]])
}

// cell finds the run's cell with a record's parameters, or −1.
func (r *baselineReader) cell(record []string) (int, error) {
	var identity []byte
	for i, key := range identityKeys {
		text := r.text(record, key.Name)
		value := scenario.Value{Word: strings.ToLower(text)} // R writes TRUE, and pandas True.
		if key.Resolved(&r.run.Cells[0]).Word == "" || table.IsGap(text) {
			x, err := r.Number(record, r.columns[key.Name])
			if err != nil {
				return 0, err
			}
			value = scenario.Value{Number: nearest(r.numbers[i], x)}
		}
		identity = appendIdentity(identity, value)
	}
	candidates := r.cells[string(identity)]
	if len(candidates) == 0 {
		return -1, nil
	}
	// Cells can share their parameters, as when the sampler is swept.
	likeness := func(cell int) (score int) {
		if r.text(record, "sampler") == string(r.run.Cells[cell].Sampler) {
			score += 2
		}
		if r.text(record, "cell") == strconv.Itoa(cell+1) {
			score++
		}
		return score
	}
	return slices.MaxFunc(candidates, func(a, b int) int { return likeness(a) - likeness(b) }), nil
}

func (r *baselineReader) add(record []string) error {
	cell, fault := r.cell(record)
	number := func(name string) float64 {
		x, err := r.Number(record, r.columns[name])
		fault = cmp.Or(fault, err)
		return x
	}
	alpha, level, rate, rateMCSE := number("alpha"), number("level"), number("rejection_rate"), number("rejection_mcse")
	row := earlierRow{
		ratio:      measure.Estimate{Value: number("variance_ratio"), MCSE: number("variance_ratio_mcse")},
		unreliable: strings.Contains(r.text(record, "note"), summary.UnreliableNote),
	}
	var badReplicates, badUndefined error
	row.replicates, badReplicates = r.Whole(record, r.columns["replicates"])
	row.undefined, badUndefined = r.Whole(record, r.columns["undefined"])
	if err := cmp.Or(fault, badReplicates, badUndefined); err != nil {
		return err
	}
	if defined := float64(row.replicates - row.undefined); defined >= 2 {
		// The SE follows from the rate and the count, so it shows up a file whose digits were lost.
		if implied := math.Sqrt(rate * (1 - rate) / defined); !(math.Abs(rateMCSE-implied) <= 0.01*implied && row.ratio.MCSE > 0 && row.ratio.Value > 0) {
			return r.Fault("the rate, ratio, MCSEs and counts don't fit together; they were rounded, emptied or edited. Use summary.csv as it was written, or save it with all its digits")
		}
		row.rejections = int64(math.Round(rate * defined))
	}

	statistic := r.text(record, "statistic")
	row.rowIndex = rowIndex{cell, -1, slices.IndexFunc(r.run.Levels, func(l float64) bool { return near(level, l) })}
	if cell >= 0 {
		row.series = slices.IndexFunc(r.run.Series, func(s scenario.Series) bool {
			return (statistic == s.Statistic || statistic == table.Text(s.Statistic)) && near(alpha, s.AlphaIn(&r.run.Cells[cell]))
		})
	}
	if row.series >= 0 && row.level >= 0 {
		r.rows = append(r.rows, row)
		return nil
	}
	r.gone = append(r.gone, fmt.Sprintf("%s:%d: the baseline's row for cell %s, %s, level %v is gone from this run", r.File, r.Line, r.text(record, "cell"), statistic, level))
	return nil
}
