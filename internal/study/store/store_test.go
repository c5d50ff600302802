package store_test

import (
	"context"
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/numeric/rng"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/store"
	"example.com/imputesim/internal/study/summary"
)

const (
	keys = "n: [10, 400], sampler: [moments, rows], imputation: [pooled, mean], statistics: [naive, eq27], " +
		"alpha: [1, total], level: [0.05, 0.01], replicates: 3000"
	released = "../../../cmd/imputesim/testdata/v1/stored"
)

func newPart(s *scenario.Scenario, index, of int, command ...string) *store.Part {
	return store.NewPart(s, store.Shard{Index: index, Of: of}, []string{"my file.yaml"}, command)
}

func finish(t *testing.T, part *store.Part) *store.Part {
	testkit.Must(t, part.Job(engine.Options{}).Run(t.Context(), engine.Pool{}, part.Add))
	return part
}

func finished(t *testing.T, keys string, index, of int) *store.Part {
	return finish(t, newPart(testkit.Scenario(t, keys), index, of))
}

func file(t *testing.T, part *store.Part) string { return testkit.Written(t, part.Write) }

func folderOf(t *testing.T, files ...string) string {
	folder := t.TempDir()
	for i, content := range files {
		name := strings.Repeat("x", i+1) + ".part" // A copy may have any name.
		testkit.Must(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o666))
	}
	return folder
}

// merged is a run joined from its shards, with the notes on them.
type merged struct {
	*store.Part
	notes string
}

func merge(t *testing.T, files ...string) (merged, error) {
	whole, notes, err := store.Merge(t.Context(), folderOf(t, files...), method.Standard, "imputesim")
	return merged{whole, strings.Join(notes, "\n")}, err
}

func summarise(t *testing.T, whole merged) *summary.Summary {
	result, err := whole.Summary()
	testkit.Must(t, err)
	return result
}

// resume gives a part a saved file, and returns the warnings and whether any work was taken over.
func resume(t *testing.T, part *store.Part, content string) (warnings string, resumed bool) {
	path := testkit.TempFile(t, store.CheckpointFile, content)
	said, err := part.Resume(t.Context(), path)
	testkit.Must(t, err)
	done, _ := part.Cost()
	if done == 0 && testkit.ReadFile(t, path+".set-aside-1") != content {
		t.Error("the file was lost")
	}
	return strings.Join(said, "\n"), done > 0
}

func TestShardsMergeToTheSameBytes(t *testing.T) {
	for _, keys := range []string{keys, keys + ", stream: 1"} {
		want := testkit.Written(t, testkit.Run(t, keys).WriteCSV)
		for _, shards := range []int{1, 3, 60} {
			files := []string{file(t, finished(t, keys, 1, shards))} // A second copy counts once.
			for index := 1; index <= shards; index++ {
				files = append(files, file(t, finished(t, keys, index, shards)))
			}
			merged, err := merge(t, files...)
			testkit.Must(t, err)
			if testkit.Written(t, summarise(t, merged).WriteCSV) != want {
				t.Errorf("%d shards give other bytes", shards)
			}
		}
	}
}

func TestShardsAreEven(t *testing.T) {
	for _, keys := range []string{
		"replicates: 1024000",
		"n: {from: 2, to: 71, step: 1}, replicates: 100",
		"mu_2: {from: 1, to: 14, step: 1}, known_a: {from: 1, to: 7, step: 1}, imputation: known, sampler: rows, " +
			"replicates: 100",
	} {
		s := testkit.Scenario(t, keys)
		for index := 1; index <= 7; index++ {
			_, left := newPart(s, index, 7).Cost()
			testkit.Close(t, keys, left, s.Cost()/7, 0.01)
		}
	}
}

func TestOneShardDrawsADatasetForAllItsCells(t *testing.T) {
	s := testkit.Scenario(t, "n: [20, 30], imputation: [pooled, mean, median], sampler: rows")
	job := newPart(s, 2, 5).Job(engine.Options{})
	for _, group := range [][]int{{0, 1, 2}, {3, 4, 5}} {
		if first := job.ToDo(group[0]); job.ToDo(group[1]) != first || job.ToDo(group[2]) != first {
			t.Errorf("the cells %v have one population, and different blocks to do", group)
		}
	}
}

