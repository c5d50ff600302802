package estimates

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"math"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/scenario"
)

// Datasets picks datasets of a scenario.
type Datasets struct {
	Cells       []scenario.Cell
	Seed        uint64
	First, Last int64 // Replicates, counted from 1.
}

// Write streams the datasets as the rows sampler draws them.
func (d Datasets) Write(ctx context.Context, w io.Writer) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	out := bufio.NewWriterSize(w, 1<<16)
	write := func(line []byte) {
		if _, err := out.Write(line); err != nil {
			stop(err)
		}
	}
	helpers := d.mostHelpers()
	write(header(helpers))
	for _, cell := range d.Cells {
		err := cell.EachRow(ctx, d.Seed, d.First-1, d.Last-d.First+1, func(replicate int64, class int, row []float64) {
			line := append(appendKey(out.AvailableBuffer(), cell.Number, replicate), byte('0'+class))
			write(appendRow(line, row, helpers))
		})
		if err != nil || ctx.Err() != nil {
			return context.Cause(ctx)
		}
	}
	return out.Flush()
}

func (d Datasets) mostHelpers() (most int) {
	for i := range d.Cells {
		most = max(most, d.Cells[i].Helpers())
	}
	return most
}

func header(helpers int) []byte {
	line := []byte("cell,replicate,class,h,s")
	for spare := 2; spare <= helpers; spare++ {
		line = fmt.Appendf(line, ",h%d", spare)
	}
	return append(line, '\n')
}

// appendRow ends a line with H, S and the spare helpers, which are NA past those that the row has.
func appendRow(line []byte, row []float64, helpers int) []byte {
	last := len(row) - 1
	line = appendField(appendField(line, row[0]), row[last])
	for _, spare := range row[1:last] {
		line = appendField(line, spare)
	}
	for range helpers - last {
		line = appendField(line, math.NaN())
	}
	return append(line, '\n')
}

func appendField(line []byte, x float64) []byte { return table.AppendFull(append(line, ','), x) }
