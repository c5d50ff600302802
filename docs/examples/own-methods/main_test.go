package main

import (
	"testing"

	"example.com/imputesim/sim"
)

func TestTheRankTestIsLiberalOnlyWhenTheImputerSeesTheClass(t *testing.T) {
	rows, err := methods.Run(t.Context(), "scenario.yaml", "statistics=rank_sum", "missing=0.5")
	if err != nil || len(rows) != 2 {
		t.Fatalf("%d rows: %v", len(rows), err)
	}
	for _, row := range rows {
		seesClass := row.Column("imputation") == "nearest-by-class"
		if (row.Verdict == sim.Liberal) != seesClass {
			t.Error(row)
		}
	}
}
