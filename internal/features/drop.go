package features

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/shell"
	"example.com/imputesim/internal/host/table"
)

// drop is one --drop COL=VALUE, which leaves out the rows of one file that have the value in that column.
type drop struct {
	typed  string
	reader *table.Reader
	column int
	value  string
	rows   int
}

// findDrops reads the values of --drop.
func (p *pass) findDrops(readers ...*table.Reader) error {
	for _, typed := range p.options.Drop {
		d, err := findDrop(typed, readers)
		if err != nil {
			return err
		}
		p.drops = append(p.drops, d)
	}
	return nil
}

// findDrop gives a --drop to the first of the files that has its column. A name or a value may hold an = too.
func findDrop(typed string, readers []*table.Reader) (*drop, error) {
	for _, reader := range readers {
		for i, mark := range typed {
			if mark == '=' && reader.Has(typed[:i]) {
				column, err := reader.Require(typed[:i])
				return &drop{typed: typed, reader: reader, column: column, value: table.Name(typed[i+1:])}, err
			}
		}
	}
	if name, _, found := strings.Cut(typed, "="); found {
		return nil, readers[0].NoColumn(name)
	}
	return nil, input.Errorf("--drop takes COL=VALUE, as in --drop Reverse=+, but was given %s", input.Quote(typed))
}

// isDropped reports whether a --drop leaves out a row of a file, and counts it. Values are compared as labels are,
// and one that ends in * stands for all that start as it does, unless it is only the *.
func (p *pass) isDropped(reader *table.Reader, record []string) bool {
	for _, d := range p.drops {
		if d.reader != reader {
			continue
		}
		field := table.Name(record[d.column])
		start, isPattern := strings.CutSuffix(d.value, "*")
		if isPattern && start != "" && strings.HasPrefix(field, start) || p.labels.key(field) == p.labels.key(d.value) {
			d.rows++
			return true
		}
	}
	return false
}

// countDrops says how many rows each --drop left out.
func (p *pass) countDrops() {
	for _, d := range p.drops {
		if d.rows == 0 {
			p.warn("--drop %s leaves out no row of %s", shell.Join(d.typed), d.reader.File)
		} else {
			p.dropped = append(p.dropped, fmt.Sprintf("%s with %s", table.Plural(d.rows, "row"), d.typed))
		}
	}
}

// Search engines leave decoys and contaminants among the proteins. They start such names in these ways, and may put
// a + in a column with such a name.
var (
	decoyStarts = []string{"REV__", "CON__"}
	decoyColumn = regexp.MustCompile(`(?i)reverse|decoy|contaminant`)
)

func isMark(field string) bool { return strings.TrimSpace(field) == "+" }

// decoys finds the features that are marked as decoys or contaminants, and the --drop flags that would remove them.
type decoys struct {
	header        []string
	marks, others []int // The columns that are no sample: those with the name of a mark, and the rest.

	count int
	first string // The name of the first one.
	flags []string
}

func (d *decoys) watch(column int) {
	if decoyColumn.MatchString(d.header[column]) {
		d.marks = append(d.marks, column)
	} else {
		d.others = append(d.others, column)
	}
}

func (d *decoys) add(name string, record []string) {
	rule := d.ruleFor(record)
	if rule == "" {
		return
	}
	if d.count++; d.count == 1 {
		d.first = name
	}
	if flag := shell.Join("--drop", rule); !slices.Contains(d.flags, flag) {
		d.flags = append(d.flags, flag)
	}
}

// ruleFor is the COL=VALUE that would drop a marked row, or "" if it is not marked.
func (d *decoys) ruleFor(record []string) string {
	for _, column := range d.marks {
		if isMark(record[column]) {
			return d.header[column] + "=+"
		}
	}
	for _, column := range d.others {
		for _, start := range decoyStarts {
			if strings.HasPrefix(strings.TrimSpace(record[column]), start) {
				return d.header[column] + "=" + start + "*"
			}
		}
	}
	return ""
}

func (d *decoys) warn(t *Table) {
	if d.count > 0 {
		t.warn("the features include %s marked as a decoy or a contaminant, such as %s. To leave out such rows, add %s",
			table.Plural(d.count, "row"), input.Quote(d.first), strings.Join(d.flags, " "))
	}
}
