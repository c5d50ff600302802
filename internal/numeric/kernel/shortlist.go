package kernel

import "math"

const (
	// Points is the number of points that [Shortlist] takes at once: the float32s in an AVX2 register.
	Points = 8
	// Listed is the length of a point's shortlist: the usual five neighbours, and the one that they must beat.
	Listed = 6
)

// Shortlists holds a list for each point: entry [place][point] is a squared distance as the bits of a float32,
// with the donor's number in place of its last few. Such entries sort as whole numbers, and bring their donors along.
type Shortlists [Listed][Points]uint32

// Shortlist sets lists to each point's least entries, in order. points has an element for each coordinate. donors has
// a column for each, end to end, whose length is a multiple of [GroupSize]. mask covers the bits of a donor's number.
func Shortlist(lists *Shortlists, points [][Points]float32, donors []float32, mask uint32) {
	count := len(donors) / len(points)
	if useAVX2 {
		shortlistAVX2(lists, points, &donors[0], count, mask)
		return
	}
	for place := range lists {
		for point := range Points {
			lists[place][point] = math.MaxUint32
		}
	}
	for donor := range count {
		for point, distance := range roughDistances(points, donors[donor:], count) {
			entry := math.Float32bits(distance)&^mask | uint32(donor)
			if entry > lists[Listed-1][point] {
				continue
			}
			for place := range lists {
				lists[place][point], entry = min(entry, lists[place][point]), max(entry, lists[place][point])
			}
		}
	}
}

func roughDistances(points [][Points]float32, donor []float32, stride int) [Points]float32 {
	var d0, d1, d2, d3, d4, d5, d6, d7 float32
	square := func(x float32) float32 { return float32(x * x) }
	for i := range points {
		p, at := &points[i], donor[i*stride]
		d0, d1, d2, d3 = d0+square(p[0]-at), d1+square(p[1]-at), d2+square(p[2]-at), d3+square(p[3]-at)
		d4, d5, d6, d7 = d4+square(p[4]-at), d5+square(p[5]-at), d6+square(p[6]-at), d7+square(p[7]-at)
	}
	return [Points]float32{d0, d1, d2, d3, d4, d5, d6, d7}
}
