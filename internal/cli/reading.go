package cli

import (
	"cmp"
	"context"
	"io"
	"os"
	"runtime/debug"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/htmlindex"

	"example.com/imputesim/internal/features"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/interrupt"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/host/tablefile"
	"example.com/imputesim/internal/scenario"
)

// readFlags are what screen, compare and audit share: how to read a user's table, and a level and a seed.
type readFlags struct {
	features.Options
	samples, sheet               string
	delimiter, decimal, encoding string
	skip                         int
	level, minObserved           string
	seed                         uint64
}

func (f *readFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.Target, "target", "", "the `COL` that holds the two classes")
	flags.StringVar(&f.level, "level", "0.05", "significance `LEVEL`")
	flags.Uint64Var(&f.seed, "seed", 1, "`SEED` of the shuffles")
	flags.StringVar(&f.samples, "samples", "", "features are in rows, and this `SHEET` has a row for each sample")
	flags.StringVar(&f.sheet, "sheet", "", "the workbook's sheet `NAME` (default: the first with the target)")
	flags.StringVar(&f.SampleColumn, "sample-column", "",
		"the `COL` of --samples that names them (default: the one that matches the most)")
	flags.StringVar(&f.SamplePrefix, "sample-prefix", "",
		"the `TEXT` before or after the samples' names, where several sets of columns match")
	flags.StringVar(&f.Names, "names", "", "with features in rows, the `COL` that names them (default: the first)")
	flags.StringArrayVar(&f.Keep, "keep", nil, "with features in rows, `COLS` to carry into the results")
	flags.StringArrayVar(&f.Drop, "drop", nil, "leave out the rows where `COL=VALUE`; it may be repeated")
	flags.StringVar(&f.minObserved, "min-observed", "0", "leave out features unless a class has this `SHARE` of values")
	flags.BoolVar(&f.Log2, "log2", false, "take log₂ of the features")
	flags.BoolVar(&f.ZeroIsGap, "zero-is-gap", false, "0 means a gap, in the features alone")
	flags.BoolVar(&f.ExactLabels, "exact-labels", false, "labels differ by letter case, and NA or null is a label")
	flags.StringArrayVar(&f.Ignore, "ignore", nil, "leave out these `COLS`, parted by commas")
	flags.StringSliceVar(&f.Classes, "classes", nil, "keep only the labels `A,B`; A is class 1")
	flags.StringArrayVar(&f.Gaps, "na", nil, "more `TOKENS` that mean a gap, parted by commas")
	flags.StringVar(&f.delimiter, "delimiter", "", "the `CHAR` between fields, or tab (default: as the header shows)")
	flags.StringVar(&f.decimal, "decimal", "", "the decimal `MARK`: . or , (default: as the numbers show)")
	flags.StringVar(&f.encoding, "encoding", "", "the text's `ENCODING`, such as windows-1252 (default UTF-8)")
	flags.IntVar(&f.skip, "skip", 0, "`LINES` to pass over before looking for the header")
	cobra.CheckErr(cmd.MarkFlagRequired("target"))
}

func (f *readFlags) parseLevel() (float64, error) {
	if strings.Contains(f.level, ",") { // A scenario's message would advise a list.
		return 0, input.Errorf("--level takes one number, with a decimal point, such as 0.05")
	}
	value, err := scenario.LevelKey.Parse(f.level)
	if err != nil {
		return 0, input.Errorf("--level: %v", err)
	}
	return value.Number, nil
}

// parse completes f.Options from the flags that were kept as text, and gives those that say how the file is written.
func (f *readFlags) parse(path string) (dialect table.Dialect, err error) {
	dialect = table.Dialect{Skip: f.skip}
	switch mark, size := utf8.DecodeRuneInString(f.delimiter); {
	case f.delimiter == "tab" || f.delimiter == `\t`:
		dialect.Delimiter = '\t'
	case size != len(f.delimiter) || strings.ContainsAny(f.delimiter, "\"\r\n\ufffd"):
		return dialect, input.Errorf("--delimiter takes one character that is not a quote, or the word tab")
	case size > 0:
		dialect.Delimiter = mark
	}
	if f.encoding != "" {
		dialect.Encoding, err = htmlindex.Get(strings.Replace(strings.ToLower(f.encoding), "latin-", "latin", 1))
		if err != nil {
			const usual = "utf-8, utf-16le, windows-1252, macintosh or shift_jis"
			return dialect, input.Errorf("--encoding %s is unknown; try %s", input.Quote(f.encoding), usual)
		}
	}
	f.MinObserved, err = input.Number(f.minObserved)
	if err != nil || f.MinObserved < 0 || f.MinObserved > 1 {
		return dialect, input.Errorf("--min-observed takes a share from 0 to 1, such as 0.7 or 70%%")
	}
	marks := map[string]features.Decimal{"": features.Usual, ".": features.Point, ",": features.Comma}
	var known bool
	f.Decimal, known = marks[f.decimal]
	switch {
	case !known:
		return dialect, input.Errorf("--decimal takes . or ,")
	case f.skip < 0:
		return dialect, input.Errorf("--skip takes 0 or more lines")
	case path == "-" && f.samples == "-":
		return dialect, input.Errorf("the table and --samples can't both be standard input")
	}
	return dialect, nil
}

// memoryTarget makes the collector work harder as the heap nears it. Left alone, it would let the garbage of reading
// grow as large as the values that are held.
const memoryTarget = 330 << 20

// hold reads the table at path into memory.
func (f *readFlags) hold(ctx context.Context, c *console, path string, stdin io.Reader) (*features.Held, error) {
	holder := &features.Holder{Whole: true}
	t, err := f.read(ctx, c, path, stdin, holder)
	return &features.Held{Table: t, Holder: holder}, err
}

// read passes over the table at path once, under a progress bar, and gives its values to the sink.
// It returns at once if ctx ends, though its input is idle.
func (f *readFlags) read(
	ctx context.Context, c *console, path string, stdin io.Reader, sink features.Sink,
) (*features.Table, error) {
	dialect, err := f.parse(path)
	if err != nil {
		return nil, err
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(memoryTarget)
	}
	size := 0.0
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		size = float64(info.Size())
	}
	bar := c.startProgress("reading", size)
	defer bar.stop()

	source := features.Source{Table: &tablefile.File{Name: path, Sheet: f.sheet, Dialect: dialect}}
	files := []*tablefile.File{source.Table}
	if f.samples != "" { // The other flags of the dialect are the table's alone.
		source.Sheet = &tablefile.File{Name: f.samples, Dialect: table.Dialect{Encoding: dialect.Encoding}}
		files = append(files, source.Sheet)
	}
	var t *features.Table
	err = interrupt.Abandon(ctx, func() (err error) {
		for _, file := range files {
			if file.Name == "-" {
				file.Name, file.Content = "standard input", watched{stdin, bar, ctx.Err}
				continue
			}
			opened, err := input.Open(file.Name) // A named pipe waits here for its writer.
			if err != nil {
				return err
			}
			defer opened.Close()
			file.Content = watched{opened, bar, ctx.Err}
		}
		t, err = features.Read(source, f.Options, sink)
		return err
	})
	if err != nil {
		return nil, err
	}
	return t, nil
}

// watched is a reader that moves a bar, and fails once its command is cancelled.
type watched struct {
	io.Reader
	bar       *progress
	cancelled func() error
}

func (w watched) Read(buffer []byte) (int, error) {
	n, err := w.Reader.Read(buffer)
	w.bar.add(float64(n))
	return n, cmp.Or(w.cancelled(), err)
}
