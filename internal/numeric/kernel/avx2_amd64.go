package kernel

import "golang.org/x/sys/cpu"

var useAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT

// The assembly takes whole groups only, but for the sums and the dots. The twin beside each call says what it computes.

// drawAVX2 leaves as a word each draw that needs settling. It lists the groups that have any, as 16 times the group's
// start plus a bit for each such lane, and returns how many there are.
//
//go:noescape
func drawAVX2(state *[4][4]uint64, widths *float64, out []float64, unsettled *uint16) int

//go:noescape
func foldAVX2(x []float64)

//go:noescape
func exponentiateAVX2(x []float64, terms *[14]float64, scale, shift float64)

//go:noescape
func rootsAVX2(out, x []float64)

//go:noescape
func sumAVX2(x []float64) (sum, squares float64)

//go:noescape
func sumPairsAVX2(x, y []float64) (sumX, sumY, xx, xy, yy float64)

//go:noescape
func splitAVX2(intercept, onZ, onE float64, packings *[16][8]uint32, z, e, thresholds, missingZ []float64) int

//go:noescape
func affineAVX2(out, x []float64, scale, shift float64)

//go:noescape
func addDotsAVX2(totals, x []float64, columns [][]float64)

//go:noescape
func topScoresAVX2(tops *float64, lists *int32, stride, splits int, terms *Term, weight float64)

//go:noescape
func distancesAVX2(out []Block, blocks *Block, point []float64, k int) float64

//go:noescape
func atMostAVX2(blocks []Block, limit float64) uint64

//go:noescape
func shortlistAVX2(lists *Shortlists, points [][Points]float32, donors *float32, count int, mask uint32)

//go:noescape
func shiftAVX2(out, x []float64, shift float64) (sum, squares float64)

//go:noescape
func sumObservedAVX2(x []float64, origin float64) (count, sum, squares float64)
