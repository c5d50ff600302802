package cli

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/source/draw"
	"example.com/imputesim/internal/study/bridge"
	"example.com/imputesim/internal/study/estimates"
)

type datasetPrinter struct {
	*app
	replicates string
	cell       int // Or 0 for all.
	truth      bool
}

func datasetCommand(a *app) *cobra.Command {
	d := &datasetPrinter{app: a}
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
		RunE: does(d.print),
	}
	d.addScenario(cmd)
	cmd.Flags().StringVar(&d.replicates, "replicate", "", "print only replicate K, or `K-L`, counted from 1")
	addParsed(cmd, &d.cell, "cell", "", "print only cell `C`, counted from 1", whole(1, unlimited))
	cmd.Flags().BoolVar(&d.truth, "truth", false, "print a table's true effects, as feature,effect")
	return cmd
}

func (d *datasetPrinter) print() error {
	s, err := d.load(scenario.Loader{Elsewhere: true})
	if err != nil {
		return err
	}
	chosen := estimates.Datasets{Cells: s.Cells, Seed: s.Seed, First: 1, Last: s.Replicates}
	if d.cell > len(s.Cells) {
		return input.Errorf("--cell %d: the scenario's cells are 1 to %d", d.cell, len(s.Cells))
	}
	if d.cell > 0 {
		chosen.Cells = s.Cells[d.cell-1 : d.cell]
	}
	if d.cmd.Flags().Changed("replicate") {
		if chosen.First, chosen.Last, err = parseReplicates(d.replicates, s.Replicates); err != nil {
			return err
		}
	}
	if s.OfTables() {
		return d.printTable(chosen)
	}
	return d.printDatasets(chosen)
}

func (d *datasetPrinter) printDatasets(chosen estimates.Datasets) error {
	if d.truth {
		return input.Errorf("--truth is for a scenario of tables; here the true difference is mu_1 − mu_2")
	}
	if slices.ContainsFunc(chosen.Cells, func(cell scenario.Cell) bool { return cell.Sampler == engine.Moments }) {
		d.warn("run would draw moments here, not these rows; they follow the same law, " +
			"and sampler: rows makes it use them")
	}
	return chosen.Write(d.ctx, d.stdout)
}

func (d *datasetPrinter) printTable(chosen estimates.Datasets) error {
	if d.replicates != "" && chosen.Last > chosen.First {
		return input.Errorf("--replicate %s: one table is printed at a time; give one number",
			input.Quote(d.replicates))
	}
	source := draw.NewTableSource(&chosen.Cells[0].Table, chosen.Seed)
	features, effects := new(draw.TableSampler).Draw(source, chosen.First-1)
	if !d.truth {
		return bridge.Table{Classes: bridge.Numbered, Features: features}.Write(d.stdout)
	}
	text := []byte("feature,effect\n")
	for i, name := range features.Names {
		text = append(table.AppendFull(append(text, name+","...), effects[i]), '\n')
	}
	_, err := d.stdout.Write(text)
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
