package estimates

import (
	"bufio"
	"context"
	"io"

	"example.com/imputesim/internal/engine"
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
	write([]byte("cell,replicate,class,h,s\n"))
	for _, cell := range d.Cells {
		cell.Sampler = engine.Rows
		drawer := engine.NewSource(&cell.Cell, d.Seed).NewDrawer()
		for replicate := d.First - 1; replicate < d.Last; replicate++ {
			err := drawer.EachRow(ctx, replicate, func(class int, h, s float64) {
				line := append(appendKey(out.AvailableBuffer(), cell.Number, replicate), byte('0'+class), ',')
				write(append(table.AppendFull(append(table.AppendFull(line, h), ','), s), '\n'))
			})
			if err != nil || ctx.Err() != nil {
				return context.Cause(ctx)
			}
		}
	}
	return out.Flush()
}
