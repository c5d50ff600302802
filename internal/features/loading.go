package features

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/numeric/column"
	"example.com/imputesim/internal/numeric/student"
)

// loading watches whether one class's samples are higher in most features, as when more material was loaded into the
// instrument for them.
//
// Comparing the samples' medians would need all their values in memory, and a median is swayed by which features a
// sample lacks. So each value is compared with a centre for its feature, and a sample's score is
// (over − under)/(over + under), from the counts of its values on each side. That has the sign of its median distance
// from the centres, but needs neither the values nor a common unit.
type loading struct {
	scores  []balance // By sample.
	classes []uint8
	sizes   [2]int
	levels  []level // By scored feature.
	skip    int     // The features to pass over after each one that is scored.
	first   int     // The index in scores of the samples in hand. It is len(scores) if they are not scored.
}

// These are enough samples of each class, and enough features, to tell.
const samplesScored, featuresScored = 1000, 2000

// balance counts values, and by how many those over their centres outnumber those under.
type balance struct{ lead, count int32 }

func (b balance) share() float64 { return float64(b.lead) / float64(b.count) }

// level is one feature's centre, which is the mean of the first values given, and its balance in each class.
type level struct {
	centre    float64
	hasCentre bool
	classes   [2]balance
}

// begin makes room for the next samples, unless their classes have enough.
func (l *loading) begin(classes []uint8) {
	l.first = len(l.scores)
	if !slices.ContainsFunc(classes, func(class uint8) bool { return l.sizes[class] < samplesScored }) {
		return
	}
	for _, class := range classes {
		l.scores, l.classes = append(l.scores, balance{}), append(l.classes, class)
		l.sizes[class]++
	}
}

// levelOf is nil for a feature that is passed over. The features are first asked for in their order.
func (l *loading) levelOf(f *Feature) *level {
	place := f.Index / (1 + l.skip)
	if f.Index%(1+l.skip) != 0 {
		return nil
	}
	if place == len(l.levels) {
		l.levels = append(l.levels, level{})
	}
	return &l.levels[place]
}

// add takes in a feature's values in those samples.
func (l *loading) add(f *level, values []float64) {
	scores, classes := l.scores[l.first:], l.classes[l.first:]
	if !f.hasCentre && len(scores) > 0 {
		sum, count := 0.0, 0.0
		for _, x := range values {
			if !math.IsNaN(x) {
				sum, count = sum+x, count+1
			}
		}
		f.centre, f.hasCentre = sum/count, count > 0
	}
	for i := range scores {
		over, under := int32(column.OneIf(values[i] > f.centre)), int32(column.OneIf(values[i] < f.centre))
		sample, class := &scores[i], &f.classes[classes[i]&1]
		sample.lead, sample.count = sample.lead+over-under, sample.count+over+under
		class.lead, class.count = class.lead+over-under, class.count+over+under
	}
}

// p is that of Welch's t-test on the samples' scores. Its units are samples, so correlated features can't sway it.
// With v = s²/n in each class, t² = Δ²/Σv, on Satterthwaite's (Σv)²/Σ(v²/(n − 1)) df.
func (l *loading) p() float64 {
	var scores [2][]float64
	for i, b := range l.scores {
		if b.count > 0 {
			scores[l.classes[i]] = append(scores[l.classes[i]], b.share())
		}
	}
	var difference, variance, squares float64
	for class, sign := range [2]float64{1, -1} {
		mean, spread := stat.MeanVariance(scores[class], nil)
		n := float64(len(scores[class]))
		difference, variance, squares = difference+sign*mean, variance+spread/n, squares+spread*spread/(n*n*(n-1))
	}
	if variance == 0 && difference != 0 {
		return 0
	}
	return student.P(difference*difference/variance, variance*variance/squares)
}

// warnOfLoading speaks where the samples' scores clearly differ between the classes, and three features in four lean
// the same way. Real differences in a minority of the features can do the first, but not the second.
func (p *pass) warnOfLoading() {
	const leastFeatures, leaning, clearP = 20, 0.75, 0.01
	var higher [2]int
	for _, f := range p.Features {
		if scored := p.loading.levelOf(f); scored != nil {
			one, two := scored.classes[0].share(), scored.classes[1].share()
			higher[0], higher[1] = higher[0]+column.OneIf(one > two), higher[1]+column.OneIf(two > one)
		}
	}
	class, compared := column.OneIf(higher[1] > higher[0]), higher[0]+higher[1]
	if compared >= leastFeatures && float64(higher[class]) >= leaning*float64(compared) && p.loading.p() < clearP {
		p.warn("the samples' medians differ between the classes, and %d%% of the features tend higher in %s. "+
			"Unless most features really change, the samples may need normalising first, which imputesim doesn't do",
			100*higher[class]/compared, input.Quote(p.Labels[class]))
	}
}
