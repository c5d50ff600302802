package store_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study"
	"example.com/imputesim/internal/study/store"
)

const keys = "n: [10, 400], sampler: [moments, rows], statistics: [naive, eq27], alpha: [1, total], replicates: 7000"

func newPart(t *testing.T, s *scenario.Scenario, shard store.Shard) *store.Part {
	part, err := store.NewPart(s, shard, []string{"my file.yaml"})
	testkit.Must(t, err)
	return part
}

func finish(t *testing.T, s *scenario.Scenario, part *store.Part) *store.Part {
	testkit.Must(t, study.Resumable{Scenario: s, Part: part, Interval: time.Hour}.Finish(t.Context(), engine.Pool{}))
	return part
}

func finished(t *testing.T, keys string, index, of int) *store.Part {
	s := testkit.Scenario(t, keys)
	return finish(t, s, newPart(t, s, store.Shard{Index: index, Of: of}))
}

func folderOf(t *testing.T, parts ...*store.Part) string {
	folder := t.TempDir()
	for i, part := range parts {
		name := strings.Repeat("x", i) + part.Shard.File() // A copy may have any name.
		testkit.Must(t, os.WriteFile(filepath.Join(folder, name), []byte(testkit.Written(t, part.Write)), 0o666))
	}
	return folder
}

func TestShardsMergeToTheSameBytes(t *testing.T) {
	want := testkit.Written(t, testkit.Run(t, keys).WriteCSV)
	for _, shards := range []int{1, 3, 60} {
		parts := []*store.Part{finished(t, keys, 1, shards)} // A second copy counts once.
		for index := 1; index <= shards; index++ {
			parts = append(parts, finished(t, keys, index, shards))
		}
		merged, err := store.Merge(t.Context(), folderOf(t, parts...))
		testkit.Must(t, err)
		if testkit.Written(t, merged.WriteCSV) != want {
			t.Errorf("%d shards give other bytes", shards)
		}
	}
}

func TestShardsAreEven(t *testing.T) {
	for _, keys := range []string{"replicates: 1024000", "n: {from: 2, to: 71, step: 1}, replicates: 100"} {
		s := testkit.Scenario(t, keys)
		for index := 1; index <= 7; index++ {
			_, left := newPart(t, s, store.Shard{Index: index, Of: 7}).Cost(s)
			testkit.Close(t, keys, left, s.Cost()/7, 0.01)
		}
	}
}

func TestMergeRefuses(t *testing.T) {
	first, newerStreams := finished(t, keys, 1, 3), finished(t, keys, 2, 3)
	newerStreams.Streams++
	for want, other := range map[string]*store.Part{
		"seed 2, not 1":     finished(t, keys+", seed: 2", 2, 3),
		"another scenario":  finished(t, keys+", missing: 0.1", 2, 3),
		"a split into 2":    finished(t, keys, 2, 2),
		"stream version":    newerStreams,
		"2/3 is unfinished": newPart(t, testkit.Scenario(t, keys), store.Shard{Index: 2, Of: 3}),
		"part 3/3 is missing; run: imputesim run 'my file.yaml' --shard 3/3 --out ": finished(t, keys, 2, 3),
	} {
		_, err := store.Merge(t.Context(), folderOf(t, first, other))
		testkit.Refused(t, err, want)
	}
}

func TestABadCheckpointIsSetAside(t *testing.T) {
	good := testkit.Written(t, finished(t, keys, 1, 1).Write)
	flipped := []byte(good)
	flipped[len(good)/2] ^= 1
	for content, want := range map[string]string{
		"": "cut short", good[:len(good)-1]: "cut short", string(flipped): "corrupt", strings.Replace(good, "part 1", "part 2", 1): "later imputesim",
		testkit.Written(t, finished(t, keys+", level: 0.01", 1, 1).Write):                  "another scenario",
		testkit.Written(t, finished(t, strings.Replace(keys, "7000", "9", 1), 1, 1).Write): "has 9 replicates",
	} {
		s, path := testkit.Scenario(t, keys), testkit.TempFile(t, store.CheckpointFile, content)
		part := newPart(t, s, store.Whole)
		warning, err := part.Resume(path)
		testkit.Must(t, err)
		testkit.Says(t, warning, want, "set aside")
		if done, _ := part.Cost(s); done != 0 || testkit.ReadFile(t, path+".set-aside-1") != content {
			t.Errorf("%s: it was mixed in or lost", want)
		}
	}
}
