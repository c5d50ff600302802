package measure

// Verdict says how an error rate stands against its level.
type Verdict string

// The verdicts.
const (
	Calibrated   Verdict = "calibrated"
	Controlled   Verdict = "controlled"
	Liberal      Verdict = "liberal"
	Conservative Verdict = "conservative"
	Inconclusive Verdict = "inconclusive"
	Undefined    Verdict = "undefined"
	Power        Verdict = "power"
)

// BradleyBand is the range of rates that count as holding a level: within a tenth of it.
// That is the stringent criterion of Bradley (1978), "Robustness?".
func BradleyBand(level float64) (low, high float64) { return 0.9 * level, 1.1 * level }

// MinExpectedRejections is the least R·level at which a rate gets a verdict.
const MinExpectedRejections = 10

// Enough reports whether the defined replicates are enough for a verdict at a level.
func Enough(defined int64, level float64) bool {
	return float64(defined)*level >= MinExpectedRejections
}

// Judge gives the verdict on a rejection rate, by where its interval lies against [BradleyBand].
// defined is the number of replicates that the rate rests on.
func Judge(rate Rate, defined int64, target Target) Verdict {
	low, high := BradleyBand(target.Level)
	switch {
	case defined < 2:
		return Undefined
	case target.Effect != 0:
		return Power
	case !Enough(defined, target.Level):
		return Inconclusive
	case rate.Low > high:
		return Liberal
	case rate.High < low:
		return Conservative
	case rate.Low >= low && rate.High <= high:
		return Calibrated
	}
	return Inconclusive
}
