//go:build examples

package pipeline

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/imputesim/estimator"
)

// askPeer gives a script a matrix as CSV, and returns the numbers that it prints.
func askPeer(t *testing.T, program, script string, argument int, matrix [][]float64) (numbers []float64) {
	t.Helper()
	var text strings.Builder
	for _, line := range matrix {
		fmt.Fprintln(&text, strings.ReplaceAll(strings.Trim(fmt.Sprint(line), "[]"), " ", ","))
	}
	command := exec.CommandContext(t.Context(), program, script, strconv.Itoa(argument))
	command.Stdin, command.Stderr = strings.NewReader(text.String()), os.Stderr
	printed, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	for field := range strings.FieldsSeq(string(printed)) {
		number, err := strconv.ParseFloat(field, 64)
		if err != nil {
			t.Fatal(err)
		}
		numbers = append(numbers, number)
	}
	return numbers
}

// awkward makes the first features of a table constant, on in one class alone, constant in each class, and seen once
// in a class.
func awkward(table *estimator.FeatureTable) *estimator.FeatureTable {
	for row := range table.Rows() {
		inClass2 := row >= table.Size1
		if !math.IsNaN(table.Columns[0][row]) {
			table.Columns[0][row] = 20.1
		}
		table.Columns[2][row] = 19
		if inClass2 {
			table.Columns[1][row], table.Columns[2][row] = gap, 21
		}
		if row == table.Size1 {
			table.Columns[3][row] = 22
		} else if inClass2 {
			table.Columns[3][row] = gap
		}
	}
	return keptOf(table)
}

// tied rounds a table to whole numbers.
func tied(table *estimator.FeatureTable) *estimator.FeatureTable {
	for _, values := range table.Columns {
		for row, x := range values {
			values[row] = math.Round(x)
		}
	}
	return table
}

func TestPeerLimma(t *testing.T) {
	for name, table := range map[string]*estimator.FeatureTable{
		"three rows a class": awkward(randomTable(1, 3, 400, 0.25)),
		"ties":               awkward(tied(randomTable(2, 4, 200, 0.2))),
		"more rows":          awkward(randomTable(3, 100, 8, 0.3)),
		"like variances": tableOf(3,
			[]float64{1, 2, 3, 5, 7, 9}, []float64{1, 2, 4, 5, gap, 7}, []float64{0, 2, 3, 4, 5, 7}),
	} {
		want := askPeer(t, cmp.Or(os.Getenv("RSCRIPT"), "Rscript"), "testdata/limma.R", table.Size1, table.Columns)
		wantNear(t, name, resultOf(t, None, Moderated, table).P, want, 1e-6)
	}
}

func TestPeerKNNImputer(t *testing.T) {
	const donors = 5
	python := cmp.Or(os.Getenv("PYTHON"), "python3")
	for name, table := range map[string]*estimator.FeatureTable{
		"more features": awkward(randomTable(1, 20, 120, 0.25)),
		"more rows":     awkward(randomTable(2, 60, 20, 0.2)),
		"ties":          awkward(tied(randomTable(3, 20, 40, 0.2))),
	} {
		for imputer, c := range map[string]struct{ vectors, got [][]float64 }{
			"sample-knn":  {transposed(table.Columns), transposed(filled(t, SampleKNN(donors), table))},
			"feature-knn": {table.Columns, filled(t, FeatureKNN(donors), table)},
		} {
			want, gaps, ties := askPeer(t, python, "testdata/knn.py", donors, c.vectors), 0, 0
			for i, got := range slices.Concat(c.got...) {
				vector, place := i/len(c.got[0]), i%len(c.got[0])
				if math.IsNaN(c.vectors[vector][place]) {
					gaps++
				}
				if near([]float64{got}, want[i:i+1], 1e-12) {
					continue
				}
				// Which of some tied donors scikit-learn takes is an accident of its rounding and its partition.
				ties++
				low, high := tiedRange(c.vectors, vector, place, donors)
				if min(got, want[i]) < low-1e-9 || max(got, want[i]) > high+1e-9 {
					t.Errorf("%s, %s: %v and %v, but ties allow %v to %v", name, imputer, got, want[i], low, high)
				}
			}
			t.Logf("%s, %s: %d of %d gaps differ, within their ties", name, imputer, ties, gaps)
		}
	}
}

// tiedRange is the least and greatest value that a gap can get, over all ways to break ties among its donors.
func tiedRange(vectors [][]float64, vector, place, donors int) (low, high float64) {
	extreme := func(sign float64) float64 {
		others := slices.Delete(slices.Clone(vectors), vector, vector+1)
		slices.SortFunc(others, func(a, b []float64) int { return cmp.Compare(sign*a[place], sign*b[place]) })
		return plainKNN(slices.Insert(others, 0, vectors[vector]), donors)[0][place]
	}
	return extreme(1), extreme(-1)
}
