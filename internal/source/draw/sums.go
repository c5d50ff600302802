package draw

// rowSums are raw sums of z and e. Both have means near 0, so centring them loses few digits.
type rowSums struct{ observed, z, e, zz, ze, ee, missing, missingZ, missingZZ float64 }

func (s *rowSums) addObserved(rows int, z, e, zz, ze, ee float64) {
	s.observed += float64(rows)
	s.z, s.e, s.zz, s.ze, s.ee = s.z+z, s.e+e, s.zz+zz, s.ze+ze, s.ee+ee
}

func (s *rowSums) addMissing(rows int, z, zz float64) {
	s.missing += float64(rows)
	s.missingZ, s.missingZZ = s.missingZ+z, s.missingZZ+zz
}

func (s *rowSums) centred() errorMoments {
	m := errorMoments{observed: s.observed, missing: s.missing}
	if s.observed > 0 {
		m.meanZ, m.meanE = s.z/s.observed, s.e/s.observed
	}
	if s.observed > 1 {
		m.zz, m.ze, m.ee = max(s.zz-s.z*m.meanZ, 0), s.ze-s.z*m.meanE, max(s.ee-s.e*m.meanE, 0)
	}
	if s.missing > 0 {
		m.missingMeanZ = s.missingZ / s.missing
	}
	if s.missing > 1 {
		m.missingZZ = max(s.missingZZ-s.missingZ*m.missingMeanZ, 0)
	}
	return m
}
