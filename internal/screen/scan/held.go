package scan

// Holding says whose values are kept beside the moments.
type Holding uint8

// The holdings.
const (
	HoldNothing Holding = iota
	HoldSmall           // Features with at most [LargeClass] observed rows in a class.
	HoldAll
)

const (
	// mostHeld is the most values that are kept, at 8 bytes each. Past it, none is.
	mostHeld = 20_000_000
	// LargeClass is the number of observed rows in each class past which a t needs no shuffle to vouch for it.
	LargeClass = 5000
	// CopiesInShuffle is about how many numbers a shuffle works with, for each value of its feature and the helpers.
	CopiesInShuffle = 3
	// mostCells bounds the numbers in the moments of all features.
	mostCells = 20_000_000
	// mostKept bounds the held values and the moments together, and mostInAll adds one shuffle's copy of a feature.
	mostKept, mostInAll = 25_000_000, 30_000_000
)

// HeldLimit says in words how much can be held.
const HeldLimit = "the limit is 20 million values, or fewer with many helpers or millions of rows"

// chunk is short, so that a wide table wastes little in each column's last.
type chunk [16]float64

// series grows without copying its values, so that holding a table takes little more than its size.
type series struct {
	chunks []*chunk
	length int
}

func (s *series) add(x float64) {
	if s.length%len(chunk{}) == 0 {
		s.chunks = append(s.chunks, new(chunk))
	}
	s.chunks[len(s.chunks)-1][s.length%len(chunk{})] = x
	s.length++
}

func (s *series) at(row int) float64 { return s.chunks[row/len(chunk{})][row%len(chunk{})] }

// IsHeld reports whether [Column.Value] can be called.
func (c *Column) IsHeld() bool { return c.values != nil }

// IsLarge reports whether each class has over [LargeClass] values.
func (c *Column) IsLarge() bool { return c.Fewest() > LargeClass }

// Value is the feature's value in a row, in the file's unit, or NaN in a gap.
func (c *Column) Value(row int) float64 { return c.values.at(row) }

// releaseUnneeded lets go of the values of a feature that no longer needs them, and returns how many are still held.
func (s *scanner) releaseUnneeded(c *Column) int {
	if c.values == nil {
		return 0
	}
	if c.texts > 0 || s.options.Hold == HoldSmall && c.IsLarge() {
		c.values = nil
		return 0
	}
	return c.values.length
}

// cells is the most that the features' moments take.
func (s *scanner) cells() int { return 4 * offset(max(len(s.helpers.row), pair)) * len(s.Features) }

// fits reports whether so many of the features' values can be held, with the helpers' for the same rows.
func (s *scanner) fits(values int) bool {
	rows, variables := len(s.ClassOf), len(s.helpers.row)
	values += rows * len(s.helpers.list)
	kept := values + s.cells()
	return values <= mostHeld && kept <= mostKept && kept+rows*CopiesInShuffle*max(variables, 2) <= mostInAll
}

func (s *scanner) releaseFeatures() {
	s.options.Hold = HoldNothing
	s.Release()
}

// Release lets go of the features' values, and keeps their moments.
func (t *Table) Release() {
	for _, c := range t.Features {
		c.values = nil
	}
}
