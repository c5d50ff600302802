package estimator

import (
	"errors"
	"fmt"
	"math"

	"example.com/imputesim/internal/method/fit"
)

// Imputation is a way to predict S in a gap.
type Imputation string

// The first three imputations are blind to the class. The others see it, and make [Naive] liberal.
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
func NewSample(one, two Rows, imputer Imputer, rand Rand) (*Sample, error) {
	filler, err := fit.NewImputer(string(imputer.Method), imputer.Noise, (*fit.KnownLine)(imputer.Line))
	switch {
	case err != nil:
		return nil, err
	case imputer.Method == Known && imputer.Line == nil:
		return nil, errors.New("the known imputation needs a Line")
	case imputer.Noise && rand == nil:
		return nil, errors.New("imputation noise needs a Rand")
	}
	sample := new(Sample)
	for class, rows := range [2]Rows{one, two} {
		if len(rows.H) != len(rows.S) {
			return nil, fmt.Errorf("class %d has %d values of H but %d of S", class+1, len(rows.H), len(rows.S))
		}
		for i, h := range rows.H {
			if math.IsNaN(h) || math.IsInf(h, 0) || math.IsInf(rows.S[i], 0) {
				return nil, fmt.Errorf("class %d, index %d: H must be finite, and S finite or NaN", class+1, i)
			}
			sample.data().Classes[class].Add(h, rows.S[i])
		}
	}
	sample.data().Impute(&filler, rand)
	return sample, nil
}
