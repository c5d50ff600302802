package child

import (
	"os"

	"golang.org/x/sys/unix"
)

// unread counts the bytes that wait in a pipe. It is 0 once the pipe is closed.
func unread(pipe *os.File) (count int) {
	if raw, err := pipe.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { count, _ = unix.IoctlGetInt(int(fd), unix.TIOCINQ) })
	}
	return count
}
