package measure

// Verdict says how a rejection rate stands against its level.
type Verdict string

// The verdicts.
const (
	Calibrated   Verdict = "calibrated"
	Liberal      Verdict = "liberal"
	Conservative Verdict = "conservative"
	Inconclusive Verdict = "inconclusive"
	Undefined    Verdict = "undefined"
	Power        Verdict = "power"
)

// BradleyBand is the range of rates that count as holding a level: the stringent one of Bradley's two.
func BradleyBand(level float64) (low, high float64) { return 0.9 * level, 1.1 * level }

// MinExpectedRejections is the least R·level at which a rate gets a verdict.
const MinExpectedRejections = 10

// Verdicts lists the verdicts.
var Verdicts = []Verdict{Calibrated, Liberal, Conservative, Inconclusive, Undefined, Power}

// Judge gives the verdict on a rate over so many defined replicates.
func Judge(rate Rate, defined int64, target Target) Verdict {
	low, high := BradleyBand(target.Level)
	switch {
	case defined < 2:
		return Undefined
	case target.Effect != 0:
		return Power
	case float64(defined)*target.Level < MinExpectedRejections:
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
