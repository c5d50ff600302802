//go:build unix

package child

import (
	"os/exec"
	"syscall"
)

// startGroup starts cmd as the leader of a new process group, and returns what kills that group.
func startGroup(cmd *exec.Cmd) (kill func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // It fails only when the group is empty already.
		_ = cmd.Process.Kill()                              // In case the leader has moved to another group.
	}, nil
}
