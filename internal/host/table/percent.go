package table

import "fmt"

// Percent gives a share to two digits, and to three where two would make it 100%.
func Percent(share float64) string {
	switch {
	case share == 0, share == 1, share >= 0.0995 && share < 0.995:
		return fmt.Sprintf("%.0f%%", 100*share)
	case share >= 0.00995:
		return fmt.Sprintf("%.1f%%", 100*share)
	}
	return fmt.Sprintf("%.2f%%", 100*share)
}
