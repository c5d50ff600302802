package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/features"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/version"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/pipeline"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/screen"
	"example.com/imputesim/internal/screen/moments"
)

type screener struct {
	onTable
	alpha, report string
	impute, test  string
	permutations  int
}

func screenCommand(c *console) *cobra.Command {
	s := &screener{onTable: onTable{console: c}}
	cmd := &cobra.Command{
		Use:   "screen TABLE --target COL",
		Short: "Test each numeric feature of a real table against a two-class target",
		Long: `Test each numeric column of a table (CSV, TSV, gzip or .xlsx; - for standard
input) against a target with two labels. With --helper, features with gaps get
the two_phase test; otherwise they get Welch's. Each t is then checked against
shuffles of the rows, and features are selected by q_permutation.

--impute and --test run a pipeline of your choice instead, and features are then
selected by its q. To learn which suits your table, run compare first.`,
		Example: `  imputesim screen data.csv --target outcome --helper age,sex --out ranking.csv
  imputesim screen proteins.csv --samples samples.csv --target condition \
      --zero-is-gap --log2 --test moderated --report report.html
  imputesim screen data.csv --target outcome --helper age --fit crp > crp.yaml`,
		Args: oneArgument("a table: a file, or - for standard input"),
	}
	s.attach(cmd, s.screen)
	flags := cmd.Flags()
	flags.StringArrayVar(&s.Helpers, "helper", nil, "`COLS` that predict the features: numbers, or up to 20 levels")
	flags.StringVar(&s.impute, "impute", "", "fill the gaps with the imputer of this `NAME` (default: none)")
	flags.StringVar(&s.test, "test", "", "use the test of this `NAME`, such as moderated (with --impute: naive)")
	flags.StringVar(&s.Only, "fit", "", "print a scenario like this `FEATURE`, and nothing else")
	flags.StringVar(&s.work.out, "out", "", "write the whole ranking to this CSV `FILE`")
	flags.StringVar(&s.report, "report", "", "write a page that stands alone to this HTML `FILE`")
	flags.StringVar(&s.alpha, "alpha", "1", "`α` of eq. 27: a number, total or auto")
	flags.IntVar(&s.permutations, "permutations", 0,
		"at most `N` shuffles a feature; 0 for none (default: enough for q)")
	cmd.MarkFlagsMutuallyExclusive("fit", "out")
	cmd.MarkFlagsMutuallyExclusive("fit", "report")
	return cmd
}

// eq27 gives that statistic for a table, and its α as a scenario spells it. It turns total into a number.
func (s *screener) eq27(alpha *scenario.Value, t *moments.Table) (estimator.Statistic, string) {
	switch {
	case alpha.Word == scenario.AlphaAuto:
		if t.HelperWidth() > 1 {
			s.warn("--alpha auto is derived for one helper column; with more, p_eq27 can be liberal")
		}
		return estimator.Eq27Auto(), alpha.Word
	case alpha.Word == scenario.AlphaTotal:
		alpha.Number = float64(t.Sizes[0] + t.Sizes[1])
	case alpha.Number > 0 && alpha.Number <= 0.2:
		s.warn("--alpha is the α of eq. 27; the significance level is --level")
	}
	return estimator.Eq27(alpha.Number), fmt.Sprint(alpha.Number)
}

func (s *screener) checkFlags() error {
	switch {
	case s.permutations < 0:
		return input.Errorf("--permutations takes 0 or more")
	case s.hasPipeline() && (s.Helpers != nil || s.Only != ""):
		return input.Errorf("--impute and --test go with neither --helper nor --fit: " +
			"a pipeline finds any helpers that it needs among the features")
	case s.Only != "" && strings.Join(s.Helpers, "") == "":
		return input.Errorf("--fit needs --helper, since a scenario describes a feature with its helper")
	case s.report != "" && filepath.Clean(s.report) == filepath.Clean(s.work.out) && !strings.HasSuffix(s.report, "/"):
		return input.Errorf("--out and --report can't be the same file")
	}
	return nil
}

