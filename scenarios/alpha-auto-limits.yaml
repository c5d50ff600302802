description: Where does the formula for α fail? It assumes no helper shift, equal variances, and enough rows.
# The first design meets the assumptions, and each of the others breaks one.
helper_shift: [0, 0.5, 0, 0]
sigma_1: [1, 1, 2, 1]
n_1: [40, 40, 40, 8]
n_2: [160, 160, 160, 8]
together: [helper_shift, sigma_1, n_1, n_2]
sigma_2: 1
correlation: 0.8
missing: 0.5
imputation: [pooled, class-term, class-mean]
noise: false
statistics: [eq27, two_phase]
alpha: auto
plot: {x: helper_shift, panels: [imputation]}
