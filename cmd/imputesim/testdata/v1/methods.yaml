n_1: 14
n_2: 23
mu_2: 0.2
sigma_2: 1.5
helper_shift: 0.3
missing_1: 0.4
imputation: [known, pooled, mean, class-term, by-class, class-mean]
noise: [false, true]
sampler: [moments, rows]
statistics: [naive, eq16, eq27, complete_case, two_phase, rubin, naive_obs, eq14, eq17, eq26, welch]
imputations: 3
alpha: 7
replicates: 1500
