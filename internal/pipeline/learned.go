package pipeline

import (
	"context"
	"math"
	"slices"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/numeric/column"
	"example.com/imputesim/internal/numeric/fit"
	"example.com/imputesim/internal/numeric/gram"
)

// Learned is this project's own test. It imputes nothing, but wins back part of what a feature's gaps lost, from the
// features that are like it. It is the regression estimator of two-phase sampling (Cochran, 1977, ch. 12), with a
// helper H that is learned from the table by cross-fitting (Chernozhukov and others, 2018), so that no row helps to
// choose its own weights.
//
// A row's fold is its number mod 5. For each fold, the other folds' rows pick as helpers the 10 features of greatest
// |r|, where r is their likeness to the feature S (see [search]), and weight them by w = r·|r|/Σ r². With z a helper
// standardised within the classes, each row of the fold then gets these sums over the helpers:
//
//	H = Σ w·z    G = (n_T/o_T)·Σ w·π·z
//
// Here the row's class T has n_T rows, S is observed in o_T of them, and π is the share of the helper's observed rows
// in T in which S is observed too. The estimate Δ and its variance V are
//
//	Δ = S̄_1 − S̄_2 + â·D    V = (s̃²/s²)·[s²_ε·(1/o_1 + 1/o_2 + D²/S_HH) + â²·s²_G·(1/n_1 + 1/n_2)]
//
// Over the rows where S is observed, and within the classes, â is the slope of S on H, S_HH is H's sum of squares, and
// s²_ε = RSS/(d − 1). D is class 1's H̄_all − H̄_obs less class 2's, and s²_G is G's pooled variance. s², d, s̃² and
// the test's df are those of [Moderated]. A feature with no gaps, too few values or no positive â gets that test
// instead.
//
// Three guards keep it from being liberal, each explained where it stands: [learner.setFolds], [learner.addFold] and
// [hasUnequalGaps].
var Learned = Test{Name: "learned", IgnoresImputer: true, Run: runLearned}

const (
	folds       = 5
	helpersEach = 10
	// leastToLearn is the number of values under which a feature's likenesses are mostly noise.
	leastToLearn = 20
)

// learner is the memory of [Learned].
type learner struct {
	search
	views   [folds]view // Each has the rows of the other folds.
	z       []float64   // The candidates' standardised columns, end to end.
	present [2]presence // Of every feature, in each class.
	sizes   [2]float64

	learning []int32 // The features that can gain.
	// h and g hold H and G for the features at hand. G still lacks its factor n_T/o_T.
	h, g [gram.Width][]float64
}

func runLearned(ctx context.Context, job *Job) error {
	l, table := &job.learner, job.Observed
	prior := job.moderator.test(job.observedMoments, job.Outcomes)
	l.sizes = [2]float64{float64(table.Size1), float64(table.Rows() - table.Size1)}
	l.learning = l.learning[:0]
	for feature, classes := range job.observedMoments {
		hasGaps := int(classes.count()) < table.Rows()
		if hasGaps && classes.count() >= leastToLearn && classes.fewest() >= 1 && classes.squares() > 0 {
			l.learning = append(l.learning, int32(feature))
		}
	}
	if len(l.learning) == 0 {
		return nil
	}
	l.setHelpers(job)
	l.setFolds(job)
	for features := range slices.Chunk(l.learning, gram.Width) {
		if err := ctx.Err(); err != nil {
			return err
		}
		l.learn(job, features)
		for i, feature := range features {
			if result, gains := l.test(job, feature, l.h[i], l.g[i], prior); gains {
				job.Outcomes[feature] = estimator.ByT(result)
			}
		}
	}
	return nil
}

// hasUnequalGaps reports whether the classes' shares of gaps differ by more than 3 standard errors.
//
// Such a feature is no helper. One that truly differs between the classes loses more to a detection limit in the lower
// class, and would pass that bias to every null feature that it helped.
func hasUnequalGaps(classes *classMoments, sizes [2]float64) bool {
	const standardErrors = 3
	share := classes.count() / (sizes[0] + sizes[1])
	se := math.Sqrt(share * (1 - share) * (1/sizes[0] + 1/sizes[1]))
	return math.Abs(classes[0].count/sizes[0]-classes[1].count/sizes[1]) > standardErrors*se
}

func (l *learner) setHelpers(job *Job) {
	table, rows := job.Observed, job.Observed.Rows()
	l.setCandidates(job, func(classes *classMoments) bool { return hasUnequalGaps(classes, l.sizes) })
	l.z = column.Resize(l.z, rows*len(l.candidates))
	for place, feature := range l.candidates {
		z := l.z[place*rows:][:rows]
		copy(z, table.Columns[feature])
		standardise(z, table.Size1)
	}
	for class, part := range [2][2]int{{0, table.Size1}, {table.Size1, rows}} {
		l.present[class].reset(len(table.Columns), part[1]-part[0])
		for feature, values := range table.Columns {
			l.present[class].set(feature, values[part[0]:part[1]])
		}
	}
}

