// Command own-methods is the whole imputesim command line, with one more imputer and one more test.
//
//	go run ./docs/examples/own-methods run docs/examples/own-methods/scenario.yaml
package main

import (
	"example.com/imputesim/estimator"
	"example.com/imputesim/sim"
)

var methods = sim.Methods{
	Imputers: []estimator.Method{{Name: "nearest", Fill: fillFromNearest, UsesHelpers: true}},
	Tests:    []estimator.Test{{Name: "rank_sum", Needs: estimator.CompletedRows, Run: rankSum}},
}

func main() { methods.Main() }
