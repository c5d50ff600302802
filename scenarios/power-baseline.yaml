description: Which test has most power when the helper is a baseline covariate, with the same mean in both classes?
sigma: 1
sigma_eps: 0.6
mu_2: {from: 0, to: 0.8, step: 0.2}
# A shift of (mu_1 - mu_2)/a makes the helper's means equal.
helper_shift: {from: 0, to: -0.8, step: -0.2}
together: [mu_2, helper_shift]
n: 100
missing: 0.5
imputation: [pooled, class-term]
noise: false
statistics: [naive, eq16, eq27, complete_case, two_phase, rubin]
plot: {x: mu_2, panels: [imputation]}
