package outdir_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/host/outdir"
)

func text(content string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, content)
		return err
	}
}

func commit(t *testing.T, folder string, names ...string) {
	dir, err := outdir.Guard{}.Open(folder, "run")
	testkit.Must(t, err)
	defer dir.Close()
	for _, name := range names {
		testkit.Must(t, dir.Stage(t.Context(), name, text("ours")))
	}
	testkit.Must(t, dir.StageRecord(t.Context(), "run.json", new(outdir.Files)))
	testkit.Must(t, outdir.Commit(dir))
}

func expectFiles(t *testing.T, folder, want string) {
	t.Helper()
	entries, err := os.ReadDir(folder)
	testkit.Must(t, err)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if got := strings.Join(names, " "); got != want {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func TestOnlyOurOwnStaleFiguresGo(t *testing.T) {
	folder := t.TempDir()
	commit(t, folder, "stale.png", "edited.png", "estimates.csv")
	for _, name := range []string{"edited.png", "users.png"} {
		testkit.Must(t, os.WriteFile(filepath.Join(folder, name), []byte("theirs"), 0o666))
	}
	commit(t, folder, "new.png")
	expectFiles(t, folder, "edited.png estimates.csv new.png run.json users.png")
}

func TestNothingAppearsWithoutACommit(t *testing.T) {
	root := t.TempDir()
	dir, err := outdir.Guard{}.Open(filepath.Join(root, "new", "folder"), "run")
	testkit.Must(t, err)
	testkit.Must(t, dir.Stage(t.Context(), "a.csv", text("whole")))
	testkit.Refused(t, dir.Stage(t.Context(), "b.csv", func(io.Writer) error {
		return errors.New("disk full")
	}), "b.csv", "disk full")
	dir.Close()
	expectFiles(t, root, "")
}

func TestOneHolderAtATime(t *testing.T) {
	folder := t.TempDir()
	first, err := outdir.Guard{}.Open(folder, "run")
	testkit.Must(t, err)
	testkit.Must(t, first.Stage(t.Context(), "a.csv", text("first")))
	_, err = outdir.Guard{}.Open(folder, "run")
	testkit.Refused(t, err, "another imputesim")
	testkit.Must(t, outdir.Commit(first))
	first.Close()
	commit(t, folder)
	expectFiles(t, folder, "a.csv run.json")
}
