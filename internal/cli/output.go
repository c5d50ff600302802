package cli

import (
	"context"
	"io"

	"example.com/imputesim/internal/host/outdir"
)

// guard keeps a command's outputs off its inputs, and has files that are set aside reported.
func (c *console) guard() outdir.Guard { return outdir.Guard{Inputs: c.inputs, Warn: c.warn} }

// outputFile is where a flag such as --out FILE sends one file: to a path, to standard output, or nowhere.
type outputFile struct {
	dir    *outdir.Dir
	name   string
	stdout io.Writer
}

// openFile proves a path writable before the work starts. In a folder, the file gets usualName.
// The path - is standard output, which then carries nothing else. The caller closes the file.
func (c *console) openFile(path, usualName string) (outputFile, error) {
	switch path {
	case "":
		return outputFile{}, nil
	case "-", "/dev/stdout":
		c.quiet = true
		return outputFile{stdout: c.stdout}, nil
	}
	dir, name, err := c.guard().OpenFile(path, usualName)
	return outputFile{dir: dir, name: name}, err
}

// stage writes the content, which appears at commitFiles. It doesn't call write if the file is not wanted.
func (o outputFile) stage(ctx context.Context, write func(io.Writer) error) error {
	switch {
	case o.dir != nil:
		return o.dir.Stage(ctx, o.name, write)
	case o.stdout != nil:
		return write(o.stdout)
	}
	return nil
}

func (o outputFile) close() {
	if o.dir != nil {
		o.dir.Close()
	}
}

// commitFiles makes staged files appear, together or not at all.
func commitFiles(outputs ...outputFile) error {
	var dirs []*outdir.Dir
	for _, output := range outputs {
		if output.dir != nil {
			dirs = append(dirs, output.dir)
		}
	}
	return outdir.Commit(dirs...)
}
