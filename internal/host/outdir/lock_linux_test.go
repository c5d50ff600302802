package outdir

import (
	"os"
	"path/filepath"
	"testing"
)

// NFS refuses an exclusive lock on a file that is open only for reading.
func TestTheLockedFileIsOpenForWriting(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lock")
	held, err := acquire(path)
	if err != nil {
		t.Fatal(err)
	}
	defer release(held)
	descriptors, _ := filepath.Glob("/proc/self/fd/*")
	for _, descriptor := range descriptors {
		if target, _ := os.Readlink(descriptor); target == path {
			// A descriptor's link has the permissions that the file was opened with.
			if info, err := os.Lstat(descriptor); err != nil || info.Mode()&0o200 == 0 {
				t.Errorf("the lock is open as %v, %v", info, err)
			}
			return
		}
	}
	t.Error("the lock's file is not open")
}
