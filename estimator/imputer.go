package estimator

import (
	"errors"
	"fmt"
	"math"

	"example.com/imputesim/internal/numeric/fit"
)

// Imputation is a way to predict S in a gap.
type Imputation string

// The linear imputations. The first three are blind to the class. The others see it, and make [Naive] liberal.
const (
	Known     Imputation = "known"      // A line given in advance.
	Pooled    Imputation = "pooled"     // S ~ H over both classes (eqs. 18 and 19).
	Mean      Imputation = "mean"       // The grand observed mean.
	ClassTerm Imputation = "class-term" // S ~ class + H.
	ByClass   Imputation = "by-class"   // S ~ H in each class.
	ClassMean Imputation = "class-mean" // Each class's observed mean.
)

// Imputer says how gaps are filled.
type Imputer struct {
	Method Imputation
	Noise  bool  // Add normal noise with the residual variance to each imputed value.
	Line   *Line // For Known alone. A simulation takes nil as the population's own line.
}

// Line is S = Slope·H + Intercept, with residuals of SD ResidualSD.
type Line struct{ Slope, Intercept, ResidualSD float64 }

// Rows is one class's data. A gap in S is NaN; H has none.
type Rows struct{ H, S []float64 }

// NewSample imputes the gaps of two classes. rand may be nil unless the imputer adds noise.
// For several helpers or another imputer, use [NewDataset].
func NewSample(one, two Rows, imputer Imputer, rand Rand) (*Sample, error) {
	method, err := Linear(imputer)
	if err != nil {
		return nil, err
	}
	if imputer.Noise && rand == nil {
		return nil, errors.New("imputation noise needs a Rand")
	}
	sample := new(Sample)
	for class, rows := range [2]Rows{one, two} {
		if err := checkRows(class, rows.S, rows.H); err != nil {
			return nil, err
		}
		sample.Internal().Classes[class].Set(rows.H, rows.S)
	}
	sample.Internal().Count()
	sample.Internal().Impute(&method.linear, rand)
	return sample, nil
}

// Linear is one of the six linear imputations as a [Method]. The regressions fit all the helpers,
// and [Known] uses the first.
func Linear(imputer Imputer) (Method, error) {
	linear, err := fit.NewImputer(string(imputer.Method), imputer.Noise, (*fit.KnownLine)(imputer.Line))
	if err == nil && imputer.Method == Known && imputer.Line == nil {
		err = errors.New("the known imputation needs a Line")
	}
	return Method{
		Name: string(imputer.Method), UsesHelpers: linear.Method.FitsSlope(), Noise: imputer.Noise, linear: linear,
	}, err
}

func checkRows(class int, s, helper []float64) error {
	if len(helper) != len(s) {
		return fmt.Errorf("class %d has %d values of H but %d of S", class+1, len(helper), len(s))
	}
	for i, h := range helper {
		if math.IsNaN(h) || math.IsInf(h, 0) || math.IsInf(s[i], 0) {
			return fmt.Errorf("class %d, index %d: H must be finite, and S finite or NaN", class+1, i)
		}
	}
	return nil
}
