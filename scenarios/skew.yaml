description: Do the tests hold their level when the errors are skewed, in equal and unequal classes?
sigma: 1
sigma_eps: 0.6
# In equal classes the two skews cancel, so class 1 shrinks alone.
n_1: [20, 40, 100]
n_2: 100
missing: 0.5
errors: exponential
imputation: [pooled, class-term]
noise: false
statistics: [naive, eq16, eq27, complete_case, two_phase, permutation, rubin]
permutations: 199 # Quick, and a little more conservative than the default.
plot: {x: n_1, panels: [imputation]}
