description: Where median imputation holds its level, how much of a real difference does it keep?
sigma: 1
sigma_eps: 0.6
mu_2: [0, 0.25, 0.5, 1]
n: 50
missing: 0.5
imputation: median
statistics: [naive, two_phase]
replicates: 20000
plot: {x: mu_2}
