package compare

import (
	"math"
	"math/rand/v2"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/numeric/rng"
)

// copies is the engine's source of a model's tables under one condition.
type copies struct {
	*model
	condition
}

// Identity is the same under every condition, so that the methods' random draws are too.
func (copies) Identity() string { return "dealt copies" }

func (c copies) Values() int { return c.Rows() * len(c.features) }

func (c copies) NewSampler(seed uint64) func(int64) (*estimator.FeatureTable, []measure.Truth) {
	return newDealer(c, seed).deal
}

// dealer makes one copy after another, in memory that it reuses.
//
// A copy has the table's whole rows, gaps and all, dealt at random into classes of the true sizes. That keeps the
// features' correlations and laws, and leaves no difference but those that are then put in. A copy's rows and
// differences depend only on the seed and its number, so conditions are compared on the same deals.
type dealer struct {
	copies
	key    rng.Key
	stream rng.Stream
	random *rand.Rand

	rows        []int // The table's row in each place of the copy.
	candidates  []int
	differences []float64
	dealt       estimator.FeatureTable
	truth       []measure.Truth
}

func newDealer(source copies, seed uint64) *dealer {
	m := source.model
	d := &dealer{
		copies:      source,
		key:         rng.NewKey(seed, source.Identity(), "deal"),
		rows:        make([]int, m.Rows()),
		differences: make([]float64, len(m.features)),
		truth:       make([]measure.Truth, len(m.features)),
		dealt:       estimator.FeatureTable{Names: m.Names, Size1: m.Size1, Log2: m.Log2},
	}
	d.random = rand.New(&d.stream)
	for range m.features {
		d.dealt.Columns = append(d.dealt.Columns, make([]float64, m.Rows()))
	}
	return d
}

// deal gives a copy, and the truth about each of its features. Both last until the next call.
func (d *dealer) deal(replicate int64) (*estimator.FeatureTable, []measure.Truth) {
	d.stream.Seek(d.key, replicate)
	for place := range d.rows {
		d.rows[place] = place
	}
	d.shuffle(d.rows)
	d.chooseDifferences()
	for index, values := range d.dealt.Columns {
		f := &d.features[index]
		d.fill(values, f, d.differences[index])
		if f.hasGaps { // Nothing suggests that a complete feature is near a limit.
			d.loseValues(values, f)
		}
	}
	return &d.dealt, d.truth
}

func (d *dealer) shuffle(items []int) {
	d.random.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
}

// chooseDifferences keeps the table's own differences, and plants new ones in other features.
func (d *dealer) chooseDifferences() {
	for index := range d.features {
		d.differences[index], d.truth[index] = d.features[index].difference, measure.Null
		if d.differences[index] != 0 {
			d.truth[index] = measure.Incidental
		}
	}
	d.candidates = append(d.candidates[:0], d.plantable...)
	d.shuffle(d.candidates)
	for _, index := range d.candidates[:d.planted] {
		sign := float64(2*d.random.IntN(2) - 1)
		d.differences[index], d.truth[index] = sign*d.effect*d.features[index].sd, measure.Real
	}
}

// fill writes a feature's dealt values. Each residual trades the spread of its true class for that of its new one.
// A difference moves the lower class down: were a class moved up, its lost low values would have to be invented.
func (d *dealer) fill(values []float64, f *feature, difference float64) {
	drop := [2]float64{max(-difference, 0), max(difference, 0)}
	for place, row := range d.rows {
		class, residual := classOf(place, d.Size1), f.residuals[row]
		if f.testable {
			residual *= d.spread[class] / d.spread[classOf(row, d.Size1)]
		}
		values[place] = f.centre + residual - drop[class]
	}
}

// loseValues makes the condition's new gaps in a feature.
func (d *dealer) loseValues(values []float64, f *feature) {
	for place, value := range values {
		losesMore := d.unequal && classOf(place, d.Size1) == d.gaps.gappier
		var lost bool
		switch {
		case d.reading == Low && losesMore:
			lost = value < f.raisedLimit
		case d.reading == Low:
			lost = value < f.limit
		case losesMore:
			lost = d.random.Float64() < d.gaps.extraLoss
		}
		if lost {
			values[place] = math.NaN()
		}
	}
}
