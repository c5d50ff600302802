description: Do the tests hold their level when gaps depend on the missing value itself, and one class has more of them?
sigma: 1
sigma_eps: 0.6
n: 100
missing_1: 0.5
missing_2: 0.1
mechanism: mnar
strength: [0.5, 1, 2]
imputation: [pooled, class-term]
noise: false
statistics: [naive, eq16, eq27, complete_case, two_phase, permutation, rubin]
permutations: 199 # Quick, and a little more conservative than the default.
plot: {x: strength, panels: [imputation]}
