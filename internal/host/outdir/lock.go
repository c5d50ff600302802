package outdir

import (
	"errors"
	"os"
	"syscall"

	"github.com/gofrs/flock"
)

var errBusy = errors.New("another imputesim is writing there; wait for it, or choose another --out")

// acquire takes a lock that the operating system holds, so that it ends with the process, however that ends.
func acquire(path string) (*flock.Flock, error) {
	for {
		// NFS grants an exclusive lock only on a file that is open for writing.
		file := flock.New(path, flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
		locked, err := file.TryLock()
		switch {
		case errors.Is(err, errors.ErrUnsupported), errors.Is(err, syscall.ENOLCK):
			return file, nil // Some cluster disks are mounted without locks, and a run must work there too.
		case err != nil:
			return nil, err
		case !locked:
			return nil, errBusy
		}
		// The last holder may have removed the file between our opening and locking it.
		held, _ := file.Stat()
		if current, err := os.Stat(path); err == nil && os.SameFile(held, current) {
			return file, nil
		}
		if err := file.Unlock(); err != nil {
			return nil, err
		}
	}
}

// release removes the file while it is still locked. Windows refuses that,
// and there an open file can't be removed under its holder.
func release(lock *flock.Flock) {
	err := os.Remove(lock.Path())
	_ = lock.Unlock() // The lock ends with the process anyway.
	if err != nil {
		_ = os.Remove(lock.Path())
	}
}
