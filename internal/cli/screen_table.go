package cli

import (
	"context"
	"io"
	"os"
	"runtime/debug"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/htmlindex"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/interrupt"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/host/tablefile"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/screen/scan"
)

// tableFlags are what screen and audit share: how to read a user's table, and the level and seed to judge it by.
type tableFlags struct {
	scan.Options
	samples, sheet               string
	delimiter, decimal, encoding string
	skip                         int
	level                        string
	seed                         uint64
}

func (f *tableFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.Target, "target", "", "the `COL` that holds the two classes")
	flags.StringVar(&f.level, "level", "0.05", "significance `LEVEL`")
	flags.Uint64Var(&f.seed, "seed", 1, "`SEED` of the shuffles")
	flags.StringVar(&f.samples, "samples", "", "features are in rows, and this `SHEET` has a row for each sample")
	flags.StringVar(&f.sheet, "sheet", "", "the workbook's sheet `NAME` (default: the first with the target)")
	flags.BoolVar(&f.Log2, "log2", false, "take log₂ of the features")
	flags.BoolVar(&f.ZeroIsGap, "zero-is-gap", false, "0 means a gap, in the features alone")
	flags.BoolVar(&f.ExactLabels, "exact-labels", false, "labels differ by letter case, and NA or null is a label")
	flags.StringArrayVar(&f.Ignore, "ignore", nil, "leave out these `COLS`, parted by commas")
	flags.StringSliceVar(&f.Classes, "classes", nil, "keep only the labels `A,B`; A is class 1")
	flags.StringArrayVar(&f.Gaps, "na", nil, "more `TOKENS` that mean a gap, parted by commas")
	flags.StringVar(&f.delimiter, "delimiter", "", "the `CHAR` between fields, or tab (default: as the header shows)")
	flags.StringVar(&f.decimal, "decimal", "", "the decimal `MARK`: . or , (default: as the numbers show)")
	flags.StringVar(&f.encoding, "encoding", "", "the text's `ENCODING`, such as windows-1252 (default UTF-8)")
	flags.IntVar(&f.skip, "skip", 0, "pass over so many `LINES` before looking for the header")
	cobra.CheckErr(cmd.MarkFlagRequired("target"))
}

func (f *tableFlags) parseLevel() (float64, error) {
	value, err := scenario.LevelKey.Parse(f.level)
	if err != nil {
		return 0, input.Errorf("--level: %v", err)
	}
	return value.Number, nil
}

// dialect checks the flags that say how the file is written.
func (f *tableFlags) dialect(path string) (dialect table.Dialect, err error) {
	dialect = table.Dialect{Skip: f.skip, Repeats: true, HasFlags: true}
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
	var known bool
	f.Decimal, known = map[string]scan.Decimal{"": scan.Usual, ".": scan.Point, ",": scan.Comma}[f.decimal]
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

// read scans the table, and gives up at once if ctx ends, though its input is idle.
func (f *tableFlags) read(ctx context.Context, c *console, path string, stdin io.Reader) (*scan.Table, error) {
	dialect, err := f.dialect(path)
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

	var scanned *scan.Table
	err = interrupt.Abandon(ctx, func() (err error) {
		files := tableFiles{stdin: stdin, bar: bar}
		defer files.close()
		openTable := files.opener(ctx, path, dialect, f.sheet)
		if f.samples == "" {
			scanned, err = scan.Rows(openTable, f.Options)
			return err
		}
		dialect.Delimiter, dialect.Skip = 0, 0 // Those are the table's.
		scanned, err = scan.Columns(openTable, files.opener(ctx, f.samples, dialect, ""), f.Options)
		return err
	})
	if err != nil {
		return nil, err
	}
	return scanned, nil
}

// tableFiles opens tables, moves a bar as they are read, and closes them.
type tableFiles struct {
	stdin  io.Reader
	bar    *progress
	opened []*os.File
}

func (t *tableFiles) opener(ctx context.Context, path string, dialect table.Dialect, sheet string) scan.Opener {
	return func(wanted []string) (*table.Reader, error) {
		name, source := "standard input", t.stdin
		if path != "-" {
			file, err := input.Open(path)
			if err != nil {
				return nil, err
			}
			name, source, t.opened = path, file, append(t.opened, file)
		}
		return (&tablefile.File{Name: name, Content: io.TeeReader(source, t), Sheet: sheet, Dialect: dialect}).Open(wanted)
	}
}

// Write counts bytes as read.
func (t *tableFiles) Write(data []byte) (int, error) {
	t.bar.add(float64(len(data)))
	return len(data), nil
}

func (t *tableFiles) close() {
	for _, file := range t.opened {
		file.Close()
	}
}
