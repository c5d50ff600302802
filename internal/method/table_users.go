package method

import (
	"fmt"
	"slices"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/pipeline"
)

// AddTableImputer adds a user's imputer of whole tables. Add the one-feature methods first.
// Nothing is known of how it fills a gap, so it is taken to learn from the other features.
func (r *Registry) AddTableImputer(imputer estimator.TableImputer) error {
	if imputer.Fill == nil {
		return fmt.Errorf("table imputer %q needs a Fill", imputer.Name)
	}
	// No released program has a table imputer, so none needs to hide the one that stands for no imputer.
	taken := append(r.bothKinds().ImputerNames(), pipeline.None.Name)
	if err := checkName("table imputer", imputer.Name, taken); err != nil {
		return err
	}
	r.tableImputers = append(r.tableImputers, &Imputer{Name: imputer.Name, Origin: Users, Table: &TableImputer{
		New:     func(s Settings) pipeline.Imputer { return pipeline.UsersImputer(imputer, s.Parameters) },
		Seconds: eachValue(25), Check: anySize, LearnsFromOthers: true,
	}})
	r.sketches = append(r.sketches, Sketch{imputer.Name, tableImputer})
	return nil
}

// AddTableTest adds a user's test of whole tables. Add the one-feature methods first.
func (r *Registry) AddTableTest(test estimator.TableTest) error {
	if test.Run == nil {
		return fmt.Errorf("table test %q needs a Run", test.Name)
	}
	if err := checkName("table test", test.Name, r.bothKinds().StatisticNames()); err != nil {
		return err
	}
	entry, role := usersEntry(test.Name), completedTableTest
	entry.Table = &TableTest{
		New:     func(s Settings) pipeline.Test { return pipeline.UsersTest(test, s.Parameters) },
		Seconds: eachValue(25), IgnoresImputer: test.IgnoresImputer,
	}
	if test.IgnoresImputer {
		role = observedTableTest
	}
	r.tableTests, r.sketches = append(r.tableTests, &entry), append(r.sketches, Sketch{test.Name, role})
	return nil
}

// bothKinds lists the one-feature methods and then the user's table methods, no two of which may share a name.
func (r *Registry) bothKinds() *Registry {
	return &Registry{
		Imputers: slices.Concat(r.Imputers, r.tableImputers), Statistics: slices.Concat(r.Statistics, r.tableTests),
	}
}
