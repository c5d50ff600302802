// Command imputesim asks whether a two-sample t-test keeps its false-positive rate after missing values are imputed.
package main

import "example.com/imputesim/sim"

func main() { sim.Methods{}.Main() }
