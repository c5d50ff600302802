// Command dist builds an archive of the program and its manual for each platform, and their checksums, in dist/.
// It runs at the top of the repository, and takes the version that names the archives and the linker's flags.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
)

const folder = "dist"

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: dist VERSION LDFLAGS")
	}
	if err := buildAll(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func buildAll(version, ldflags string) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	var checksums []byte
	for _, system := range []string{"linux", "darwin", "windows"} {
		for _, processor := range []string{"amd64", "arm64"} {
			name, archive, err := build(version, ldflags, system, processor)
			if err != nil {
				return fmt.Errorf("%s/%s: %w", system, processor, err)
			}
			if err := os.WriteFile(filepath.Join(folder, name), archive, 0o666); err != nil {
				return err
			}
			fmt.Println(filepath.Join(folder, name))
			checksums = fmt.Appendf(checksums, "%x  %s\n", sha256.Sum256(archive), name)
		}
	}
	return os.WriteFile(filepath.Join(folder, "SHA256SUMS"), checksums, 0o666)
}

// build makes one platform's archive, which unpacks into a folder of its own name.
func build(version, ldflags, system, processor string) (name string, archive []byte, err error) {
	scratch, err := os.MkdirTemp("", "imputesim-dist")
	if err != nil {
		return "", nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	name = fmt.Sprintf("imputesim-%s-%s-%s", version, system, processor)
	top := filepath.Join(scratch, name)
	if err := copyManual(top); err != nil {
		return "", nil, err
	}
	compile := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w "+ldflags, "-o", top, "./cmd/imputesim")
	compile.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+processor)
	compile.Stderr = os.Stderr
	if err := compile.Run(); err != nil {
		return "", nil, err
	}
	if system == "windows" {
		archive, err = zipped(os.DirFS(scratch))
		return name + ".zip", archive, err
	}
	archive, err = tarred(os.DirFS(scratch))
	return name + ".tar.gz", archive, err
}

func copyManual(to string) error {
	if err := os.CopyFS(filepath.Join(to, "docs"), os.DirFS("docs")); err != nil {
		return err
	}
	readme, err := os.ReadFile("README.md")
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(to, "README.md"), readme, 0o666)
}

func zipped(files fs.FS) ([]byte, error) {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	err := errors.Join(w.AddFS(files), w.Close())
	return archive.Bytes(), err
}

func tarred(files fs.FS) ([]byte, error) {
	var archive bytes.Buffer
	compressed := gzip.NewWriter(&archive)
	w := tar.NewWriter(compressed)
	err := errors.Join(w.AddFS(files), w.Close(), compressed.Close())
	return archive.Bytes(), err
}
