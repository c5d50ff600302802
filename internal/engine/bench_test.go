package engine_test

import (
	"fmt"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/numeric/fit"
)

// BenchmarkReplicate is for profiling; make bench gives the ratios that count.
func BenchmarkReplicate(b *testing.B) {
	statistics := builtIn("naive", "eq16", "eq27")
	run := func(name string, cells ...*engine.Cell) {
		b.Run(name, func(b *testing.B) {
			s := scoring(int64(b.N), cells, statistics...)
			s.Tests = s.Tests[:1]
			_, err := s.Job(engine.Options{}).Tally(b.Context(), engine.Pool{Workers: 1})
			testkit.Must(b, err)
		})
	}
	run("moments", newCell(engine.Moments, 100, "by-class", false))
	for _, n := range []int{100, 1000} {
		run(fmt.Sprint("rows-", n), newCell(engine.Rows, n, "by-class", false))
	}
	var twelve []*engine.Cell
	for _, name := range fit.MethodNames {
		twelve = append(twelve, newCell(engine.Rows, 1000, name, false), newCell(engine.Rows, 1000, name, true))
	}
	run("twelve-1000", twelve...)
	run("pmm-100", newCell(engine.Rows, 100, "pmm", false))
	for _, extra := range []string{"two_phase", "rubin"} {
		statistics = append(statistics[:3], method.Standard.Statistic(extra).New(method.Settings{Imputations: 20}))
		run(extra, newCell(engine.Moments, 100, "by-class", false))
	}
}
