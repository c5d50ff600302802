// Package testkit holds what the tests of several packages share.
package testkit

import (
	"bytes"
	"encoding/csv"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/numeric/rng"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study"
	"example.com/imputesim/internal/study/summary"
)

// Must stops the test at an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Scenario parses the inside of a one-line YAML mapping.
func Scenario(t testing.TB, keys string) *scenario.Scenario {
	t.Helper()
	s, err := scenario.Parse("test.yaml", []byte("{"+keys+"}"))
	Must(t, err)
	return s
}

// Run simulates a scenario.
func Run(t testing.TB, keys string) *summary.Summary {
	t.Helper()
	result, err := study.Simulate(t.Context(), engine.Pool{}, Scenario(t, keys), nil)
	Must(t, err)
	return result
}

// Agrees fails the test unless got is within 4.5 standard errors of want.
func Agrees(t testing.TB, what string, got, want, se float64) {
	t.Helper()
	if !(math.Abs(got-want) <= measure.DecisiveZ*se) {
		t.Errorf("%s is %v, want %v: z = %.1f", what, got, want, (got-want)/se)
	}
}

// Close fails the test unless got is within a relative tolerance of want.
func Close(t testing.TB, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance*math.Abs(want)) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// Says fails the test unless the text holds every part.
func Says(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%.2000s", part, text)
		}
	}
}

// Refused fails the test unless there is an error that holds every part.
func Refused(t testing.TB, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Errorf("no error; want one with %q", parts)
		return
	}
	Says(t, err.Error(), parts...)
}

// Written is what a writer function writes.
func Written(t testing.TB, write func(io.Writer) error) string {
	t.Helper()
	var buffer bytes.Buffer
	Must(t, write(&buffer))
	return buffer.String()
}

// TempFile writes a new file, and returns its path.
func TempFile(t testing.TB, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	Must(t, os.WriteFile(path, []byte(text), 0o666))
	return path
}

// ReadFile is a file's text.
func ReadFile(t testing.TB, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	Must(t, err)
	return string(text)
}

// Snapshot is every file under a folder, with its content.
func Snapshot(t testing.TB, folder string) map[string]string {
	t.Helper()
	files := map[string]string{}
	Must(t, fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path] = ReadFile(t, folder, path)
		}
		return err
	}))
	return files
}

// Record is a CSV row, by column name.
type Record map[string]string

// Number is a field's value, or NaN if it is not a number.
func (r Record) Number(name string) float64 {
	x, err := strconv.ParseFloat(r[name], 64)
	if err != nil {
		return math.NaN()
	}
	return x
}

// Records parses CSV text.
func Records(t testing.TB, text string) (records []Record) {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	Must(t, err)
	for _, row := range rows[1:] {
		record := Record{}
		for i, name := range rows[0] {
			record[name] = row[i]
		}
		records = append(records, record)
	}
	return records
}

// Rand is a seeded source for making test data.
func Rand(seed uint64) estimator.Rand {
	stream := new(rng.Stream)
	stream.Seek(rng.NewKey(seed, "", "user"), 0)
	return stream
}
