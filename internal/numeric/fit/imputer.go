package fit

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
)

// Method is a way to predict S in a gap.
type Method uint8

// The six imputations.
const (
	Known Method = iota
	Pooled
	Mean
	ClassTerm
	ByClass
	ClassMean
)

// MethodNames are the scenario's words for the methods, in order.
var MethodNames = []string{"known", "pooled", "mean", "class-term", "by-class", "class-mean"}

func (m Method) String() string { return MethodNames[m] }

// SeesClass reports whether the method uses the class label.
func (m Method) SeesClass() bool { return m == ClassTerm || m == ByClass || m == ClassMean }

// FitsSlope reports whether the method estimates a slope.
func (m Method) FitsSlope() bool { return m == Pooled || m == ClassTerm || m == ByClass }

// Defined reports whether the classes' counts of observed rows leave the fit a residual degree of freedom.
func (m Method) Defined(observed1, observed2 float64, helpers int) bool {
	fewest, p := min(observed1, observed2), float64(helpers)
	switch m {
	case Pooled:
		return fewest >= 2 && observed1+observed2 >= p+2
	case ClassTerm:
		return fewest >= 2 && observed1+observed2 >= p+3
	case ByClass:
		return fewest >= p+2
	default:
		return fewest >= 2
	}
}

// KnownLine is the line that [Known] imputes from.
type KnownLine struct{ Slope, Intercept, ResidualSD float64 }

// Imputer is a method with its settings.
type Imputer struct {
	Method Method
	Noise  bool
	KnownLine
}

// NewImputer checks an imputer that a Go program describes. line may be nil.
func NewImputer(method string, noise bool, line *KnownLine) (Imputer, error) {
	index := slices.Index(MethodNames, method)
	if index < 0 {
		return Imputer{}, fmt.Errorf("imputation %q is not one of %s", method, strings.Join(MethodNames, ", "))
	}
	imputer := Imputer{Method: Method(index), Noise: noise}
	if line != nil {
		finite := math.Abs(line.Slope)+math.Abs(line.Intercept)+line.ResidualSD <= math.MaxFloat64
		if imputer.Method != Known || line.ResidualSD < 0 || !finite {
			return Imputer{}, errors.New("a Line needs the known imputation, " +
				"finite values and a ResidualSD of 0 or more")
		}
		imputer.KnownLine = *line
	}
	return imputer, nil
}

// Model is a fitted imputer.
type Model struct {
	Lines            [2]Line
	ResidualVariance float64
	// AllHelpers says that the slopes are those of [Wide.Slopes]. Each line then has only the first.
	AllHelpers bool
}

// Fit fits the imputer to the observed rows, of which each class has at least two, and sets d.Model.
// It reports false for constant or collinear helpers, or too few rows.
func (im *Imputer) Fit(d *Data) bool {
	d.AllHelpers = d.Wide != nil && im.Method.FitsSlope()
	if d.AllHelpers {
		return d.Wide.fit(im.Method, &d.Model)
	}
	one, two, model := &d.Classes[0], &d.Classes[1], &d.Model
	observed := one.Observed + two.Observed
	slope, rss, parameters, ok := 0.0, one.SS+two.SS, 2.0, true
	heights := [2]float64{one.MeanS, two.MeanS}

	switch im.Method {
	case Known:
		model.Lines[0] = Line{im.Slope, im.Slope*one.MeanH + im.Intercept}
		model.Lines[1] = Line{im.Slope, im.Slope*two.MeanH + im.Intercept}
		model.ResidualVariance = im.ResidualSD * im.ResidualSD
		return true
	case ByClass:
		slope1, rss1, ok1 := Regress(one.SS, one.SH, one.HH)
		slope2, rss2, ok2 := Regress(two.SS, two.SH, two.HH)
		model.Lines[0], model.Lines[1] = Line{slope1, one.MeanS}, Line{slope2, two.MeanS}
		model.ResidualVariance = (rss1 + rss2) / (observed - 4)
		return ok1 && ok2 && one.Observed >= 3 && two.Observed >= 3
	case Pooled, Mean: // The classes are joined as one group, as in [Class.Helper].
		share1 := one.Observed / observed
		gapS, gapH, weight := one.MeanS-two.MeanS, one.MeanH-two.MeanH, share1*two.Observed
		rss, parameters = rss+weight*gapS*gapS, 1
		if im.Method == Pooled {
			slope, rss, ok = Regress(rss, one.SH+two.SH+weight*gapS*gapH, one.HH+two.HH+weight*gapH*gapH)
			parameters = 2
		}
		unexplained := gapS - slope*gapH
		heights = [2]float64{one.MeanS - (1-share1)*unexplained, two.MeanS + share1*unexplained}
	case ClassTerm:
		slope, rss, ok = Regress(rss, one.SH+two.SH, one.HH+two.HH)
		parameters = 3
	case ClassMean:
	}
	model.Lines[0], model.Lines[1] = Line{slope, heights[0]}, Line{slope, heights[1]}
	model.ResidualVariance = rss / (observed - parameters)
	return ok
}