// setFolds gives each fold its view of the other folds' rows.
//
// Those rows are standardised by themselves. Means that took in the fold's own rows would leak its values into its
// weights, so that H would seem to predict more than it does, most of all in small classes.
func (l *learner) setFolds(job *Job) {
	for fold := range l.views {
		v := &l.views[fold]
		v.rows = column.Counting(v.rows, job.Observed.Rows())
		v.rows = slices.DeleteFunc(v.rows, func(row int32) bool { return int(row)%folds == fold })
		v.size1, _ = slices.BinarySearch(v.rows, int32(job.Observed.Size1))
		l.pack(job, v)
	}
}

// learn sets h and g for some features.
func (l *learner) learn(job *Job, features []int32) {
	for i := range features {
		l.h[i], l.g[i] = column.Zeros(l.h[i], job.Observed.Rows()), column.Zeros(l.g[i], job.Observed.Rows())
	}
	for fold := range l.views {
		l.compare(job, features, &l.views[fold])
		for i, feature := range features {
			l.addFold(job, int(feature), fold, l.likest(i, feature, helpersEach), l.h[i], l.g[i])
		}
	}
}

// addFold sets a fold's rows of one feature's h and g, from its likest candidates, with the weights w = r·|r|/Σ r².
//
// G is H with each helper weighted by the share π of its rows that the feature has too. A helper that has the
// feature's own gaps says nothing of them, as under a detection limit. H in place of G would count it as if it did.
func (l *learner) addFold(job *Job, feature, fold int, likest []gram.Match, h, g []float64) {
	total := 0.0
	for _, match := range likest {
		total += match.Product * match.Product
	}
	ends := [2]int{job.Observed.Size1, len(h)}
	for _, match := range likest {
		if match.Product == 0 { // It has no weight, and the total may be 0 too.
			continue
		}
		helper, z := int(l.candidates[match.Place]), l.z[match.Place*len(h):][:len(h)]
		weight, row := match.Product*math.Abs(match.Product)/total, fold
		for class, end := range ends {
			both := l.present[class].of(feature).shared(l.present[class].of(helper))
			sharedWeight := weight * float64(both) / max(job.observedMoments[helper][class].count, 1)
			for ; row < end; row += folds {
				h[row] += weight * z[row]
				g[row] += sharedWeight * z[row]
			}
		}
	}
}

// test gives a feature its result, or reports false if its helpers predict nothing of it.
func (l *learner) test(job *Job, feature int32, h, g []float64, prior prior) (result estimator.Result, gains bool) {
	s, size1, classes := job.Observed.Columns[feature], job.Observed.Size1, &job.observedMoments[feature]
	one, two := helperIn(h[:size1], s[:size1], classes[0]), helperIn(h[size1:], s[size1:], classes[1])
	hh := one.squares + two.squares
	slope, rss, varies := fit.Regress(classes.squares(), one.products+two.products, hh)
	if !varies || !(slope > 0) {
		return estimator.Result{}, false
	}
	shift, rows := one.shift-two.shift, l.sizes[0]+l.sizes[1]
	varianceG := 0.0
	for class, ofG := range classMomentsOf(g, size1) {
		factor := l.sizes[class] / classes[class].count
		varianceG += factor * factor * ofG.squares / (rows - 2)
	}
	ofFit := rss / (classes.df() - 1) * (classes.scale() + shift*shift/hh)
	ofHelper := slope * slope * varianceG * (1/l.sizes[0] + 1/l.sizes[1])
	moderated, df := prior.posterior(classes)
	return estimator.Result{
		Difference: classes.difference() + slope*shift,
		Variance:   moderated / (classes.squares() / classes.df()) * (ofFit + ofHelper),
		DF:         df,
	}, true
}

// helperMoments describes H in one class.
type helperMoments struct {
	shift             float64 // H̄_all − H̄_obs.
	squares, products float64 // Of H, and of H with S, about their means over the observed rows.
}

// helperIn describes h beside the feature s, whose moments are known. H has a mean near 0, so raw sums lose no digits.
func helperIn(h, s []float64, ofS moments) helperMoments {
	var all, sum, squares, products float64
	for row, x := range s {
		observed := !math.IsNaN(x)
		seen := column.OnlyIf(observed, h[row])
		all, sum, squares = all+h[row], sum+seen, squares+seen*seen
		products += seen * column.OnlyIf(observed, x-ofS.mean)
	}
	mean := sum / ofS.count
	return helperMoments{
		shift: all/float64(len(h)) - mean, squares: fit.Residual(squares-sum*mean, squares), products: products,
	}
}
