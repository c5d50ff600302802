package method

import (
	"context"
	"fmt"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/pipeline"
)

// usersTables are the table methods that a program has added.
type usersTables struct {
	imputers []estimator.TableImputer
	tests    []estimator.TableTest
}

// AddTableImputer adds a user's imputer of whole tables. Add the one-feature methods first.
func (r *Registry) AddTableImputer(imputer estimator.TableImputer) error {
	if imputer.Fill == nil {
		return fmt.Errorf("table imputer %q needs a Fill", imputer.Name)
	}
	// No released program has a table imputer, so none needs to hide the one that stands for no imputer.
	err := checkName("table imputer", imputer.Name, append(r.imputersOfBothKinds(), pipeline.None.Name))
	if err == nil {
		r.usersTables.imputers = append(r.usersTables.imputers, imputer)
	}
	return err
}

// AddTableTest adds a user's test of whole tables. Add the one-feature methods first.
func (r *Registry) AddTableTest(test estimator.TableTest) error {
	if test.Run == nil {
		return fmt.Errorf("table test %q needs a Run", test.Name)
	}
	err := checkName("table test", test.Name, r.statisticsOfBothKinds())
	if err == nil {
		r.usersTables.tests = append(r.usersTables.tests, test)
	}
	return err
}

// imputersOfBothKinds names the one-feature imputers and the user's table imputers.
func (r *Registry) imputersOfBothKinds() []string {
	names := r.ImputerNames()
	for _, imputer := range r.usersTables.imputers {
		names = append(names, imputer.Name)
	}
	return names
}

// statisticsOfBothKinds names the one-feature statistics and the user's table tests.
func (r *Registry) statisticsOfBothKinds() []string {
	names := r.StatisticNames()
	for _, test := range r.usersTables.tests {
		names = append(names, test.Name)
	}
	return names
}

// usersTableImputer assumes the worst of what it can't know: that the imputer learns from other features.
func usersTableImputer(imputer estimator.TableImputer) *Imputer {
	return &Imputer{Name: imputer.Name, Origin: Users, Table: &TableImputer{
		New: func(s Settings) pipeline.Imputer {
			own := imputer
			own.Fill = func(ctx context.Context, table *estimator.FeatureTable, rand estimator.Rand) {
				imputer.Fill(s.Context(ctx), table, rand)
			}
			return pipeline.UsersImputer(own, s.Parameters)
		},
		Seconds: eachValue(25), Check: anySize, LearnsFromOthers: true,
	}}
}

func usersTableTest(test estimator.TableTest) *Statistic {
	entry := usersEntry(test.Name)
	entry.Name, entry.Table = test.Name, &TableTest{
		New: func(s Settings) pipeline.Test {
			own := test
			own.Run = func(ctx context.Context, t *estimator.FeatureTable, rand estimator.Rand, to []estimator.Outcome) {
				test.Run(s.Context(ctx), t, rand, to)
			}
			return pipeline.UsersTest(own, s.Parameters)
		},
		Seconds: eachValue(25), IgnoresImputer: test.IgnoresImputer,
	}
	return &entry
}
