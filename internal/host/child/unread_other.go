//go:build !linux

package child

import "os"

// unread is 0, since only Linux tells a pipe's writer how many bytes wait in it.
func unread(*os.File) int { return 0 }
