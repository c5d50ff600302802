package draw_test

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"testing"

	"golang.org/x/sys/cpu"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/numeric/rng"
	"example.com/imputesim/internal/source/population"
)

// digests has a line for each law, mechanism and size. One sampler draws all its replicates, so that
// whatever a replicate leaves in the buffers meets the next.
func digests(t *testing.T) (lines []string) {
	for _, law := range population.Laws {
		for _, mechanism := range population.Mechanisms {
			for _, n := range []int{5, 12, 23, 390} {
				p := unlike(n, 0.5, mechanism, law)
				p.RandomClasses = n == 23
				if n == 12 {
					p.SpareHelpers, p.Curvature = 2, 0.3
				}
				s, hash := newSampler(t, p, rng.Version), sha256.New()
				for replicate := range 30_000 / n {
					data, rows := s.held(replicate)
					testkit.Must(t, binary.Write(hash, binary.LittleEndian, data.Classes))
					for _, column := range slices.Concat(rows.Helpers, [][]float64{rows.S}) {
						testkit.Must(t, binary.Write(hash, binary.LittleEndian, column))
					}
				}
				lines = append(lines, fmt.Sprintf("%s, %s, n = %d: %.8x", law, mechanism, n, hash.Sum(nil)))
			}
			p, hash := smallTable(), sha256.New()
			p.Errors, p.Mechanism, p.MeanSpread, p.SDSpread, p.Classes[1].Missing = law, mechanism, 1, 0.3, 0.4
			eachTable(t, p, 300, func(x [][]float64, _ []float64) {
				testkit.Must(t, binary.Write(hash, binary.LittleEndian, slices.Concat(x...)))
			})
			lines = append(lines, fmt.Sprintf("%s, %s, tables: %.8x", law, mechanism, hash.Sum(nil)))
		}
	}
	return lines
}

// The path is chosen at start-up, so the test runs itself again with AVX2 off.
func TestWholeReplicatesAreTheSameOnThePortablePath(t *testing.T) {
	const portable = "cpu.avx2=off"
	if os.Getenv("GODEBUG") == portable {
		if cpu.X86.HasAVX2 {
			t.Fatal("AVX2 is still on")
		}
		fmt.Println(digests(t))
		return
	}
	if !cpu.X86.HasAVX2 {
		t.Skip("there is only one path here")
	}
	again := exec.CommandContext(t.Context(), os.Args[0], "-test.run", "^"+t.Name()+"$")
	again.Env = append(os.Environ(), "GODEBUG="+portable)
	output, err := again.Output()
	testkit.Must(t, err)
	for _, line := range digests(t) {
		testkit.Says(t, string(output), line)
	}
}
