package gram

import "golang.org/x/sys/cpu"

func init() {
	if cpu.X86.HasAVX2 {
		productTile, distanceTile, greatest = productsAVX2, distancesAVX2, greatestAVX2
		roughProducts = roughProductsAVX2
	}
}

//go:noescape
func productsAVX2(out []float64, stride int, xs, ys []float64)

//go:noescape
func distancesAVX2(out []float64, stride int, xs, ys []float64)

//go:noescape
func greatestAVX2(values []float64) int

//go:noescape
func roughProductsAVX2(out []float64, stride int, xs, ys []pairs)
