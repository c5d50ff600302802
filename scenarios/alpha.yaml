description: Which α calibrates eq. 27? Here nₒ = 100 rows are observed, of N = 200.
sigma: 1
sigma_eps: 0.6
n: 100
missing: 0.5
imputation: [pooled, by-class]
noise: [false, true]
alpha: {from: -100, to: 400, step: 50}
plot: {x: alpha, panels: [noise, imputation]}
