package method

import (
	"math"
	"slices"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/numeric/fit"
)

// addBuiltInImputers lists the imputers. One that fills rows takes one line, which gives it all its forms.
func (r *Registry) addBuiltInImputers() {
	for linear := range fit.MethodNames {
		r.addLinear(fit.Method(linear))
	}
	r.addForms(Imputer{New: fixed(estimator.Median())})
	r.addForms(Imputer{New: fixed(estimator.Minimum())})
	r.addForms(Imputer{New: fixed(estimator.HalfMinimum()), Requires: "every observed value to be positive; raise mu"})
	r.addForms(Imputer{New: fixed(estimator.Downshift())})
	r.addForms(Imputer{New: fixed(estimator.HotDeck())})
	r.addForms(Imputer{New: withDonors(estimator.PMM), Reads: []Key{Donors}, Work: pmmWork, NeedsFit: true})
	r.addForms(Imputer{New: withDonors(estimator.KNN), Reads: []Key{Donors}, Work: knnWork})
	r.addForms(Imputer{New: withTrees(estimator.Forest), Reads: []Key{Trees}, Work: forestWork})
}

// fixed is the New of a method that reads no key.
func fixed[M any](method M) func(Settings) M {
	return func(Settings) M { return method }
}

func withDonors(build func(int) estimator.Method) func(Settings) estimator.Method {
	return func(s Settings) estimator.Method { return build(s.Donors) }
}

func withTrees(build func(int) estimator.Method) func(Settings) estimator.Method {
	return func(s Settings) estimator.Method { return build(s.Trees) }
}

func (r *Registry) addLinear(linear fit.Method) {
	entry := Imputer{Reads: []Key{Noise}, Linear: true, NeedsFit: true}
	if linear == fit.Known {
		entry.Reads = append(entry.Reads, KnownLine)
	}
	entry.New = func(s Settings) estimator.Method {
		imputer := estimator.Imputer{Method: estimator.Imputation(linear.String()), Noise: s.Noise}
		if linear == fit.Known {
			imputer.Line = (*estimator.Line)(&s.Line)
		}
		method, _ := estimator.Linear(imputer) // It refuses only a line that is not finite, as a scenario has already.
		return method
	}
	r.addImputer(entry)
}

// addForms adds an imputer that fills rows: blind, with the class as a predictor if it has any, and by class.
func (r *Registry) addForms(entry Imputer) {
	blind := entry.New
	r.addImputer(entry)
	if blind(Settings{}).UsesHelpers {
		term := entry
		term.New = func(s Settings) estimator.Method { return blind(s).ClassTerm() }
		if work := entry.Work; work != nil {
			term.Work = func(s Settings, size Size) float64 {
				size.ClassTerm = true
				return work(s, size)
			}
		}
		r.addImputer(term)
	}
	entry.New = func(s Settings) estimator.Method { return blind(s).ByClass() }
	r.addImputer(entry)
}

// addImputer adds an entry, with the name, needs and linear counterpart that its method states.
func (r *Registry) addImputer(entry Imputer) {
	method := entry.New(Settings{})
	entry.Name, entry.Needs = method.Name, method.Needs()
	entry.Fit = fit.Method(slices.Index(fit.MethodNames, string(method.Counterpart())))
	r.Imputers = append(r.Imputers, &entry)
}

// The formulas below were fitted to timings from 100 to a million rows, and hold within a factor of about three.

// scattered is the factor by which reading rows in random order slows, once they outgrow the processor's caches.
func scattered(size Size) float64 {
	const rowsInCache, dearest = 50_000, 4
	return min(max(math.Sqrt((size.Observed+size.Missing)/rowsInCache), 1), dearest)
}

// searching is the work of finding one value among the observed rows.
func searching(size Size) float64 { return math.Log2(size.Observed + 2) }

// sorting is the work of sorting the observed rows.
func sorting(size Size) float64 { return size.Observed * searching(size) }

func pmmWork(_ Settings, size Size) float64 { return pmmFitting(size) + pmmFilling(size) }

// pmmFitting is the work of the regression, and of sorting its predictions.
func pmmFitting(size Size) float64 {
	return (size.Observed+size.Helpers)*size.Helpers*size.Helpers/16 + sorting(size)
}

// pmmFilling is the work of drawing the slopes once, and finding a donor for each gap.
func pmmFilling(size Size) float64 {
	return size.Helpers*size.Helpers/4 + size.Missing*(2*searching(size)*scattered(size)+size.Helpers/4)
}

func knnWork(s Settings, size Size) float64 {
	donors := min(float64(s.Donors), size.Observed)
	eachGap := searching(size)*scattered(size) + donors/4
	if size.Helpers > 1 || size.ClassTerm {
		// The search looks at every row within the neighbours' distance on the first helper alone, and keeps a heap.
		searched := size.Observed * math.Pow(donors/max(size.Observed, 1), 1/size.Helpers)
		eachGap += searched*(1+size.Helpers/4) + 3*donors*math.Log2(donors+1)
	}
	return sorting(size) + size.Missing*eachGap
}

func forestWork(s Settings, size Size) float64 {
	if size.Helpers == 1 && !size.ClassTerm { // No tree need be grown.
		return sorting(size) + float64(s.Trees)*(size.Observed+size.Missing)*scattered(size)
	}
	return float64(s.Trees) * sorting(size) * (4 + size.Helpers) * math.Sqrt(scattered(size))
}
