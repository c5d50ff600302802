package cli

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"example.com/imputesim/estimator"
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
	alpha                scenario.Value
	impute, test, report string
	permutations         int
}

func screenCommand(a *app) *cobra.Command {
	s := &screener{onTable: onTable{app: a}, permutations: pipeline.Enough}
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
		RunE: does(s.screen),
	}
	s.addShared(cmd)
	flags := cmd.Flags()
	flags.StringArrayVar(&s.Helpers, "helper", nil, "`COLS` that predict the features: numbers, or up to 20 levels")
	flags.StringVar(&s.impute, "impute", "", "fill the gaps with the imputer of this `NAME` (default: none)")
	flags.StringVar(&s.test, "test", "", "use the test of this `NAME`, such as moderated (with --impute: naive)")
	flags.StringVar(&s.Only, "fit", "", "print a scenario like this `FEATURE`, and nothing else")
	flags.StringVar(&s.out, "out", "", "write the whole ranking to this CSV `FILE`")
	flags.StringVar(&s.report, "report", "", "write a page that stands alone to this HTML `FILE`")
	addParsed(cmd, &s.alpha, "alpha", "1", "`α` of eq. 27: a number, total or auto", scenario.AlphaKey.Parse)
	addParsed(cmd, &s.permutations, "permutations", "",
		"at most `N` shuffles a feature; 0 for none (default: enough for q)", whole(0, unlimited))
	cmd.MarkFlagsMutuallyExclusive("fit", "out")
	cmd.MarkFlagsMutuallyExclusive("fit", "report")
	return cmd
}

// eq27 gives that statistic for a table, and its α as a scenario spells it. It turns total into a number.
func (s *screener) eq27(t *moments.Table) (estimator.Statistic, string) {
	switch {
	case s.alpha.Word == scenario.AlphaAuto:
		if t.HelperWidth() > 1 {
			s.warn("--alpha auto is derived for one helper column; with more, p_eq27 can be liberal")
		}
		return estimator.Eq27Auto(), s.alpha.Word
	case s.alpha.Word == scenario.AlphaTotal:
		s.alpha.Number = float64(t.Sizes[0] + t.Sizes[1])
	case s.alpha.Number > 0 && s.alpha.Number <= 0.2:
		s.warn("--alpha is the α of eq. 27; the significance level is --level")
	}
	return estimator.Eq27(s.alpha.Number), fmt.Sprint(s.alpha.Number)
}

func (s *screener) checkFlags() error {
	switch {
	case s.hasPipeline() && (s.Helpers != nil || s.Only != ""):
		return input.Errorf("--impute and --test go with neither --helper nor --fit: " +
			"a pipeline finds any helpers that it needs among the features")
	case s.Only != "" && strings.Join(s.Helpers, "") == "":
		return input.Errorf("--fit needs --helper, since a scenario describes a feature with its helper")
	case s.report != "" && filepath.Clean(s.report) == filepath.Clean(s.out) && !strings.HasSuffix(s.report, "/"):
		return input.Errorf("--out and --report can't be the same file")
	}
	return nil
}

func (s *screener) screen() error {
	if err := s.checkFlags(); err != nil {
		return err
	}
	chosen, err := s.pipeline()
	if err != nil {
		return err
	}
	stageRanking, err := s.openFile(s.out, "ranking.csv")
	if err != nil {
		return err
	}
	stageReport, err := s.openFile(s.report, "report.html")
	if err != nil {
		return err
	}

	scanned, err := moments.Read(s.read, moments.Options{
		Hold: s.permutations > 0 && s.Only == "", HoldAll: chosen != nil, Suggest: !s.quiet && chosen == nil,
	})
	if err != nil {
		return err
	}
	eq27, alphaText := s.eq27(scanned)
	if s.Only != "" {
		text, warnings, err := screen.Fit(scanned, alphaText, s.level)
		s.warn(warnings...)
		s.emit(text)
		return err
	}
	ranking, err := s.rank(scanned, chosen, eq27)
	if err != nil {
		return err
	}
	scanned.Held.ReleaseAll() // The report of a wide table needs the room.
	return s.write(ranking, stageRanking, stageReport)
}

func (s *screener) hasPipeline() bool { return s.impute != "" || s.test != "" }

// pipeline finds the methods that --impute and --test name. It is nil with neither.
func (s *screener) pipeline() (*screen.Pipeline, error) {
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
	p.Settings = method.Defaults.AtLevel(s.level)
	p.Settings.LargestLevel = 1 // The ranking shows every p, so no shuffle is skipped.
	if s.permutations != pipeline.Enough {
		p.Settings.Permutations = s.permutations
	}
	return p, nil
}

// rank tests the features by the chosen pipeline or, with none, by screen's own test and shuffles.
func (s *screener) rank(t *moments.Table, chosen *screen.Pipeline, eq27 estimator.Statistic) (*screen.Ranking, error) {
	if chosen != nil {
		s.startProgress("testing", 0)
		chosen.Settings.Alpha, chosen.Settings.AutoAlpha = s.alpha.Number, s.alpha.Word == scenario.AlphaAuto
		return screen.RankBy(s.ctx, t, chosen, s.level, s.seed)
	}
	pool := s.pool("testing", 1)
	ranking := screen.Rank(t, eq27, s.level)
	if err := ranking.Shuffle(s.ctx, pool, s.permutations, s.seed); err != nil {
		return nil, err
	}
	return ranking, ranking.TryModerated(s.ctx)
}

// stager writes one file, which appears at [app.commit]. It doesn't call write if the file is not wanted.
type stager func(write func(io.Writer) error) error

// openFile proves a path writable before the work starts. In a folder, the file gets usualName.
// The path - is standard output, which then carries nothing else.
func (s *screener) openFile(path, usualName string) (stager, error) {
	switch path {
	case "":
		return func(func(io.Writer) error) error { return nil }, nil
	case "-", "/dev/stdout":
		s.quiet = true
		return func(write func(io.Writer) error) error { return write(s.stdout) }, nil
	}
	dir, name, err := s.guard().OpenFile(path, usualName)
	if err != nil {
		return nil, err
	}
	s.folders = append(s.folders, dir)
	return func(write func(io.Writer) error) error { return dir.Stage(s.ctx, name, write) }, nil
}

func (s *screener) write(ranking *screen.Ranking, stageRanking, stageReport stager) error {
	if err := stageRanking(ranking.WriteCSV); err != nil {
		return err
	}
	writePage := func(w io.Writer) error { return ranking.Page(s.lineAgain(), version.String()).WriteHTML(w) }
	if err := stageReport(writePage); err != nil {
		return err
	}
	if err := s.commit(); err != nil {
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
