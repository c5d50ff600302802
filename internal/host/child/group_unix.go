//go:build unix

package child

import (
	"fmt"
	"os/exec"
	"syscall"
)

// watchdog reads the number of a process group, waits for the end of its input, and kills that group. The input ends
// with this program, even if SIGKILL gives it no chance to tidy up. Linux's Pdeathsig would end only the command
// itself, and leave running what a wrapper script had started.
const watchdog = `read -r group && { read -r _; kill -s KILL -- "-$group"; }`

// startGroup starts cmd as the leader of a new session, and returns what kills its process group. The session has no
// terminal, so a command that opens /dev/tty fails at once. In the background of ours, it would be stopped for good.
func startGroup(cmd *exec.Cmd) (kill func(), err error) {
	watch, dismiss := startWatchdog()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		dismiss()
		return nil, err
	}
	watch(cmd.Process.Pid)
	return func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // It fails only when the group is empty already.
		dismiss()
	}, nil
}

// startWatchdog starts a [watchdog]. Where there is no shell, a command runs unwatched.
func startWatchdog() (watch func(group int), dismiss func()) {
	dog := exec.Command("/bin/sh", "-c", watchdog)
	dog.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // It must outlive a signal to our whole group.
	orders, err := dog.StdinPipe()
	if err != nil || dog.Start() != nil {
		return func(int) {}, func() {}
	}
	watch = func(group int) { _, _ = fmt.Fprintln(orders, group) }
	return watch, func() {
		_ = dog.Process.Kill()
		_ = dog.Wait()
	}
}
