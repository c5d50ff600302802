package cli

import (
	"context"
	"io"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/htmlindex"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/interrupt"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/screen"
)

type screener struct {
	*console
	screen.Options
	alpha, level, out            string
	delimiter, decimal, encoding string
	skip                         int
}

func screenCommand(c *console) *cobra.Command {
	s := &screener{console: c}
	cmd := &cobra.Command{
		Use:   "screen TABLE --target COL",
		Short: "Test each numeric feature of a real table against a two-class target",
		Long: `Test each numeric column of a CSV or TSV file (- for standard input) against a
target with two labels. With a complete --helper column, features with gaps get
the two_phase test, which holds its level; otherwise they get Welch's.`,
		Example: `  imputesim screen data.csv --target outcome --helper age --out ranking.csv
  imputesim screen data.csv --target outcome --helper age --fit crp > crp.yaml
  imputesim screen export.csv --target group --delimiter ';' --decimal ','`,
		Args: oneArgument("a table: a CSV or TSV file, or - for standard input"),
		RunE: func(cmd *cobra.Command, args []string) error {
			return s.screen(cmd.Context(), args[0], cmd.InOrStdin())
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&s.Target, "target", "", "the `COL` that holds the two classes")
	flags.StringVar(&s.Helper, "helper", "", "a complete numeric `COL` that predicts the features")
	flags.StringVar(&s.Fit, "fit", "", "print a scenario like this `FEATURE`, and nothing else")
	flags.StringVar(&s.out, "out", "", "write the whole ranking to this CSV `FILE`")
	flags.StringVar(&s.alpha, "alpha", "1", "`α` of eq. 27: a number, or total")
	flags.StringVar(&s.level, "level", "0.05", "significance `LEVEL`")
	flags.StringSliceVar(&s.Ignore, "ignore", nil, "leave out these `COLS`, parted by commas")
	flags.StringSliceVar(&s.Classes, "classes", nil, "keep only the labels `A,B`; A is class 1")
	flags.StringSliceVar(&s.Gaps, "na", nil, "more `TOKENS` that mean a gap, parted by commas")
	flags.StringVar(&s.delimiter, "delimiter", "", "the `CHAR` between fields, or tab (default: tab in .tsv, else comma)")
	flags.StringVar(&s.decimal, "decimal", ".", "the decimal `MARK`: . or ,")
	flags.StringVar(&s.encoding, "encoding", "", "the text's `ENCODING`, such as windows-1252 (default UTF-8)")
	flags.IntVar(&s.skip, "skip", 0, "pass over so many `LINES` above the header")
	cobra.CheckErr(cmd.MarkFlagRequired("target"))
	cmd.MarkFlagsMutuallyExclusive("fit", "out")
	return cmd
}

func (s *screener) dialect(path string) (dialect table.Dialect, err error) {
	dialect = table.Dialect{Skip: s.skip, HasFlags: true}
	switch mark, size := utf8.DecodeRuneInString(s.delimiter); {
	case s.delimiter == "tab" || s.delimiter == `\t` || s.delimiter == "" && strings.EqualFold(filepath.Ext(path), ".tsv"):
		dialect.Delimiter = '\t'
	case size != len(s.delimiter) || strings.ContainsAny(s.delimiter, "\"\r\n\ufffd"):
		return dialect, input.Errorf("--delimiter takes one character that is not a quote, or the word tab")
	case size > 0:
		dialect.Delimiter = mark
	}
	if s.encoding != "" {
		if dialect.Encoding, err = htmlindex.Get(strings.Replace(strings.ToLower(s.encoding), "latin-", "latin", 1)); err != nil {
			return dialect, input.Errorf("--encoding %s is unknown; try utf-8, utf-16le, windows-1252, macintosh or shift_jis", input.Quote(s.encoding))
		}
	}
	switch s.DecimalComma = s.decimal == ","; {
	case !s.DecimalComma && s.decimal != ".":
		return dialect, input.Errorf("--decimal takes . or ,")
	case s.skip < 0:
		return dialect, input.Errorf("--skip takes 0 or more lines")
	case s.Fit != "" && s.Helper == "":
		return dialect, input.Errorf("--fit needs --helper, since a scenario describes a feature with its helper")
	}
	return dialect, nil
}

func (s *screener) screen(ctx context.Context, path string, stdin io.Reader) error {
	alpha, err := scenario.AlphaKey.Parse(s.alpha)
	if err != nil {
		return input.Errorf("--alpha: %v", err)
	} else if alpha.Number > 0 && alpha.Number <= 0.2 {
		s.warn("--alpha is the α of eq. 27; the significance level is --level")
	}
	level, err := scenario.LevelKey.Parse(s.level)
	if err != nil {
		return input.Errorf("--level: %v", err)
	}
	dialect, err := s.dialect(path)
	if err != nil {
		return err
	}
	out, err := s.openFile(s.out, "ranking.csv")
	if err != nil {
		return err
	}
	defer out.close()

	var scanned *screen.Table
	if err := interrupt.Abandon(ctx, func() (err error) {
		scanned, err = s.scan(ctx, path, stdin, dialect)
		return err
	}); err != nil {
		return err
	}
	if alpha.Word != "" {
		alpha.Number = float64(scanned.Sizes[0] + scanned.Sizes[1])
	}
	if s.Fit != "" {
		text, warnings, err := scanned.Fit(alpha.Number, level.Number)
		s.warn(warnings...)
		s.emit(text)
		return err
	}
	ranking := scanned.Rank(alpha.Number)
	if err := out.stage(ctx, func(w io.Writer) error { return scanned.WriteCSV(w, ranking) }); err != nil {
		return err
	}
	if err := commitFiles(out); err != nil {
		return err
	}
	s.show(scanned.Terminal(ranking, level.Number))
	if s.quiet && scanned.LeftOut() != "" { // The table that says so was not printed.
		s.say(strings.TrimSpace(scanned.LeftOut()))
	}
	s.warn(scanned.Warnings()...)
	return nil
}

func (s *screener) scan(ctx context.Context, path string, source io.Reader, dialect table.Dialect) (*screen.Table, error) {
	name := "standard input"
	if path != "-" {
		file, err := input.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		name, source = path, file
	}
	reader, err := table.NewReader(ctx, name, source, dialect)
	if err != nil {
		return nil, err
	}
	return screen.Scan(reader, s.Options)
}
