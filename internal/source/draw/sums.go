package draw

import "example.com/imputesim/internal/numeric/fit"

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

// setClass centres the sums, and turns them into a class's moments.
func (s *rowSums) setClass(law *classLaw, out *fit.Class) {
	var meanZ, meanE, zz, ze, ee float64
	if s.observed > 0 {
		meanZ, meanE = s.z/s.observed, s.e/s.observed
	}
	if s.observed > 1 {
		zz, ze, ee = notNegative(s.zz-s.z*meanZ), s.ze-s.z*meanE, notNegative(s.ee-s.e*meanE)
	}
	law.setMeans(out, s.observed, meanZ, meanE)
	law.setSquares(out, zz, ze, ee)

	meanZ, zz = 0, 0
	if s.missing > 0 {
		meanZ = s.missingZ / s.missing
	}
	if s.missing > 1 {
		zz = notNegative(s.missingZZ - s.missingZ*meanZ)
	}
	law.setMissing(out, s.missing, meanZ, zz)
}

// notNegative is max(x, 0), without the cost of its care for NaN and −0.
func notNegative(x float64) float64 {
	if x < 0 {
		return 0
	}
	return x
}
