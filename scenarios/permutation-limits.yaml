description: Does the permutation test hold its level when skew meets unequal variances, or gaps that depend on the helper?
n_1: 20
n_2: 100
errors: exponential
# First twice the SD in the small class. Then equal SDs, with gaps that depend on the helper and differ by class.
sigma_1: [2, 1]
mechanism: [mcar, mar]
missing_1: 0.5
missing_2: [0.5, 0.1]
together: [sigma_1, mechanism, missing_2]
noise: false
statistics: [naive, complete_case, two_phase, permutation, rubin]
replicates: 30000
