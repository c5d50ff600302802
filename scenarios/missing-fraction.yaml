description: How do the false-positive rate and the variance ratio change with the missing fraction?
sigma: 1
sigma_eps: 0.6
n: 100
missing: {from: 0, to: 0.8, step: 0.1}
imputation: [pooled, by-class]
noise: [false, true]
plot: {x: missing, panels: [noise, imputation]}
