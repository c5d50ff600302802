package charts

import (
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/render/page"
)

// List gathers the columns of a page's long table.
type List[R any] struct {
	rows    []R // As many as a page holds.
	total   int
	columns []table.Column[R]
	values  map[string][]float64
}

// NewList starts a list of rows, which are given with the most important first.
func NewList[R any](rows []R) *List[R] {
	return &List[R]{rows: rows[:min(len(rows), page.MostRows)], total: len(rows), values: map[string][]float64{}}
}

// Text adds a column of text.
func (l *List[R]) Text(name string, value func(R) string) {
	l.columns = append(l.columns, table.Column[R]{Name: name, Value: value})
}

// Number adds a column that shows a value rounded by format, and filters on it whole.
func (l *List[R]) Number(name string, format func(float64) string, value func(R) float64) {
	l.Text(name, func(row R) string { return format(value(row)) })
	values := make([]float64, len(l.rows))
	for i, row := range l.rows {
		values[i] = value(row)
	}
	l.values[name] = values
}

// Listing is the finished list. order and file are as in [page.Listing].
func (l *List[R]) Listing(order, file string) page.Listing {
	grid := table.NewGrid(l.columns, l.rows)
	return page.Listing{Grid: grid, Values: l.values, Total: l.total, Order: order, File: file}
}
