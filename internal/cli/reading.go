package cli

import (
	"cmp"
	"errors"
	"io"
	"os"
	"runtime/debug"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"

	"example.com/imputesim/internal/features"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/host/tablefile"
	"example.com/imputesim/internal/scenario"
)

// readFlags are what screen, compare and audit share: how to read a user's table, and a level and a seed.
type readFlags struct {
	features.Options
	dialect        table.Dialect
	samples, sheet string
	level          float64
	seed           uint64
}

func (f *readFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.Target, "target", "", "the `COL` that holds the two classes")
	addParsed(cmd, &f.level, "level", "0.05", "significance `LEVEL`", parseLevel)
	addParsed(cmd, &f.seed, "seed", "1", "`SEED` of the shuffles", parseSeed)
	flags.StringVar(&f.samples, "samples", "", "features are in rows, and this `SHEET` has a row for each sample")
	flags.StringVar(&f.sheet, "sheet", "", "the workbook's sheet `NAME` (default: the first with the target)")
	flags.StringVar(&f.SampleColumn, "sample-column", "",
		"the `COL` of --samples that names them (default: the one that matches the most)")
	flags.StringVar(&f.SamplePrefix, "sample-prefix", "",
		"the `TEXT` before or after the samples' names, where several sets of columns match")
	flags.StringVar(&f.Names, "names", "", "with features in rows, the `COL` that names them (default: the first)")
	flags.StringArrayVar(&f.Keep, "keep", nil, "with features in rows, `COLS` to carry into the results")
	flags.StringArrayVar(&f.Drop, "drop", nil, "leave out the rows where `COL=VALUE`; it may be repeated")
	addParsed(cmd, &f.MinObserved, "min-observed", "",
		"leave out features unless a class has this `SHARE` of values (default 0)", parseShare)
	flags.BoolVar(&f.Log2, "log2", false, "take log₂ of the features")
	flags.BoolVar(&f.ZeroIsGap, "zero-is-gap", false, "0 means a gap, in the features alone")
	flags.BoolVar(&f.ExactLabels, "exact-labels", false, "labels differ by letter case, and NA or null is a label")
	flags.StringArrayVar(&f.Ignore, "ignore", nil, "leave out these `COLS`, parted by commas")
	flags.StringSliceVar(&f.Classes, "classes", nil, "keep only the labels `A,B`; A is class 1")
	flags.StringArrayVar(&f.Gaps, "na", nil, "more `TOKENS` that mean a gap, parted by commas")
	addParsed(cmd, &f.dialect.Delimiter, "delimiter", "",
		"the `CHAR` between fields, or tab (default: as the header shows)", parseDelimiter)
	addParsed(cmd, &f.Decimal, "decimal", "", "the decimal `MARK`: . or , (default: as the numbers show)", parseDecimal)
	addParsed(cmd, &f.dialect.Encoding, "encoding", "",
		"the text's `ENCODING`, such as windows-1252 (default UTF-8)", parseEncoding)
	addParsed(cmd, &f.dialect.Skip, "skip", "",
		"`LINES` to pass over before looking for the header", whole(0, unlimited))
	cobra.CheckErr(cmd.MarkFlagRequired("target"))
}

func parseLevel(text string) (float64, error) {
	if strings.Contains(text, ",") { // A scenario's message would advise a list.
		return 0, errors.New("it must be one number, with a decimal point, such as 0.05")
	}
	value, err := scenario.LevelKey.Parse(text)
	return value.Number, err
}

func parseSeed(text string) (uint64, error) {
	if exact, err := strconv.ParseUint(text, 10, 64); err == nil { // It may be past int64.
		return exact, nil
	}
	seed, err := whole[int64](0, unlimited)(text)
	return uint64(seed), err
}

func parseShare(text string) (float64, error) {
	share, err := input.Number(text)
	if err != nil || share < 0 || share > 1 {
		return 0, errors.New("it must be a share from 0 to 1, such as 0.7 or 70%")
	}
	return share, nil
}

func parseDelimiter(text string) (rune, error) {
	switch mark, size := utf8.DecodeRuneInString(text); {
	case text == "":
		return 0, nil
	case text == "tab" || text == `\t`:
		return '\t', nil
	case size == len(text) && !strings.ContainsAny(text, "\"\r\n\ufffd"):
		return mark, nil
	}
	return 0, errors.New("it must be one character that is not a quote, or the word tab")
}

func parseDecimal(text string) (features.Decimal, error) {
	mark, known := map[string]features.Decimal{"": features.Usual, ".": features.Point, ",": features.Comma}[text]
	if !known {
		return mark, errors.New("it must be . or ,")
	}
	return mark, nil
}

func parseEncoding(name string) (encoding.Encoding, error) {
	named, err := htmlindex.Get(strings.Replace(strings.ToLower(name), "latin-", "latin", 1))
	if err != nil && name != "" {
		return nil, errors.New("it is unknown; try utf-8, utf-16le, windows-1252, macintosh or shift_jis")
	}
	return named, nil
}

// memoryTarget makes the collector work harder as the heap nears it. Left alone, it would let the garbage of reading
// grow as large as the values that are held.
const memoryTarget = 330 << 20

// read passes over the table once, under a progress bar, and gives its values to the sink.
func (t *onTable) read(sink features.Sink) (*features.Table, error) {
	if t.operand == "-" && t.samples == "-" {
		return nil, input.Errorf("the table and --samples can't both be standard input")
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(memoryTarget)
	}
	size := 0.0
	if info, err := os.Stat(t.operand); err == nil && info.Mode().IsRegular() {
		size = float64(info.Size())
	}
	bar := t.startProgress("reading", size)

	source := features.Source{Table: &tablefile.File{Name: t.operand, Sheet: t.sheet, Dialect: t.dialect}}
	files := []*tablefile.File{source.Table}
	if t.samples != "" { // The other flags of the dialect are the table's alone.
		source.Sheet = &tablefile.File{Name: t.samples, Dialect: table.Dialect{Encoding: t.dialect.Encoding}}
		files = append(files, source.Sheet)
	}
	for _, file := range files {
		if file.Name == "-" {
			file.Name, file.Content = "standard input", watched{t.cmd.InOrStdin(), bar, t.ctx.Err}
			continue
		}
		opened, err := input.Open(file.Name) // A named pipe waits here for its writer.
		if err != nil {
			return nil, err
		}
		defer opened.Close()
		file.Content = watched{opened, bar, t.ctx.Err}
	}
	return features.Read(source, t.Options, sink)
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
