description: Which tests hold their level, with and without a helper shift?
sigma: 1
sigma_eps: 0.6
n: 100
missing: [0.25, 0.5, 0.75]
helper_shift: [0, 0.5]
imputation: [pooled, class-term]
noise: false
statistics: [naive, eq16, eq27, complete_case, two_phase, rubin]
plot: {x: missing, panels: [helper_shift, imputation]}
