package main

import (
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// isNotice matches a module's licences and notices, at its top or in a folder of them, and the terms of the Go fonts,
// which are in a README beside those.
var isNotice = regexp.MustCompile(
	`(?i)^([^/]*(licen[cs]e|copying|notice|patents|authors)[^/]*(/[^/]+)?|.*/ttfs/README)$`)

// copyNotices gives each module that is linked into the program, and Go itself, a folder of its notices.
// The fonts come in modules too. environment names the platform, since some modules are linked on only one.
func copyNotices(to, program string, environment []string) {
	const eachModule = `{{with .Module}}{{if not .Main}}{{.Path}}@{{.Version}} {{.Dir}}{{end}}{{end}}`
	modules := strings.Split(goOutput(environment, "list", "-deps", "-f", eachModule, program), "\n")
	modules = append(modules, "go "+goOutput(environment, "env", "GOROOT"))
	for _, module := range slices.Compact(slices.Sorted(slices.Values(modules))) {
		name, source, _ := strings.Cut(module, " ")
		if source == "" {
			continue
		}
		notices := findNotices(os.DirFS(source))
		if len(notices) == 0 {
			log.Fatalf("%s has no licence file, so it can't be distributed", name)
		}
		for _, path := range notices {
			copyFile(filepath.Join(to, name, path), filepath.Join(source, path))
		}
	}
}

func findNotices(module fs.FS) (paths []string) {
	must(fs.WalkDir(module, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && isNotice.MatchString(path) && !strings.HasSuffix(path, ".go") {
			paths = append(paths, path)
		}
		return err
	}))
	return paths
}
