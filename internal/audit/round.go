package audit

import (
	"encoding/csv"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/numeric/rng"
	"example.com/imputesim/internal/screen/scan"
)

// nameProbes picks names that no column has, and that neither R nor pandas would change.
func (a *Audit) nameProbes(count int) {
	prefix := "probe_"
	taken := func(name string) bool { return strings.HasPrefix(strings.ToLower(name), prefix) }
	for taken(a.Target) || slices.ContainsFunc(a.sent, func(c *scan.Column) bool { return taken(c.Name) }) {
		prefix = "null_" + prefix
	}
	for i := range count {
		a.probeNames = append(a.probeNames, fmt.Sprint(prefix, i+1))
	}
}

// round is the table with one set of probes.
type round struct {
	*Audit
	seed    uint64 // The imputer's.
	probes  []probe
	values  [][]float64 // Each probe's, as they are sent.
	altered bool
}

func (a *Audit) newRound(number int) *round {
	var stream rng.Stream
	stream.Seek(rng.NewKey(a.seed, "", "audit"), int64(number))
	random := rand.New(&stream)
	// Consecutive seeds keep the rounds' seeds apart, however few of their bits the imputer gets.
	r := &round{Audit: a, seed: a.firstSeed() + uint64(number)}
	order := random.Perm(len(a.sources))
	for i := range a.probeNames {
		source := a.sources[order[i%len(order)]]
		values := make([]float64, len(a.ClassOf))
		for to, from := range random.Perm(len(values)) {
			values[to] = source.Value(from)
		}
		r.probes, r.values = append(r.probes, probe{round: number, source: source}), append(r.values, values)
	}
	return r
}

func (a *Audit) firstSeed() uint64 {
	var stream rng.Stream
	stream.Seek(rng.NewKey(a.seed, "", "audit's imputer"), 0)
	return stream.Uint64()
}

// write gives the table as plain CSV: the target, the features and the probes.
func (r *round) write(w io.Writer) error {
	header := []string{r.Target}
	for _, c := range r.sent {
		header = append(header, c.Name)
	}
	if _, err := io.WriteString(w, csvLine(append(header, r.probeNames...)...)+"\n"); err != nil {
		return err
	}
	labels := [2]string{csvLine(r.Labels[0]), csvLine(r.Labels[1])}
	var line []byte
	for row, class := range r.ClassOf {
		line = append(line[:0], labels[class]...)
		for _, c := range r.sent {
			line = table.AppendFull(append(line, ','), c.Value(row))
		}
		for _, values := range r.values {
			line = table.AppendFull(append(line, ','), values[row])
		}
		line = append(line, '\n')
		if _, err := w.Write(line); err != nil {
			return err
		}
	}
	return nil
}

func csvLine(fields ...string) string {
	var line strings.Builder
	_ = csv.NewWriter(&line).WriteAll([][]string{fields}) // A strings.Builder can't fail.
	return strings.TrimSuffix(line.String(), "\n")
}
