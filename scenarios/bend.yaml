description: Do the tests hold their level when the helper's effect bends, and the gaps depend on the helper?
sigma: 1
sigma_eps: 0.6
curvature: 0.25
n: [50, 150, 500]
missing_1: 0.5
missing_2: 0.1
mechanism: [mcar, mar]
imputation: class-term
noise: false
statistics: [naive, two_phase, permutation, rubin, rubin_pmm]
imputations: 5
permutations: 199 # Quick, and a little more conservative than the default.
replicates: 10000
plot: {x: n, panels: [mechanism]}
