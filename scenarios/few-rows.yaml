description: Does the permutation test hold its level with the few observed rows that make two_phase liberal?
# These are the smallest designs of small-samples, which stays on the faster sampler: shuffles need rows.
sigma: 1
sigma_eps: 0.6
n_1: [6, 8, 10, 14]
n_2: [14, 100]
missing: 0.5
statistics: [two_phase, permutation]
permutations: 199 # Quick, and a little more conservative than the default.
replicates: 40000
plot: {x: n_1, panels: [n_2]}