func TestARunKeepsItsOwnBlockSizes(t *testing.T) {
	const keys = "n: [10, 20], replicates: 3000"
	retuned := func(index, of int) *store.Part {
		part := newPart(testkit.Scenario(t, keys), index, of)
		part.SetBatch(100) // As a release with other defaults would cut it.
		return finish(t, part)
	}
	want := testkit.Written(t, summarise(t, merged{Part: retuned(1, 1)}).WriteCSV)
	whole, err := merge(t, file(t, retuned(1, 2)), file(t, retuned(2, 2)))
	testkit.Must(t, err)
	if testkit.Written(t, summarise(t, whole).WriteCSV) != want {
		t.Error("the shards give other bytes")
	}
	part := newPart(testkit.Scenario(t, keys), 1, 2)
	warnings, resumed := resume(t, part, file(t, retuned(1, 2)))
	if !resumed || file(t, finish(t, part)) != file(t, retuned(1, 2)) {
		t.Errorf("the shard went on in other blocks: %s", warnings)
	}
	_, err = merge(t, file(t, retuned(1, 2)), file(t, finished(t, keys, 2, 2)))
	testkit.Refused(t, err, "other blocks")
}

func TestMergeRefuses(t *testing.T) {
	first := file(t, finished(t, keys, 1, 3))
	for want, other := range map[string]*store.Part{
		"seed 2, not 1":     finished(t, keys+", seed: 2", 2, 3),
		"another scenario":  finished(t, keys+", missing: 0.1", 2, 3),
		"a split into 2":    finished(t, keys, 2, 2),
		"2/3 is unfinished": newPart(testkit.Scenario(t, keys), 2, 3),
		"version 1, not 2; run the newer one again with --set stream=1": finished(t, keys+", stream: 1", 2,
			3),
		"part 3/3 is missing; run: imputesim run 'my file.yaml' --shard 3/3 --out ": finished(t, keys, 2, 3),
	} {
		_, err := merge(t, first, file(t, other))
		testkit.Refused(t, err, want)
	}
}

func TestManyMissingPartsAreGivenAsRanges(t *testing.T) {
	var files []string
	for _, index := range []int{1, 3, 500} {
		files = append(files, file(t, finished(t, keys, index, 100_000)))
	}
	_, err := merge(t, append(files, make([]string, 30)...)...)
	testkit.Refused(t, err, "99,997 of 100,000 parts", ": 2,4-499,501-100000;", "--shard I/100000", "10 more files")
	if lines := strings.Count(err.Error(), "\n"); lines > 25 {
		t.Errorf("%d lines", lines)
	}
}

func TestABadCheckpointIsSetAside(t *testing.T) {
	part := finished(t, keys, 1, 1)
	good := file(t, part)
	flipped := []byte(good)
	flipped[len(good)/2] ^= 1
	laterStream := testkit.Written(t, func(w io.Writer) error { return part.WriteAsIf(w, rng.Version+1) })
	part.Trees[0][0].Tally.Replicates--
	for content, want := range map[string]string{
		"": "cut short", good[:20]: "cut short", good[:len(good)-1]: "cut short", string(flipped): "corrupt",
		"PK\x03\x04 weights":                         "not imputesim's",
		strings.Replace(good, "part 3", "part 4", 1): "format 4, from a later imputesim",
		laterStream:   "stream version 3, from a later imputesim",
		file(t, part): "other blocks",
		file(t, finished(t, keys+", missing: 0.1", 1, 1)):                 "another scenario",
		file(t, finished(t, keys, 1, 2)):                                  "a split into 2",
		file(t, finished(t, strings.Replace(keys, "3000", "9", 1), 1, 1)): "has 9 replicates",
	} {
		warnings, resumed := resume(t, newPart(testkit.Scenario(t, keys), 1, 1), content)
		testkit.Says(t, warnings, want, "set aside")
		if resumed {
			t.Errorf("%s: it was mixed in", want)
		}
	}
}

