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
	file   *outdir.File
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
	file, err := c.guard().OpenFile(path, usualName)
	return outputFile{file: file}, err
}

// stage writes the content, which appears at commitFiles. It doesn't call write if the file is not wanted.
func (o outputFile) stage(ctx context.Context, write func(io.Writer) error) error {
	switch {
	case o.file != nil:
		return o.file.Stage(ctx, write)
	case o.stdout != nil:
		return write(o.stdout)
	}
	return nil
}

func (o outputFile) close() {
	if o.file != nil {
		o.file.Dir.Close()
	}
}

// commitFiles makes staged files appear, together or not at all.
func commitFiles(outputs ...outputFile) error {
	var dirs []*outdir.Dir
	for _, output := range outputs {
		if output.file != nil {
			dirs = append(dirs, output.file.Dir)
		}
	}
	return outdir.Commit(dirs...)
}