func (s *screener) screen(ctx context.Context) error {
	if !s.cmd.Flags().Changed("permutations") {
		s.permutations = pipeline.Enough
	}
	if err := s.checkFlags(); err != nil {
		return err
	}
	alpha, err := scenario.AlphaKey.Parse(s.alpha)
	if err != nil {
		return input.Errorf("--alpha: %v", err)
	}
	level, err := s.parseLevel()
	if err != nil {
		return err
	}
	chosen, err := s.pipeline(level)
	if err != nil {
		return err
	}
	out, err := s.openFile(s.work.out, "ranking.csv")
	if err != nil {
		return err
	}
	defer out.close()
	report, err := s.openFile(s.report, "report.html")
	if err != nil {
		return err
	}
	defer report.close()

	read := func(sink features.Sink) (*features.Table, error) {
		return s.read(ctx, s.console, s.path, s.cmd.InOrStdin(), sink)
	}
	scanned, err := moments.Read(read, moments.Options{
		Hold: s.permutations > 0 && s.Only == "", HoldAll: chosen != nil, Suggest: !s.quiet && chosen == nil,
	})
	if err != nil {
		return err
	}
	eq27, alphaText := s.eq27(&alpha, scanned)
	if s.Only != "" {
		text, warnings, err := screen.Fit(scanned, alphaText, level)
		s.warn(warnings...)
		s.emit(text)
		return err
	}
	var ranking *screen.Ranking
	if chosen != nil {
		chosen.Settings.Alpha, chosen.Settings.AutoAlpha = alpha.Number, alpha.Word == scenario.AlphaAuto
		ranking, err = s.rankBy(ctx, scanned, chosen, level)
	} else {
		ranking, err = s.rankAndShuffle(ctx, scanned, eq27, level)
	}
	if err != nil {
		return err
	}
	scanned.Held.ReleaseAll() // The report of a wide table needs the room.
	return s.write(ctx, ranking, out, report)
}

func (s *screener) hasPipeline() bool { return s.impute != "" || s.test != "" }

// pipeline finds the methods that --impute and --test name. It is nil with neither.
func (s *screener) pipeline(level float64) (*screen.Pipeline, error) {
	if !s.hasPipeline() {
		return nil, nil
	}
	methods := s.methods.ForTables()
	imputer, test := cmp.Or(s.impute, pipeline.None.Name), cmp.Or(s.test, pipeline.Naive.Name)
	unknown := cmp.Or(
		checkName("--impute", imputer, methods.ImputerNames()), checkName("--test", test, methods.StatisticNames()))
	p := &screen.Pipeline{Imputer: methods.Imputer(imputer), Test: methods.Statistic(test)}
	switch {
	case unknown != nil:
		return nil, unknown
	case !p.Test.Follows(p.Imputer):
		return nil, input.Errorf("the test %s needs an imputer that takes one feature at a time, "+
			"such as --impute pooled", p.Test.Name)
	case s.permutations == 0 && p.Test.Takes(method.Permutations):
		return nil, input.Errorf("the test %s needs shuffles, so --permutations can't be 0", p.Test.Name)
	}
	p.Settings = method.Defaults.AtLevel(level)
	p.Settings.LargestLevel = 1 // The ranking shows every p, so no shuffle is skipped.
	if s.permutations != pipeline.Enough {
		p.Settings.Permutations = s.permutations
	}
	return p, nil
}

func (s *screener) rankBy(
	ctx context.Context, t *moments.Table, p *screen.Pipeline, level float64,
) (*screen.Ranking, error) {
	defer s.startProgress("testing", 0).stop()
	return screen.RankBy(ctx, t, p, level, s.seed)
}

func (s *screener) rankAndShuffle(
	ctx context.Context, t *moments.Table, eq27 estimator.Statistic, level float64,
) (*screen.Ranking, error) {
	bar := s.startProgress("testing", 1)
	defer bar.stop()
	ranking, pool := screen.Rank(t, eq27, level), engine.Pool{Workers: s.work.workers, Progress: bar.add}
	if err := ranking.Shuffle(ctx, pool, s.permutations, s.seed); err != nil {
		return nil, err
	}
	return ranking, ranking.TryModerated(ctx)
}

func (s *screener) write(ctx context.Context, ranking *screen.Ranking, out, report outputFile) error {
	if err := out.stage(ctx, ranking.WriteCSV); err != nil {
		return err
	}
	writePage := func(w io.Writer) error { return ranking.Page(s.lineAgain(), version.String()).WriteHTML(w) }
	if err := report.stage(ctx, writePage); err != nil {
		return err
	}
	if err := commitFiles(out, report); err != nil {
		return err
	}
	switch {
	case !s.quiet:
		s.emit(ranking.Terminal())
	case ranking.Remarks() != "": // The table that says so was not printed.
		s.say(ranking.Remarks())
	}
	s.warn(ranking.Warnings()...)
	return nil
}
