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

	"example.com/imputesim/sim"
)

// screen times the reading and testing of a long table and a wide one, against reading alone.
func (b *bench) screen() {
	path := filepath.Join(b.scratch, "table.csv")
	for _, shape := range [][2]int{{1_000_000, 50}, {200, 50_000}} {
		b.must(writeTable(path, shape[0], shape[1]))
		screen := program(b.program, "screen", path, "--target", "class", "--helper", "h", "--quiet",
			"--permutations", 0, "--out", filepath.Join(b.scratch, "ranking.csv"))
		var ratios samples
		for range rounds {
			start := b.ownCPU()
			b.must(readBare(path))
			bare := b.ownCPU() - start
			ratios = append(ratios, b.seconds(screen)/bare)
		}
		what := fmt.Sprintf("`screen`, %d rows × %d features", shape[0], shape[1])
		b.report(what+" ÷ a bare read", "", ratios, atMost(4))
		b.peak(what, screen, 200)
	}
}

// ownCPU is the seconds of CPU that this process has used.
func (b *bench) ownCPU() float64 {
	var used syscall.Rusage
	b.must(syscall.Getrusage(syscall.RUSAGE_SELF, &used))
	return time.Duration(used.Utime.Nano() + used.Stime.Nano()).Seconds()
}

// writeTable writes features of six digits, a fifth of them missing.
func writeTable(path string, rows, features int) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	out, random := bufio.NewWriter(file), sim.NewRand(1)
	line := []byte("class,h")
	for i := range features {
		line = fmt.Appendf(line, ",x%d", i)
	}
	for row := 0; err == nil && row <= rows; row++ {
		_, err = out.Write(append(line, '\n'))
		h := random.NormFloat64()
		line = fmt.Appendf(line[:0], "%d,%.6g", row%2, h)
		for range features {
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
