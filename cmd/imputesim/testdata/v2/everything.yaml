name: everything
n_1: 14
n_2: 22
mu: 20
missing: 0.3
errors: [normal, lognormal]
mechanism: [mar, detection-limit]
curvature: 0.2
spare_helpers: 1
spare_shift: 0.5
imputation: [class-term, median, half-minimum, downshift-by-class, hot-deck, pmm]
statistics: [naive, welch, permutation]
permutations: 99
replicates: 200
