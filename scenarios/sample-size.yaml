description: Does a larger sample repair a test that is miscalibrated?
sigma: 1
sigma_eps: 0.6
n: [20, 50, 100, 200, 500, 1000, 10000]
missing: 0.5
imputation: [pooled, by-class]
noise: [false, true]
plot: {x: n, panels: [noise, imputation]}
