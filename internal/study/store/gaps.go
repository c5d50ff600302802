package store

import (
	"fmt"
	"path/filepath"
	"strings"

	"example.com/imputesim/internal/host/shell"
	"example.com/imputesim/internal/host/table"
)

// mostLines of one kind are printed. More missing parts than that are given as ranges.
const mostLines = 20

// firstFew keeps the first lines, and counts the rest.
func firstFew(lines []string, rest string) []string {
	if len(lines) <= mostLines {
		return lines
	}
	return append(lines[:mostLines], fmt.Sprintf("… and %s more %s", table.Grouped(len(lines)-mostLines), rest))
}

// gaps names the parts that are missing or unfinished, with the commands that rerun them.
func (f *found) gaps(program, folder string) (faults []string) {
	if f.whole == nil {
		return []string{fmt.Sprintf("%s: holds no usable shard; make them with: %s run SCENARIO --shard I/N --out %s",
			folder, shell.Join(program), shell.Join(folder))}
	}
	of := f.whole.Shard.Of
	var wanted []int
	for index := 1; index <= of; index++ {
		if f.state(index) != "" {
			wanted = append(wanted, index)
		}
	}
	if len(wanted) > mostLines {
		return []string{fmt.Sprintf("%s of %s parts are missing or unfinished: %s; for each as I, run: %s",
			table.Grouped(len(wanted)), table.Grouped(of), strings.Join(firstFew(ranges(wanted), "ranges"), ","),
			f.whole.rerun(program, fmt.Sprint("I/", of), folder))}
	}
	for _, index := range wanted {
		shard := Shard{index, of}
		rerun := f.whole.rerun(program, shard.String(), folder)
		faults = append(faults, fmt.Sprintf("part %v is %s; run: %s", shard, f.state(index), rerun))
	}
	return faults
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

// rerun is the line that does a shard of the part's run, from any folder.
func (p *Part) rerun(program, shard, folder string) string {
	run := shell.Join(program, "run") + " " + shell.Join(p.Arguments...) + " --shard " + shard + " --out "
	command := p.command
	if command.Words == nil {
		return run + shell.Join(folder)
	}
	if absolute, err := filepath.Abs(folder); err == nil {
		folder = absolute
	}
	return fmt.Sprintf("(cd %s && %s%s -- %s)",
		shell.Join(command.Folder), run, shell.Join(folder), shell.Join(command.Words...))
}
