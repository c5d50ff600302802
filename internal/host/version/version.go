// Package version says which build of the program this is, so that a result can be traced to its code.
//
// The Makefile stamps it with what git describes. A plain go build or go install gets Go's own record of the tag or
// commit. Where that is turned off, or there is no git, the binary's checksum still tells one build from another.
package version

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"math"
	"os"
	"runtime/debug"
	"strings"
	"sync"
)

// described is set by the linker.
var described string

// archived becomes the commit when git archive exports this file: see .gitattributes.
const archived = "$Format:%h$"

const module = "example.com/imputesim"

// String is the version of the running program. In one built on package sim, that is the user's own.
var String = sync.OnceValue(func() string {
	build := buildInfo()
	switch {
	case described != "":
		return described
	case strings.HasPrefix(build.Main.Version, "v"):
		return build.Main.Version
	case build.Main.Path == module && !strings.HasPrefix(archived, "$"):
		return archived
	}
	return "unstamped-" + ExecutableDigest()
})

// Imputesim is the version of this module, which a program built on package sim has among its dependencies.
func Imputesim() string { return cmp.Or(among(buildInfo().Deps), String()) }

// among is this module's version in a list, as go version -m words it, or nothing if it is not there.
func among(dependencies []*debug.Module) string {
	for _, m := range dependencies {
		switch {
		case m.Path != module:
		case m.Replace != nil:
			return strings.TrimSpace(fmt.Sprintf("%s => %s %s", m.Version, m.Replace.Path, m.Replace.Version))
		default:
			return m.Version
		}
	}
	return ""
}

func buildInfo() *debug.BuildInfo {
	build, _ := debug.ReadBuildInfo()
	return cmp.Or(build, new(debug.BuildInfo))
}

// ExecutableDigest tells apart even the builds that git doesn't: it is the start of the binary's SHA-256.
var ExecutableDigest = sync.OnceValue(func() string { return digestOfFirst(math.MaxInt64) })

// BuildDigest does so in a hundredth of the time, unless the build turned off Go's build ID. That is a hash of
// the whole binary, which the linker puts in its first 32 kB.
func BuildDigest() string { return digestOfFirst(64 << 10) }

func digestOfFirst(bytes int64) string {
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
	if _, err := io.Copy(digest, io.LimitReader(file, bytes)); err != nil {
		return "unknown"
	}
	return fmt.Sprintf("sha256-%.6x", digest.Sum(nil))
}
