name: nearest
description: Is filling a gap from the nearest row better than pmm?
n: [20, 40, 80]
missing: 0.4
mu_2: [0, 0.6]
imputation: [nearest, pmm, class-mean]
statistics: naive
versus: {imputation: pmm}
adjust_power: true
replicates: 10000
