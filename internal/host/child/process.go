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
	stdout, stderr *output
	kill           func() // Ends the command and all that it started. Only the first call acts.
}

// live holds the processes that [KillAll] must end.
var live = struct {
	sync.Mutex
	processes map[*process]bool
	closed    bool
}{processes: map[*process]bool{}}

// KillAll ends every running command, with all that it started, and lets no other start. It does not wait for them.
// It is for a program that is about to exit without unwinding, as on a second signal.
func KillAll() {
	live.Lock()
	defer live.Unlock()
	live.closed = true
	for p := range live.processes {
		p.kill()
	}
}

func start(command Command, variable string) (*process, error) {
	childIn, stdin, inErr := os.Pipe()
	stdout, childOut, outErr := os.Pipe()
	stderr, childErr, errErr := os.Pipe()
	defer closeAll(childIn, childOut, childErr)

	cmd := exec.Command(command[0], command[1:]...)
	cmd.Env = append(os.Environ(), variable)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = childIn, childOut, childErr
	p := &process{cmd: cmd, stdin: stdin, stdout: &output{file: stdout}, stderr: &output{file: stderr}}
	err := errors.Join(inErr, outErr, errErr)
	if err == nil {
		err = p.launch()
	}
	if err != nil {
		p.close()
		return nil, err
	}
	return p, nil
}

// launch starts and lists the process under one lock, so that [KillAll] can't miss it.
func (p *process) launch() error {
	live.Lock()
	defer live.Unlock()
	if live.closed {
		return errors.New("the program is exiting")
	}
	kill, err := startGroup(p.cmd)
	if err != nil {
		return err
	}
	p.kill = sync.OnceFunc(kill)
	live.processes[p] = true
	return nil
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
	closeAll(p.stdin, p.stdout.file, p.stderr.file)
	live.Lock()
	defer live.Unlock()
	delete(live.processes, p)
}

func closeAll(files ...*os.File) {
	for _, file := range files {
		file.Close()
	}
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
