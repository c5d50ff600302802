package outdir

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/input"
)

// otherFormats are endings that promise something other than text.
var otherFormats = []string{
	".xlsx", ".xlsm", ".xls", ".ods", ".docx", ".pdf", ".png", ".parquet", ".feather", ".rds", ".rdata", ".sav", ".dta",
	".gz", ".bz2", ".xz", ".zst", ".zip",
}

// OpenFile proves that one text file can be written, and returns its folder and its name there. It will replace a file
// that path names. If path names a folder, the file is usualName in it, and one in its way is set aside. If it names
// a link, the link stays and its target is written.
func (g Guard) OpenFile(path, usualName string) (dir *Dir, name string, err error) {
	info, err := os.Stat(path)
	isFolder := os.IsPathSeparator(path[len(path)-1]) || err == nil && info.IsDir()
	if isFolder {
		path = filepath.Join(path, usualName)
		info, err = os.Stat(path)
	}
	if err == nil && !info.Mode().IsRegular() {
		return nil, "", input.At(path, 0, "is not a plain file; name one, or - for standard output")
	}
	if ending := filepath.Ext(path); slices.Contains(otherFormats, strings.ToLower(ending)) {
		usual := filepath.Ext(usualName)
		return nil, "", input.At(path, 0, "the output is %s text, not %s; end its name in %s",
			strings.ToUpper(usual[1:]), ending, usual)
	}
	if err := g.Inputs.Spare(path); err != nil {
		return nil, "", err
	}
	target, err := follow(path)
	if err != nil {
		return nil, "", err
	}
	name = filepath.Base(target)
	dir, err = g.Open(filepath.Dir(target), name)
	if err != nil {
		return nil, "", err
	}
	dir.past.named = !isFolder
	return dir, name, nil
}

// follow gives the path at the end of a chain of links, where there may be no file yet.
func follow(path string) (string, error) {
	const longestChain = 40 // As in Linux.
	end := path
	for range longestChain {
		folder, name := filepath.Split(end)
		if resolved, err := filepath.EvalSymlinks(folder + "."); err == nil {
			folder = resolved + string(filepath.Separator)
		}
		target, err := os.Readlink(folder + name)
		if err != nil {
			return folder + name, nil //nolint:nilerr // It is not a link.
		}
		end = target
		if !filepath.IsAbs(target) {
			end = folder + target
		}
	}
	return "", input.At(path, 0, "is a link that leads back to itself")
}
