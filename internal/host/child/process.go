package child

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"sync"
	"sync/atomic"
	"time"
)

// process is a started command, with this program's ends of its pipes.
type process struct {
	cmd            *exec.Cmd
	stdin          *os.File
	stdout, stderr output
	kill           func() // Ends the command and all that it started. Only the first call acts.
}

// start makes the pipes itself, because exec closes its own as soon as the command ends, read or not.
func start(command Command, variables []string) (*process, error) {
	p := &process{cmd: exec.Command(command[0], command[1:]...)}
	childIn, stdin, inErr := os.Pipe()
	stdout, childOut, outErr := os.Pipe()
	stderr, childErr, errErr := os.Pipe()
	defer childIn.Close()
	defer childOut.Close()
	defer childErr.Close()
	p.stdin, p.stdout.file, p.stderr.file = stdin, stdout, stderr
	p.cmd.Env = append(os.Environ(), variables...)
	p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = childIn, childOut, childErr
	if err := errors.Join(inErr, outErr, errErr); err != nil {
		return p, err
	}
	kill, err := startGroup(p.cmd)
	p.kill = sync.OnceFunc(kill)
	return p, err
}

// wait waits for the command itself, then ends what it left behind and frees whoever is blocked on its pipes.
func (p *process) wait() error {
	err := p.cmd.Wait()
	p.kill()
	p.stdin.Close()
	p.stdout.drain()
	p.stderr.drain()
	return err
}

func (p *process) close() {
	p.stdin.Close()
	p.stdout.file.Close()
	p.stderr.file.Close()
}

// silence is how long a pipe may be idle, once the command has ended, before it counts as closed. Only a daemon that
// left the process group, as a build server does, can still hold it open then.
const silence = 500 * time.Millisecond

// output is a pipe from the command.
type output struct {
	file     *os.File
	draining atomic.Bool
}

func (o *output) drain() {
	o.draining.Store(true)
	_ = o.file.SetReadDeadline(time.Now().Add(silence)) // Windows has no deadlines, but nothing leaves its jobs.
}

func (o *output) Read(buffer []byte) (int, error) {
	if o.draining.Load() {
		o.drain()
	}
	n, err := o.file.Read(buffer)
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return n, io.EOF
	}
	return n, err
}
