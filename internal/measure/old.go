package measure

// Deprecated: use a [Set].
var (
	All      = OneFeature.Measures
	Verdicts = OneFeature.Verdicts
	Named    = OneFeature.Named
)

// Deprecated: use [Set.Read].
func (s *Statistic) Measure(replicates int64, target Target) Measures {
	return OneFeature.Read(s, replicates, target)
}
