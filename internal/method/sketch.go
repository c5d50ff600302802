package method

import (
	"context"
	"slices"

	"example.com/imputesim/estimator"
)

// Sketch is what the record of a run says of a user's Go method. It is enough for a program that lacks the method
// to know which rows the run has, and so to plot and table it.
type Sketch struct {
	Name string `json:"name"`
	Role Role   `json:"role"`
}

// Role is what a user's method does, and what it reads.
type Role string

// The roles.
const (
	RowImputer         Role = "imputer"
	LinearImputer      Role = "linear imputer"
	MomentsTest        Role = "test of moments"
	completedRowsTest  Role = "test of completed rows"
	observedRowsTest   Role = "test of observed rows"
	tableImputer       Role = "table imputer"
	completedTableTest Role = "test of completed tables"
	observedTableTest  Role = "test of observed tables"
)

// testRoles gives a test's role by what it needs.
var testRoles = [...]Role{
	estimator.CompletedRows: completedRowsTest, estimator.ObservedRows: observedRowsTest, estimator.Moments: MomentsTest,
}

// Sketches lists the methods that a user has added.
func (r *Registry) Sketches() []Sketch { return r.sketches }

// WithStandIns returns a copy of the registry with an entry for each sketched method that it lacks, and the names
// of those entries. A stand-in can be described, but not run.
func (r *Registry) WithStandIns(sketches []Sketch) (wider *Registry, names []string) {
	wider = &Registry{
		Imputers: slices.Clip(r.Imputers), Statistics: slices.Clip(r.Statistics), sketches: slices.Clip(r.sketches),
		tableImputers: slices.Clip(r.tableImputers), tableTests: slices.Clip(r.tableTests),
	}
	for _, sketch := range sketches {
		_ = wider.addStandIn(sketch) // It refuses a name that the registry has, or that no method could have.
	}
	before, after := r.bothKinds(), wider.bothKinds()
	had := slices.Concat(before.ImputerNames(), before.StatisticNames())
	names = slices.Concat(after.ImputerNames(), after.StatisticNames())
	return wider, slices.DeleteFunc(names, func(name string) bool { return slices.Contains(had, name) })
}

func (r *Registry) addStandIn(s Sketch) error {
	switch s.Role {
	case RowImputer:
		fill := func(context.Context, estimator.Table, estimator.Rand) bool { return false }
		return r.AddImputer(estimator.Method{Name: s.Name, Fill: fill, UsesHelpers: true})
	case LinearImputer:
		fit := func(*estimator.Sample, *estimator.Model) bool { return false }
		return r.AddImputer(estimator.Method{Name: s.Name, Fit: fit})
	case tableImputer:
		fill := func(context.Context, *estimator.FeatureTable, estimator.Rand) {}
		return r.AddTableImputer(estimator.TableImputer{Name: s.Name, Fill: fill})
	case completedTableTest, observedTableTest:
		run := func(context.Context, *estimator.FeatureTable, estimator.Rand, []estimator.Outcome) {}
		return r.AddTableTest(estimator.TableTest{Name: s.Name, IgnoresImputer: s.Role == observedTableTest, Run: run})
	default:
		run := func(context.Context, *estimator.Dataset, estimator.Rand) estimator.Outcome {
			return estimator.Outcome{}
		}
		needs := estimator.Needs(slices.Index(testRoles[:], s.Role)) // An unknown role is refused.
		return r.AddTest(estimator.Test{Name: s.Name, Needs: needs, Run: run})
	}
}
