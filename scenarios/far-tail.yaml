description: Do the tests hold the small levels that screening needs, with skewed errors in unequal classes?
sigma: 1
sigma_eps: 0.6
n_1: 20
n_2: 100
missing: 0.5
errors: [normal, exponential, lognormal]
noise: false
level: [0.05, 0.01, 0.001]
statistics: [naive, complete_case, two_phase, permutation]
permutations: 9999
replicates: 40000
