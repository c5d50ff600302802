//go:build !amd64

package kernel

// Nothing calls the functions below: they let the callers compile unchanged.
var useAVX2 = false

const noAVX2 = "kernel: AVX2 on another processor"

func drawAVX2(*[4][4]uint64, *float64, []float64, *uint16) int { panic(noAVX2) }

func foldAVX2([]float64) { panic(noAVX2) }

func exponentiateAVX2([]float64, *[14]float64, float64, float64) { panic(noAVX2) }

func rootsAVX2(_, _ []float64) { panic(noAVX2) }

func sumAVX2([]float64) (_, _ float64) { panic(noAVX2) }

func sumPairsAVX2(_, _ []float64) (_, _, _, _, _ float64) { panic(noAVX2) }

func splitAVX2(_, _, _ float64, _ *[16][8]uint32, _, _, _, _ []float64) int { panic(noAVX2) }

func affineAVX2(_, _ []float64, _, _ float64) { panic(noAVX2) }

func addDotsAVX2(_, _ []float64, _ [][]float64) { panic(noAVX2) }

func topScoresAVX2(*float64, *int32, int, int, *Term, float64) { panic(noAVX2) }

func distancesAVX2([]Block, *Block, []float64, int) float64 { panic(noAVX2) }

func atMostAVX2([]Block, float64) uint64 { panic(noAVX2) }

func shortlistAVX2(*Shortlists, [][Points]float32, *float32, int, uint32) { panic(noAVX2) }

func shiftAVX2(_, _ []float64, _ float64) (_, _ float64) { panic(noAVX2) }

func sumObservedAVX2([]float64, float64) (_, _, _ float64) { panic(noAVX2) }
