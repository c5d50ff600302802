description: Do the findings survive unequal classes, at 200 rows in all?
sigma: 1
sigma_eps: 0.6
n_1: [100, 120, 140, 160, 180]
n_2: [100, 80, 60, 40, 20]
together: [n_1, n_2]
missing: 0.5
imputation: [pooled, by-class]
noise: [false, true]
plot: {x: n_1, panels: [noise, imputation]}
