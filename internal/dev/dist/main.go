// Command dist builds an archive of the program, its manual and its licence notices for each platform, and their
// checksums, in dist/. It runs at the top of the repository, and takes the version that names the archives and
// the linker's flags.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const (
	folder  = "dist"
	program = "./cmd/imputesim"
	scratch = "bin/scratch/dist"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: dist VERSION LDFLAGS")
	}
	must(os.MkdirAll(folder, 0o777))
	var checksums []byte
	for _, system := range []string{"linux", "darwin", "windows"} {
		for _, processor := range []string{"amd64", "arm64"} {
			name, archive := build(os.Args[1], os.Args[2], system, processor)
			must(os.WriteFile(filepath.Join(folder, name), archive, 0o666))
			fmt.Println(filepath.Join(folder, name))
			checksums = fmt.Appendf(checksums, "%x  %s\n", sha256.Sum256(archive), name)
		}
	}
	must(os.WriteFile(filepath.Join(folder, "SHA256SUMS"), checksums, 0o666))
}

func must(errs ...error) {
	if err := errors.Join(errs...); err != nil {
		log.Fatal(err)
	}
}

// build makes one platform's archive, which unpacks into a folder of its own name.
func build(version, ldflags, system, processor string) (name string, archive []byte) {
	name = fmt.Sprintf("imputesim-%s-%s-%s", version, system, processor)
	top := filepath.Join(scratch, name)
	must(os.RemoveAll(scratch), os.CopyFS(filepath.Join(top, "docs"), os.DirFS("docs")))
	copyFile(filepath.Join(top, "README.md"), "README.md")
	environment := []string{"CGO_ENABLED=0", "GOOS=" + system, "GOARCH=" + processor}
	goOutput(environment, "build", "-trimpath", "-ldflags=-s -w "+ldflags, "-o", top, program)
	copyNotices(filepath.Join(top, "licences"), program, environment)

	var packed bytes.Buffer
	if system == "windows" {
		w := zip.NewWriter(&packed)
		must(w.AddFS(os.DirFS(scratch)), w.Close())
		return name + ".zip", packed.Bytes()
	}
	compressed := gzip.NewWriter(&packed)
	w := tar.NewWriter(compressed)
	must(w.AddFS(os.DirFS(scratch)), w.Close(), compressed.Close())
	return name + ".tar.gz", packed.Bytes()
}

func goOutput(environment []string, arguments ...string) string {
	cmd := exec.Command("go", arguments...)
	cmd.Env, cmd.Stderr = append(os.Environ(), environment...), os.Stderr
	output, err := cmd.Output()
	must(err)
	return strings.TrimSpace(string(output))
}

func copyFile(to, from string) {
	content, err := os.ReadFile(from)
	must(err, os.MkdirAll(filepath.Dir(to), 0o777), os.WriteFile(to, content, 0o666))
}
