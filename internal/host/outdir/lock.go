package outdir

import (
	"errors"
	"os"
	"syscall"

	"github.com/gofrs/flock"
)

// lock is held by the operating system, so it ends with the process, however that ends.
type lock struct{ file *flock.Flock }

var errBusy = errors.New("another imputesim is writing there; wait for it, or choose another --out")

func acquire(path string) (*lock, error) {
	for {
		// NFS grants an exclusive lock only on a file that is open for writing.
		file := flock.New(path, flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
		locked, err := file.TryLock()
		switch {
		case errors.Is(err, errors.ErrUnsupported), errors.Is(err, syscall.ENOLCK):
			return &lock{file}, nil // Some cluster disks are mounted without locks, and a run must work there too.
		case err != nil:
			return nil, err
		case !locked:
			return nil, errBusy
		}
		// The last holder may have removed the file between our opening and locking it.
		held, err := file.Stat()
		if err != nil {
			return nil, errors.Join(err, file.Unlock())
		}
		if current, err := os.Stat(path); err == nil && os.SameFile(held, current) {
			return &lock{file}, nil
		}
		if err := file.Unlock(); err != nil {
			return nil, err
		}
	}
}

// release removes the file while it is still locked. Windows refuses that,
// and there an open file can't be removed under its holder.
func (l *lock) release() {
	err := os.Remove(l.file.Path())
	_ = l.file.Unlock() // The lock ends with the process anyway.
	if err != nil {
		_ = os.Remove(l.file.Path())
	}
}
