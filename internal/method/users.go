package method

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/imputesim/estimator"
)

// AddImputer adds a user's imputer. One that fills rows also gets the forms that see the class.
func (r *Registry) AddImputer(m estimator.Method) error {
	if (m.Fill == nil) == (m.Fit == nil) {
		return fmt.Errorf("imputer %q needs either Fill or Fit", m.Name)
	}
	before, role := r.ImputerNames(), LinearImputer
	if m.Fill != nil {
		role = RowImputer
		r.addForms(Imputer{Origin: Users, New: func(s Settings) estimator.Method {
			m := m
			m.Fill = fillingACopy(m.Fill, s.Parameters)
			return m
		}})
	} else {
		r.addImputer(Imputer{Origin: Users, Reads: []Key{Noise}, New: func(s Settings) estimator.Method {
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
	r.sketches = append(r.sketches, Sketch{m.Name, role})
	return nil
}

// AddStatistic adds a user's t statistic.
func (r *Registry) AddStatistic(s estimator.Statistic) error {
	if s.Test == nil {
		return fmt.Errorf("statistic %q needs a Test", s.Name)
	}
	if err := checkName("statistic", s.Name, r.StatisticNames()); err != nil {
		return err
	}
	s.Test = readingACopy(s.Test)
	r.addStatistic(func(Settings) estimator.Statistic { return s }, usersEntry(s.Name))
	r.sketches = append(r.sketches, Sketch{s.Name, MomentsTest})
	return nil
}

// AddTest adds a user's test.
func (r *Registry) AddTest(t estimator.Test) error {
	if t.Run == nil || t.Needs > estimator.Moments {
		return fmt.Errorf("test %q needs a Run, and Needs of CompletedRows, ObservedRows or Moments", t.Name)
	}
	if err := checkName("test", t.Name, r.StatisticNames()); err != nil {
		return err
	}
	r.addTest(func(s Settings) estimator.Test {
		t := t
		t.Run = testingACopy(t, s.Parameters)
		return t
	}, usersEntry(t.Name))
	r.sketches = append(r.sketches, Sketch{t.Name, testRoles[t.Needs]})
	return nil
}

func usersEntry(name string) Statistic {
	return Statistic{Name: name, Label: name, Summary: "added by the program that ran this", Origin: Users}
}

// A name must be safe in a scenario, a CSV field and a command line.
var (
	// The length is checked apart, since {0,59} in the pattern would take milliseconds to compile at every start.
	validName  = regexp.MustCompile(`^\pL[\pL\pN_.-]*$`)
	separators = strings.NewReplacer("-", "", "_", "", ".", "")
)

func checkName(kind, name string, taken []string) error {
	const longest = 60
	if !validName.MatchString(name) || utf8.RuneCountInString(name) > longest {
		return fmt.Errorf("%s %q: a name is a letter and then up to 59 letters, digits, dots, _ or -", kind, name)
	}
	// A scenario may spell a name in any case, and with any separators.
	alike := func(other string) bool { return strings.EqualFold(separators.Replace(name), separators.Replace(other)) }
	if i := slices.IndexFunc(taken, alike); i >= 0 {
		return fmt.Errorf("%s %q: the name %s is taken; choose another", kind, name, taken[i])
	}
	return nil
}
