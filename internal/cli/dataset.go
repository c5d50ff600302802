package cli

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/interrupt"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/estimates"
)

func datasetCommand(c *console) *cobra.Command {
	var flags scenarioFlags
	var replicates string
	var cell int
	cmd := &cobra.Command{
		Use:   "dataset SCENARIO",
		Short: "Print a scenario's datasets as CSV",
		Long: `Print datasets as cell,replicate,class,h,s, with gaps as NA, and then any spare
helpers as h2, h3, …. By default it prints all of them. They are the datasets of
sampler: rows.`,
		Example: "  imputesim dataset mine.yaml --cell 2 --replicate 1\n" +
			"  imputesim dataset mine.yaml --replicates 2000 > datasets.csv",
		RunE: func(cmd *cobra.Command, args []string) error {
			s, err := flags.load(c, args[0])
			if err != nil {
				return err
			}
			datasets := estimates.Datasets{Cells: s.Cells, Seed: s.Seed, First: 1, Last: s.Replicates}
			if cmd.Flags().Changed("cell") {
				if cell < 1 || cell > len(s.Cells) {
					return input.Errorf("--cell %d: the scenario's cells are 1 to %d", cell, len(s.Cells))
				}
				datasets.Cells = s.Cells[cell-1 : cell]
			}
			if cmd.Flags().Changed("replicate") {
				if datasets.First, datasets.Last, err = parseReplicates(replicates, s.Replicates); err != nil {
					return err
				}
			}
			byMoments := func(cell scenario.Cell) bool { return cell.Sampler == engine.Moments }
			if slices.ContainsFunc(datasets.Cells, byMoments) {
				c.warn("run would draw moments here, not these rows; " +
					"they follow the same law, and sampler: rows makes it use them")
			}
			return interrupt.Abandon(cmd.Context(), func() error { return datasets.Write(cmd.Context(), c.stdout) })
		},
	}
	flags.add(cmd)
	cmd.Flags().StringVar(&replicates, "replicate", "", "print only replicate K, or `K-L`, counted from 1")
	cmd.Flags().IntVar(&cell, "cell", 0, "print only cell `C`, counted from 1")
	return cmd
}

func parseReplicates(text string, most int64) (first, last int64, err error) {
	from, to, isRange := strings.Cut(text, "-")
	if !isRange {
		to = from
	}
	first, badFirst := strconv.ParseInt(from, 10, 64)
	last, badLast := strconv.ParseInt(to, 10, 64)
	if badFirst != nil || badLast != nil || first < 1 || last < first || last > most {
		return 0, 0, input.Errorf("--replicate %s: write K or K-L, from 1 to the scenario's %d replicates",
			input.Quote(text), most)
	}
	return first, last, nil
}
