package input

import (
	"io"
	"io/fs"
	"os"
	"strings"
)

// Files are the files that a command reads, and so must not write.
// They are known by identity, so a link or another spelling of the path is the same file.
type Files []file

type file struct {
	name string
	info fs.FileInfo
}

// Add takes in the file at a path, if there is one.
func (f *Files) Add(path string) {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		*f = append(*f, file{path, info})
	}
}

// AddStandardInput takes in the file that standard input was redirected from, if there is one.
func (f *Files) AddStandardInput(stdin io.Reader) {
	if redirected, ok := stdin.(*os.File); ok {
		if info, err := redirected.Stat(); err == nil && info.Mode().IsRegular() {
			*f = append(*f, file{"standard input", info})
		}
	}
}

// Spare returns an error if writing to path would destroy one of the files.
func (f Files) Spare(path string) error {
	if output, err := os.Stat(path); err == nil {
		for _, in := range f {
			if os.SameFile(in.info, output) {
				return At(in.name, 0, "would be overwritten by the output %s; write that elsewhere", path)
			}
		}
	}
	return nil
}

// Fleeting reports whether a path means something only to this process, as a pipe or /dev/stdin does.
func Fleeting(path string) bool {
	info, err := os.Stat(path)
	isDescriptor := path == "/dev/stdin" || strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/")
	return isDescriptor || err == nil && !info.Mode().IsRegular()
}
