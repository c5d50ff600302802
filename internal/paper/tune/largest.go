package tune

import (
	"math"
	"slices"

	"example.com/imputesim/internal/measure"
)

// largest keeps the k largest of a stream of numbers. It takes in values until its room is full, and then drops
// all but the k largest at once, which costs less than a heap would for each value.
type largest struct {
	k      int
	room   int     // How many values it holds before it drops all but k.
	floor  float64 // No number under it can be among them.
	values []float64
}

// reset empties the store, and reuses its memory.
func (l *largest) reset(k int) {
	l.room = k + k/4 + 64
	l.k, l.floor, l.values = k, math.Inf(-1), slices.Grow(l.values[:0], l.room)
}

func (l *largest) add(x float64) {
	if x < l.floor {
		return
	}
	l.values = append(l.values, x)
	if len(l.values) == l.room {
		l.floor = l.rank(l.k)
		l.values = l.values[:l.k]
	}
}

// rank gives the rank-th largest value, counted from 1, and moves all that are larger before it.
// It is Hoare's selection (1961), which takes linear time on average.
func (l *largest) rank(rank int) float64 {
	v, target := l.values, rank-1
	switch {
	case target < 0:
		return math.Inf(1)
	case target >= len(v):
		return math.Inf(-1)
	}
	for low, high := 0, len(v)-1; low < high; {
		pivot, i, j := v[(low+high)/2], low, high
		for i <= j {
			for v[i] > pivot {
				i++
			}
			for v[j] < pivot {
				j--
			}
			if i <= j {
				v[i], v[j] = v[j], v[i]
				i, j = i+1, j-1
			}
		}
		if j < target {
			low = i
		}
		if target < i {
			high = j
		}
	}
	return v[target]
}

// centralCounts bounds a binomial count, leaving at most 2.5% on each side. The number of α_i above the true α is
// such a count, so the order statistics of those ranks make a 95% interval for α, whatever the law of the α_i.
func centralCounts(trials int64, p float64) (low, high int) {
	n := float64(trials)
	if mean := n * p; mean > 500 { // The normal law is exact enough, and the sum below would underflow.
		margin := measure.Z95 * math.Sqrt(mean*(1-p))
		return int(math.Floor(mean - margin)), int(math.Ceil(mean + margin))
	}
	mass := math.Exp(n * math.Log1p(-p))
	for below := mass; below < 0.975; below += mass {
		if below <= 0.025 {
			low++
		}
		mass *= (n - float64(high)) / float64(high+1) * p / (1 - p)
		high++
	}
	return low, high
}
