//go:build unix

package main

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
	"time"

	"gonum.org/v1/gonum/stat/distuv"

	"example.com/imputesim/sim"
)

// screen times the reading and testing of a long table and a wide one, against reading alone.
func (b *bench) screen() {
	path := filepath.Join(b.scratch, "table.csv")
	for _, s := range []shape{{1_000_000, 50}, {200, 50_000}} {
		b.must(writeTable(path, s, 0))
		screen := b.screenOf(path).with("--permutations", "0")
		var ratios samples
		for range rounds {
			start := b.ownCPU()
			b.must(readBare(path))
			bare := b.ownCPU() - start
			ratios = append(ratios, b.seconds(screen)/bare)
		}
		what := fmt.Sprintf("`screen`, %d rows × %d features", s.rows, s.features)
		b.report(what+" ÷ a bare read", "", ratios, atMost(4))
		b.peak(what, screen, 200)
	}
}

// shuffles times screen's shuffles with a categorical helper.
func (b *bench) shuffles() {
	path := filepath.Join(b.scratch, "table.csv")
	b.must(writeTable(path, shape{200, 5000}, 20))
	b.report("`screen` on 200 × 5000 with a helper of 20 levels, seconds of CPU", "",
		samples{b.seconds(b.screenOf(path))}, atMost(15))
}

func (b *bench) screenOf(path string) job {
	return program(b.program, "screen", path, "--target", "class", "--helper", "h", "--quiet",
		"--out", filepath.Join(b.scratch, "ranking.csv"))
}

// ownCPU is the seconds of CPU that this process has used.
func (b *bench) ownCPU() float64 {
	var used syscall.Rusage
	b.must(syscall.Getrusage(syscall.RUSAGE_SELF, &used))
	return time.Duration(used.Utime.Nano() + used.Stime.Nano()).Seconds()
}

// writeTable writes features of six digits, a fifth of them missing. With 0 levels, the helper is a number.
func writeTable(path string, s shape, levels int) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	out, random := bufio.NewWriter(file), sim.NewRand(1)
	line := []byte("class,h")
	for i := range s.features {
		line = fmt.Appendf(line, ",x%d", i)
	}
	for row := 0; err == nil && row <= s.rows; row++ {
		_, err = out.Write(append(line, '\n'))
		h := random.NormFloat64()
		line = fmt.Appendf(line[:0], "%d,%.6g", row%2, h)
		if levels > 0 {
			level := int(distuv.UnitNormal.CDF(h) * float64(levels))
			line = fmt.Appendf(line[:0], "%d,level %d", row%2, level)
		}
		for range s.features {
			if line = append(line, ','); random.Float64() < 0.2 {
				line = append(line, "NA"...)
			} else {
				line = strconv.AppendFloat(line, h+random.NormFloat64(), 'g', 6, 64)
			}
		}
	}
	return errors.Join(err, out.Flush(), file.Close())
}

// readBare reads as fast as encoding/csv can, with the record reused.
func readBare(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	reader := csv.NewReader(file)
	for reader.ReuseRecord = true; err == nil; {
		_, err = reader.Read()
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
