// Package version says which build of the program this is, so that a result can be traced to its code.
//
// The Makefile stamps it with what git describes. A plain go build or go install gets Go's own record of the tag or
// commit. Where that is turned off, or there is no git, the binary's checksum still tells one build from another.
package version

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"
	"sync"
)

// described is set by the linker.
var described string

// archived becomes the commit when git archive exports this file: see .gitattributes.
const archived = "$Format:%h$"

// String is the version.
var String = sync.OnceValue(func() string {
	if described != "" {
		return described
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version
	}
	if !strings.HasPrefix(archived, "$") {
		return archived
	}
	return "unstamped-" + ExecutableDigest()
})

// ExecutableDigest tells apart even the builds that git doesn't: it is the start of the binary's SHA-256.
var ExecutableDigest = sync.OnceValue(func() string {
	path, err := os.Executable()
	if err != nil {
		return "unknown"
	}
	file, err := os.Open(path)
	if err != nil {
		return "unknown"
	}
	defer file.Close()
	digest := sha256.New()
	if _, err := io.Copy(digest, file); err != nil {
		return "unknown"
	}
	return fmt.Sprintf("sha256-%.6x", digest.Sum(nil))
})
