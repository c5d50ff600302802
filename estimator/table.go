package estimator

import "context"

// FeatureTable is a whole table: many features, measured on the rows of two classes. Its values are in the user's
// units. Write its fields by name, since a later release may add some.
type FeatureTable struct {
	_ struct{}

	Names   []string
	Columns [][]float64 // One for each name, all of one length. A gap is NaN.
	Size1   int         // The first Size1 rows are class 1, and the rest class 2.
	Log2    bool        // The values are logarithms to base 2 of what was measured.
}

// Rows is the length of each column, or 0 if there is no column.
func (t *FeatureTable) Rows() int {
	if len(t.Columns) == 0 {
		return 0
	}
	return len(t.Columns[0])
}

// TableImputer is a named imputer that sees a whole table at once. Write its fields by name.
type TableImputer struct {
	_ struct{}

	Name string
	// Fill replaces the NaNs in table.Columns, and leaves those that it can't fill. Each column has at least two
	// values. An imputer that is blind to the class doesn't read table.Size1.
	//
	// A simulation calls it from several goroutines at once, and reuses the table afterwards. It must take any
	// randomness from the Rand, to be reproducible. If it is slow, it should give up once the context is done.
	Fill func(ctx context.Context, table *FeatureTable, rand Rand)
}

// TableTest is a named two-sample test of every feature of a table. Write its fields by name.
type TableTest struct {
	_ struct{}

	Name string
	// IgnoresImputer shows Run the observed values alone. Otherwise it sees what the imputer left, which has gaps
	// wherever they were not filled.
	IgnoresImputer bool
	// Run sets outcomes[j] for table.Columns[j], with [ByT], [ByP] or [OnlyP]. A feature whose outcome it leaves
	// alone is untested. It is called as [TableImputer.Fill] is.
	Run func(ctx context.Context, table *FeatureTable, rand Rand, outcomes []Outcome)
}