func TestAStrayDownloadIsNotHeldInMemory(t *testing.T) {
	folder := folderOf(t, file(t, finished(t, keys, 1, 1)), "a film", "imputesim part 2\n")
	testkit.Must(t, os.Truncate(filepath.Join(folder, "xx.part"), 256<<20))
	testkit.Must(t, os.Truncate(filepath.Join(folder, "xxx.part"), 64<<20))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, notes, err := store.Merge(t.Context(), folder, method.Standard, "imputesim")
	runtime.ReadMemStats(&after)
	testkit.Must(t, err)
	testkit.Says(t, strings.Join(notes, "\n"), "xx.part is not imputesim's", "xxx.part is cut short")
	if used := after.TotalAlloc - before.TotalAlloc; used > 16<<20 {
		t.Errorf("merging allocated %d bytes", used)
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if _, _, err := store.Merge(stopped, folder, method.Standard, "imputesim"); !errors.Is(err, context.Canceled) {
		t.Errorf("an interrupted merge gave %v", err)
	}
}

func TestMeasuresAreStoredByName(t *testing.T) {
	part, whole := finished(t, keys, 1, 1), testkit.Run(t, keys)
	last := len(measure.Tallied) - 1
	merged, err := merge(t, testkit.Written(t, func(w io.Writer) error {
		return part.WriteAsIf(w, rng.Version, last, -1, 0)
	}))
	testkit.Must(t, err)
	testkit.Says(t, merged.notes, "kept no", measure.Tallied[1].Name)
	wantRows := slices.Collect(whole.Rows())
	for i, row := range slices.Collect(summarise(t, merged).Rows()) {
		for _, m := range measure.OneFeature.Measures {
			dropped := slices.Contains(measure.Tallied[1:last], m)
			if got, want := row.Of(m), wantRows[i].Of(m); dropped != math.IsNaN(got.Value) || !dropped && got != want {
				t.Fatalf("%s: %s is %v, and was %v", row.Name(), m.Name, got, want)
			}
		}
	}
}

func TestAReleasedCheckpointKeepsItsStream(t *testing.T) {
	for more, resumes := range map[string]bool{
		"": true, "stream: 1": true, "stream: 2": false, "curvature: 0.5": false,
	} {
		s, err := scenario.Loader{Methods: method.Standard}.Parse("s.yaml",
			[]byte(testkit.ReadFile(t, released, "scenario.yaml")+more))
		testkit.Must(t, err)
		warnings, resumed := resume(t, newPart(s, 1, 1), testkit.ReadFile(t, released, store.CheckpointFile))
		if resumed != resumes || (s.Stream == 1) != resumes {
			t.Errorf("with %q, resumed is %v, on stream %d: %s", more, resumed, s.Stream, warnings)
		}
	}
}

func TestStreamsAreAlikeWhereNoRowsAreDrawn(t *testing.T) {
	const keys = "n: [10, 20], replicates: 5000"
	old := file(t, finished(t, keys+", stream: 1", 1, 2))
	merged, err := merge(t, old, file(t, finished(t, keys, 2, 2)))
	testkit.Must(t, err)
	if testkit.Written(t, summarise(t, merged).WriteCSV) != testkit.Written(t, testkit.Run(t, keys).WriteCSV) {
		t.Error("the streams' shards give other bytes")
	}
	if warnings, resumed := resume(t, newPart(testkit.Scenario(t, keys+", stream: 2"), 1, 2), old); !resumed ||
		warnings != "" {
		t.Errorf("resumed is %v: %s", resumed, warnings)
	}
}

func TestACommandIsComparedAndItsScriptWatched(t *testing.T) {
	t.Chdir(filepath.Dir(testkit.TempFile(t, "mine.R", "one")))
	s, err := scenario.Loader{Methods: method.Standard, Command: true}.Parse("s.yaml", []byte("replicates: 100"))
	testkit.Must(t, err)
	first := file(t, finish(t, newPart(s, 1, 2, "Rscript", "mine.R")))

	_, err = merge(t, first)
	testkit.Refused(t, err, "run: (cd ", " --shard 2/2 --out /", " -- Rscript mine.R)")
	_, err = merge(t, first, file(t, finish(t, newPart(s, 2, 2, "Rscript", "other.R"))))
	testkit.Refused(t, err, "made with the command Rscript other.R, not the command Rscript mine.R")
	if warnings, resumed := resume(t, newPart(testkit.Scenario(t, "replicates: 100"), 1, 2), first); resumed {
		t.Errorf("a run with no command resumed: %s", warnings)
	}
	if warnings, resumed := resume(t, newPart(s, 1, 2, "Rscript", "mine.R"), first); !resumed || warnings != "" {
		t.Errorf("resumed is %v: %s", resumed, warnings)
	}

	testkit.Must(t, os.WriteFile("mine.R", []byte("two"), 0o666))
	if warnings, resumed := resume(t, newPart(s, 1, 2, "Rscript", "mine.R"), first); !resumed ||
		!strings.Contains(warnings, "has changed") {
		t.Errorf("resumed is %v: %s", resumed, warnings)
	}
	merged, err := merge(t, first, file(t, finish(t, newPart(s, 2, 2, "Rscript", "mine.R"))))
	testkit.Must(t, err)
	testkit.Says(t, merged.notes, "not the same for all the parts")
}
