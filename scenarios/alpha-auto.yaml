description: Does the formula for α hold the level in unequal classes with unequal gaps, where α = N does not?
sigma: 1
sigma_eps: 0.6
n_1: 40
n_2: 160
missing_1: [0.1, 0.2, 0.4, 0.6]
missing_2: 0.1
imputation: [pooled, class-term]
noise: false
statistics: [naive, eq27]
alpha: [total, auto]
plot: {x: missing_1, panels: [imputation, alpha]}
