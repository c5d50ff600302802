package store

import (
	"fmt"
	"path/filepath"
	"strings"

	"example.com/imputesim/internal/host/shell"
	"example.com/imputesim/internal/host/table"
)

// mostLines of one kind are printed. Up to so many missing parts each get a line, and more are given as ranges.
const mostLines = 20

func firstFew(lines []string, rest string) []string {
	if len(lines) <= mostLines {
		return lines
	}
	return append(lines[:mostLines], fmt.Sprintf("… and %s more %s", table.Grouped(len(lines)-mostLines), rest))
}

// gaps names the parts that are missing or unfinished, with the commands that rerun them.
func (f *found) gaps(folder string) (faults []string) {
	if f.first == nil {
		return []string{fmt.Sprintf("%s: holds no usable shard; make them with: %s run SCENARIO --shard I/N --out %s",
			folder, shell.Join(f.program), shell.Join(folder))}
	}
	of := f.first.Shard.Of
	var wanted []int
	for index := 1; index <= of; index++ {
		if f.state(index) != "" {
			wanted = append(wanted, index)
		}
	}
	if len(wanted) > mostLines {
		return []string{fmt.Sprintf("%s of %s parts are missing or unfinished: %s; for each as I, run: %s",
			table.Grouped(len(wanted)), table.Grouped(of), strings.Join(firstFew(ranges(wanted), "ranges"), ","),
			f.rerun(fmt.Sprint("I/", of), folder))}
	}
	return each(wanted, func(index int) string {
		shard := Shard{index, of}
		return fmt.Sprintf("part %v is %s; run: %s", shard, f.state(index), f.rerun(shard.String(), folder))
	})
}

// state says what is wrong with a part, or nothing if it is finished.
func (f *found) state(index int) string {
	part := f.parts[index]
	if part == nil {
		return "missing"
	}
	if _, left := part.Cost(); left == 0 {
		return ""
	}
	return "unfinished (" + part.Progress() + ")"
}

// ranges writes rising numbers as sbatch --array takes them: 2-5, or 7.
func ranges(numbers []int) (written []string) {
	for len(numbers) > 0 {
		length := 1
		for length < len(numbers) && numbers[length] == numbers[0]+length {
			length++
		}
		text := fmt.Sprint(numbers[0])
		if length > 1 {
			text += fmt.Sprint("-", numbers[length-1])
		}
		written, numbers = append(written, text), numbers[length:]
	}
	return written
}

// rerun is the line that does a shard.
func (f *found) rerun(shard, folder string) string {
	run := shell.Join(f.program, "run") + " " + shell.Join(f.arguments()...) + " --shard " + shard + " --out "
	command := f.first.command
	if command.Words == nil {
		return run + shell.Join(folder)
	}
	if absolute, err := filepath.Abs(folder); err == nil {
		folder = absolute
	}
	return fmt.Sprintf("(cd %s && %s%s -- %s)",
		shell.Join(command.Folder), run, shell.Join(folder), shell.Join(command.Words...))
}
