package method

import (
	"context"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/method/fit"
)

// AddImputer adds a user's imputer. One that fills rows also gets the forms that see the class.
func (r *Registry) AddImputer(m estimator.Method) error {
	if (m.Fill == nil) == (m.Fit == nil) {
		return fmt.Errorf("imputer %q needs either Fill or Fit", m.Name)
	}
	before := r.ImputerNames()
	if m.Fill != nil {
		m.Fill = fillingACopy(m.Fill)
		r.addForms(Imputer{New: func(Settings) estimator.Method { return m }})
	} else {
		r.addImputer(Imputer{Reads: []Key{Noise}, New: func(s Settings) estimator.Method {
			m := m
			m.Noise = s.Noise
			return m
		}})
	}
	for _, added := range r.Imputers[len(before):] {
		if err := checkName("imputer", added.Name, before); err != nil {
			r.Imputers = r.Imputers[:len(before)]
			return err
		}
	}
	return nil
}

// AddStatistic adds a user's t statistic.
func (r *Registry) AddStatistic(s estimator.Statistic) error {
	if s.Test == nil {
		return fmt.Errorf("statistic %q needs a Test", s.Name)
	}
	err := checkName("statistic", s.Name, r.StatisticNames())
	if err == nil {
		r.addStatistic(func(Settings) estimator.Statistic { return s }, usersEntry(s.Name))
	}
	return err
}

// AddTest adds a user's test.
func (r *Registry) AddTest(t estimator.Test) error {
	if t.Run == nil || t.Needs > estimator.Moments {
		return fmt.Errorf("test %q needs a Run, and Needs of CompletedRows, ObservedRows or Moments", t.Name)
	}
	err := checkName("test", t.Name, r.StatisticNames())
	if err == nil {
		t.Run = testingACopy(t)
		r.addTest(func(Settings) estimator.Test { return t }, usersEntry(t.Name))
	}
	return err
}

func usersEntry(name string) Statistic {
	return Statistic{Label: name, Summary: "added by the program that ran this", Origin: Users}
}

// A name must be safe in a scenario, a CSV field and a command line.
var (
	validName  = regexp.MustCompile(`^\pL[\pL\pN_.-]*$`) // A count in the pattern would add milliseconds to every start.
	separators = strings.NewReplacer("-", "", "_", "", ".", "")
)

func checkName(kind, name string, taken []string) error {
	const longest = 60
	if !validName.MatchString(name) || utf8.RuneCountInString(name) > longest {
		return fmt.Errorf("%s %q: a name is a letter and then up to 59 letters, digits, _, - or .", kind, name)
	}
	// A scenario may spell a name in any case, and with any separators.
	alike := func(other string) bool { return strings.EqualFold(separators.Replace(name), separators.Replace(other)) }
	if i := slices.IndexFunc(taken, alike); i >= 0 {
		return fmt.Errorf("%s %q: the name %s is taken; choose another", kind, name, taken[i])
	}
	return nil
}

// Users' methods work on copies of the rows, so one that sorts a column in place changes no other's result.
var copies = sync.Pool{New: func() any { return new(estimator.Dataset) }}

func copyTable(to *estimator.Table, from estimator.Table) {
	to.S, to.Zero = append(to.S[:0], from.S...), from.Zero
	to.Helpers = fit.Resize(to.Helpers, len(from.Helpers))
	for i, helper := range from.Helpers {
		to.Helpers[i] = append(to.Helpers[i][:0], helper...)
	}
}

type fillFunc = func(context.Context, estimator.Table, estimator.Rand) bool

func fillingACopy(fill fillFunc) fillFunc {
	return func(ctx context.Context, table estimator.Table, rand estimator.Rand) bool {
		own := copies.Get().(*estimator.Dataset)
		defer copies.Put(own)
		copyTable(&own.Table, table)
		if !fill(ctx, own.Table, rand) {
			return false
		}
		for row, s := range table.S {
			if !math.IsNaN(s) {
				continue
			}
			if math.IsNaN(own.S[row]) || math.IsInf(own.S[row], 0) {
				return false
			}
			table.S[row] = own.S[row]
		}
		return true
	}
}

// testingACopy shows a test only what it says that it needs, so that its neighbours can't change what it sees.
// It is not run on completed rows that the imputer failed to complete.
func testingACopy(t estimator.Test) func(context.Context, *estimator.Dataset, estimator.Rand) estimator.Outcome {
	return func(ctx context.Context, d *estimator.Dataset, rand estimator.Rand) estimator.Outcome {
		var shown estimator.Dataset
		switch t.Needs {
		case estimator.CompletedRows:
			if math.IsNaN(d.Sample.CompletedVariance()) {
				return estimator.Outcome{}
			}
			shown.Table, shown.Size1, shown.Completed = d.Table, d.Size1, d.Completed
		case estimator.ObservedRows:
			shown.Table, shown.Size1 = d.Table, d.Size1
		case estimator.Moments:
		}
		own := copies.Get().(*estimator.Dataset)
		defer copies.Put(own)
		copyTable(&own.Table, shown.Table)
		own.Size1, own.Sample = shown.Size1, d.Sample
		own.Completed = append(own.Completed[:0], shown.Completed...)
		return t.Run(ctx, own, rand)
	}
}
