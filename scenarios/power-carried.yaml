description: Which test has most power when the helper carries the whole effect?
# With no shift, one line holds in both classes, so the helper's means differ as the feature's do.
sigma: 1
sigma_eps: 0.6
mu_2: {from: 0, to: 0.8, step: 0.2}
n: 100
missing: 0.5
imputation: [pooled, class-term]
noise: false
statistics: [naive, eq16, eq27, complete_case, two_phase, rubin]
plot: {x: mu_2, panels: [imputation]}
