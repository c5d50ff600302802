package cli

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/interrupt"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/source/draw"
	"example.com/imputesim/internal/study/bridge"
	"example.com/imputesim/internal/study/estimates"
)

type datasetFlags struct {
	scenarioFlags
	replicates string
	cell       int
	truth      bool
}

func datasetCommand(c *console) *cobra.Command {
	f := datasetFlags{scenarioFlags: scenarioFlags{elsewhere: true}}
	cmd := &cobra.Command{
		Use:   "dataset SCENARIO",
		Short: "Print a scenario's datasets, or one of its tables, as CSV",
		Long: `Print datasets as cell,replicate,class,h,s, with gaps as NA, and then any spare
helpers as h2, h3, …. By default it prints all of them. They are the datasets of
sampler: rows.

For a scenario of tables, print one table as class,f1,f2,…: by default the first
of cell 1. With --truth, print instead each feature's effect in that table, which
is class 2's mean less class 1's, in SDs.`,
		Example: `  imputesim dataset mine.yaml --cell 2 --replicate 1
  imputesim dataset mine.yaml --replicates 2000 > datasets.csv
  imputesim dataset tables.yaml --replicate 3 --truth`,
		RunE: func(cmd *cobra.Command, args []string) error {
			s, err := f.load(c, args[0])
			if err != nil {
				return err
			}
			chosen, err := f.choose(cmd, s)
			if err != nil {
				return err
			}
			return interrupt.Abandon(cmd.Context(), func() error {
				if s.OfTables() {
					return f.printTable(c, chosen)
				}
				return f.printDatasets(cmd.Context(), c, chosen)
			})
		},
	}
	f.add(cmd)
	cmd.Flags().StringVar(&f.replicates, "replicate", "", "print only replicate K, or `K-L`, counted from 1")
	cmd.Flags().IntVar(&f.cell, "cell", 0, "print only cell `C`, counted from 1")
	cmd.Flags().BoolVar(&f.truth, "truth", false, "print a table's true effects, as feature,effect")
	return cmd
}

func (f *datasetFlags) choose(cmd *cobra.Command, s *scenario.Scenario) (chosen estimates.Datasets, err error) {
	chosen = estimates.Datasets{Cells: s.Cells, Seed: s.Seed, First: 1, Last: s.Replicates}
	if cmd.Flags().Changed("cell") {
		if f.cell < 1 || f.cell > len(s.Cells) {
			return chosen, input.Errorf("--cell %d: the scenario's cells are 1 to %d", f.cell, len(s.Cells))
		}
		chosen.Cells = s.Cells[f.cell-1 : f.cell]
	}
	if cmd.Flags().Changed("replicate") {
		chosen.First, chosen.Last, err = parseReplicates(f.replicates, s.Replicates)
	}
	return chosen, err
}

func (f *datasetFlags) printDatasets(ctx context.Context, c *console, chosen estimates.Datasets) error {
	if f.truth {
		return input.Errorf("--truth is for a scenario of tables; here the true difference is mu_1 − mu_2")
	}
	if slices.ContainsFunc(chosen.Cells, func(cell scenario.Cell) bool { return cell.Sampler == engine.Moments }) {
		c.warn("run would draw moments here, not these rows; they follow the same law, " +
			"and sampler: rows makes it use them")
	}
	return chosen.Write(ctx, c.stdout)
}

func (f *datasetFlags) printTable(c *console, chosen estimates.Datasets) error {
	if f.replicates != "" && chosen.Last > chosen.First {
		return input.Errorf("--replicate %s: one table is printed at a time; give one number",
			input.Quote(f.replicates))
	}
	source := draw.NewTableSource(&chosen.Cells[0].Table, chosen.Seed)
	features, effects := new(draw.TableSampler).Draw(source, chosen.First-1)
	if !f.truth {
		return bridge.Table{Classes: bridge.Numbered, Features: features}.Write(c.stdout)
	}
	text := []byte("feature,effect\n")
	for i, name := range features.Names {
		text = append(table.AppendFull(append(text, name+","...), effects[i]), '\n')
	}
	_, err := c.stdout.Write(text)
	return err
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
