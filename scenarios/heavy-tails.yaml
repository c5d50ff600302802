description: Do the tests hold their level when the errors have heavy tails?
sigma: 1
sigma_eps: 0.6
n: [20, 50, 100]
missing: 0.5
errors: t5
imputation: [pooled, class-term]
noise: false
statistics: [naive, eq16, eq27, complete_case, two_phase, rubin]
plot: {x: n, panels: [imputation]}
