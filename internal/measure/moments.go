package measure

// Moments are the centred moments of the replicates' pairs (D, V), where D is the estimate Δ and V its estimated
// variance. They are enough for mean(V)/var(D) and its Monte Carlo error.
type Moments struct {
	Count        int64
	MeanD, MeanV float64
	D2, D3, D4   float64 // Sums of powers of D − MeanD.
	V2, VD, VD2  float64 // With x = D − MeanD and y = V − MeanV: Σy², Σy·x and Σy·x².
}

// about gives the sums about another point, which lies d and v below the means. Each line is the binomial
// expansion of a sum such as Σ(x + d)⁴, in which Σx = 0.
func (m Moments) about(d, v float64) Moments {
	n := float64(m.Count)
	m.D4 += d * (4*m.D3 + d*(6*m.D2+n*d*d))
	m.D3 += d * (3*m.D2 + n*d*d)
	m.VD2 += 2*d*m.VD + v*(m.D2+n*d*d)
	m.D2 += n * d * d
	m.VD += n * v * d
	m.V2 += n * v * v
	return m
}

// Merge adds other's pairs. It moves both sets of sums to the joint means, where they add (Pébay 2008,
// "Formulas for robust, one-pass parallel computation of covariances and arbitrary-order statistical moments").
func (m *Moments) Merge(other Moments) {
	if other.Count == 0 {
		return
	}
	if m.Count == 0 {
		*m = other
		return
	}
	count := m.Count + other.Count
	share := float64(other.Count) / float64(count)
	gapD, gapV := other.MeanD-m.MeanD, other.MeanV-m.MeanV
	a, b := m.about(-share*gapD, -share*gapV), other.about((1-share)*gapD, (1-share)*gapV)
	*m = Moments{
		Count: count, MeanD: m.MeanD + share*gapD, MeanV: m.MeanV + share*gapV,
		D2: a.D2 + b.D2, D3: a.D3 + b.D3, D4: a.D4 + b.D4, V2: a.V2 + b.V2, VD: a.VD + b.VD, VD2: a.VD2 + b.VD2,
	}
}

// Sums gathers a block's pairs, for [Sums.Moments]. Updating centred moments would cost a division for each pair.
// So it sums powers of the distances from the first pair, which is near enough the mean that few digits cancel.
type Sums struct {
	count                         int64
	firstD, firstV                float64
	d, d2, d3, d4, v, v2, vd, vd2 float64
}

// Add takes in one pair.
func (s *Sums) Add(d, v float64) { s.AddAll([]float64{d}, []float64{v}) }

// AddAll takes in one or more pairs.
func (s *Sums) AddAll(ds, vs []float64) {
	if s.count == 0 {
		s.firstD, s.firstV = ds[0], vs[0]
	}
	s.count += int64(len(ds))
	d1, d2, d3, d4, v1, v2, vd, vd2 := s.d, s.d2, s.d3, s.d4, s.v, s.v2, s.vd, s.vd2 // Locals stay in registers.
	for i := range ds {
		d, v := ds[i]-s.firstD, vs[i]-s.firstV
		dd := d * d
		d1, d2, d3, d4 = d1+d, d2+dd, d3+dd*d, d4+dd*dd
		v1, v2, vd, vd2 = v1+v, v2+v*v, vd+v*d, vd2+v*dd
	}
	s.d, s.d2, s.d3, s.d4, s.v, s.v2, s.vd, s.vd2 = d1, d2, d3, d4, v1, v2, vd, vd2
}

// Moments centres the sums.
func (s *Sums) Moments() Moments {
	if s.count == 0 {
		return Moments{}
	}
	n := float64(s.count)
	d, v := s.d/n, s.v/n
	m := Moments{Count: s.count, MeanD: s.firstD + d, MeanV: s.firstV + v}
	m.D2 = s.d2 - n*d*d
	m.D3 = s.d3 - d*(3*m.D2+n*d*d)
	m.D4 = s.d4 - d*(4*m.D3+d*(6*m.D2+n*d*d))
	m.V2 = s.v2 - n*v*v
	m.VD = s.vd - n*v*d
	m.VD2 = s.vd2 - 2*d*m.VD - v*s.d2
	return m
}
