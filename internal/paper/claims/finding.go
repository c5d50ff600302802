package claims

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
)

// tolerance is 5%: of a ratio, of var(Δ) for a covariance, and of the SD for a bias.
const tolerance = 0.05

// minReplicates is the least at which a standard error is trusted.
const minReplicates = 1000

// Finding is the outcome for a claim in one setting.
type Finding string

// The findings.
const (
	Holds        Finding = "holds"
	Fails        Finding = "fails"
	Inconclusive Finding = "inconclusive"
)

// Region is the range of a measure in which a claim holds.
type Region struct {
	Low, High float64
	Neutral   float64 // The value claimed or, for a claim of a difference, the value with none.
}

func around(value, by float64) Region { return Region{value - by, value + by, value} }
func above(value, by float64) Region  { return Region{value + by, math.Inf(1), value} }

// The regions of a ratio.
var (
	right    = around(1, tolerance)
	tooSmall = Region{Low: math.Inf(-1), High: 1 - tolerance, Neutral: 1}
)

func (r Region) String() string {
	switch {
	case math.IsInf(r.Low, -1):
		return "below " + table.Brief(r.High)
	case math.IsInf(r.High, 1):
		return "above " + table.Brief(r.Low)
	}
	return fmt.Sprintf("within %s of %s", table.Brief(r.High-r.Neutral), table.Brief(r.Neutral))
}

// judge decides only when the whole interval is on one side of the tolerance.
func judge(observed measure.Estimate, claimed Region, replicates int64) Finding {
	low, high := observed.Interval(measure.DecisiveZ)
	switch {
	case replicates < minReplicates:
	case low >= claimed.Low && high <= claimed.High:
		return Holds
	case high < claimed.Low || low > claimed.High:
		return Fails
	}
	return Inconclusive
}

// Row is one measurement of a claim.
type Row struct {
	Subject, Setting, Measure string
	Claimed                   Region
	Observed                  measure.Estimate
	Finding                   Finding
	OwnSetting                bool // It tests the claim where the paper makes it.

	scope int
}

// Checked is a claim with its measurements. Those in the paper's own setting come first.
type Checked struct {
	Claim
	Design string
	Rows   []Row
}

// findingIn is the finding in a scope, which needs all of its rows to hold.
func (c Checked) findingIn(scope int) Finding {
	finding := Holds
	for _, row := range c.Rows {
		if row.scope == scope && row.Finding != Holds && finding != Fails {
			finding = row.Finding
		}
	}
	return finding
}

// where lists the words of the scopes that have a role and a finding.
func (c Checked) where(role role, finding Finding) (words []string) {
	for i, scope := range c.scopes {
		if scope.role == role && c.findingIn(i) == finding {
			words = append(words, scope.words)
		}
	}
	return words
}

// Standing sorts claims by how they fare in the paper's own setting. It follows "the claim".
type Standing string

// The standings.
const (
	HoldsAsStated    Standing = "holds as stated"
	HoldsOnlySpecial Standing = "holds only in the paper's special case"
	FailsAsStated    Standing = "fails as stated"
	Undecided        Standing = "inconclusive as stated"
)

// Standings lists the standings, the best first.
var Standings = []Standing{HoldsAsStated, HoldsOnlySpecial, FailsAsStated, Undecided}

// Standing judges the claim by the paper's own setting alone.
func (c Checked) Standing() Standing {
	switch stated := c.findingIn(0); {
	case stated == Holds:
		return HoldsAsStated
	case stated == Fails && len(c.where(special, Holds)) > 0:
		return HoldsOnlySpecial
	case stated == Fails && len(c.where(special, Inconclusive)) == 0:
		return FailsAsStated
	}
	return Undecided
}

// OwnFinding words the standing, with the readings in which a special case holds.
func (c Checked) OwnFinding() string {
	if c.Standing() == HoldsOnlySpecial {
		return string(HoldsOnlySpecial) + ", " + strings.Join(c.where(special, Holds), " and ")
	}
	return string(c.Standing())
}

// reach words the settings beyond the paper's that have one of the findings, as in "fails without noise".
func (c Checked) reach(findings ...Finding) (clauses []string) {
	for _, finding := range findings {
		if words := c.where(wider, finding); len(words) > 0 {
			clauses = append(clauses, string(finding)+" "+strings.Join(words, ", and "))
		}
	}
	return clauses
}

// Reach words the finding in every setting that is not the paper's. It is empty if there is none.
func (c Checked) Reach() string { return strings.Join(c.reach(Holds, Fails, Inconclusive), "; ") }

// Outcome is the finding in the paper's own setting, and then where it turns,
// as in "fails as stated; holds when the imputer sees the class".
func (c Checked) Outcome() string {
	turns := slices.DeleteFunc([]Finding{Holds, Fails}, func(f Finding) bool { return f == c.findingIn(0) })
	return strings.Join(append([]string{c.OwnFinding()}, c.reach(turns...)...), "; ")
}
