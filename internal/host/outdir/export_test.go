package outdir

import (
	"os"
	"syscall"
	"testing"
)

// RefuseRename makes the nth rename from now fail, counted from 1, until the test ends.
func RefuseRename(t *testing.T, nth int) {
	t.Cleanup(func() { rename = os.Rename })
	rename = func(from, to string) error {
		nth--
		if nth == 0 {
			return &os.LinkError{Op: "rename", Old: from, New: to, Err: syscall.EBUSY}
		}
		return os.Rename(from, to)
	}
}
