package outdir_test

import (
	"maps"
	"os"
	"path/filepath"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/host/outdir"
)

// commitTwo writes a table and a page, with the given content, into each of two folders.
func commitTwo(t *testing.T, root, content string) error {
	var dirs []*outdir.Dir
	for _, folder := range []string{"a", "b"} {
		dir, err := outdir.Guard{}.Open(filepath.Join(root, folder), "run")
		testkit.Must(t, err)
		defer dir.Close()
		for _, name := range []string{"page.html", "table.csv", content + ".png"} {
			testkit.Must(t, dir.Stage(t.Context(), name, text(content)))
		}
		testkit.Must(t, dir.StageRecord(t.Context(), "run.json", new(outdir.Files)))
		dirs = append(dirs, dir)
	}
	return outdir.Commit(dirs...)
}

func TestAnyRefusedRenameLeavesEveryFolderAsItWas(t *testing.T) {
	root := t.TempDir()
	testkit.Must(t, commitTwo(t, root, "old"))
	testkit.Must(t, os.WriteFile(filepath.Join(root, "a", "table.csv"), []byte("edited"), 0o666))
	before := testkit.Snapshot(t, root)
	const renames = 2 * (4 + 4) // In each folder, four files go and four come.
	for nth := 1; nth <= renames; nth++ {
		outdir.RefuseRename(t, nth)
		testkit.Refused(t, commitTwo(t, root, "new"), "can't replace", "No result was changed")
		if after := testkit.Snapshot(t, root); !maps.Equal(before, after) {
			t.Fatalf("with rename %d refused, the folders hold %v", nth, after)
		}
		expectFiles(t, filepath.Join(root, "a"), "old.png page.html run.json table.csv")
	}
	outdir.RefuseRename(t, renames+1)
	testkit.Must(t, commitTwo(t, root, "new"))
	expectFiles(t, filepath.Join(root, "a"), "earlier-1 new.png page.html run.json table.csv")
	expectFiles(t, filepath.Join(root, "a", "earlier-1"), "table.csv")
	expectFiles(t, filepath.Join(root, "b"), "new.png page.html run.json table.csv")
}

func TestARecordCannotNameAFileOutsideItsFolder(t *testing.T) {
	outside := testkit.TempFile(t, "figure.png", "theirs")
	folder := filepath.Join(filepath.Dir(outside), "out")
	testkit.Must(t, os.Mkdir(folder, 0o777))
	record := `{"files": {"../figure.png": "` + outdir.DigestOf(outside) + `"}}`
	testkit.Must(t, os.WriteFile(filepath.Join(folder, "run.json"), []byte(record), 0o666))
	commit(t, folder)
	expectFiles(t, filepath.Dir(outside), "figure.png out")
}
