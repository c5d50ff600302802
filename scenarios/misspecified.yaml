description: Does eq. 16 repair the paper's special case, an imputer with a = 1 and a helper as variable as the feature?
# The true slope is 0.8, so the imputed values vary more than the observed ones.
sigma: 1
a: 0.8
sigma_eps: 0.6
n: 100
missing: {from: 0, to: 0.8, step: 0.1}
imputation: known
known_a: 1
known_sigma_eps: 0.6
statistics: [naive, naive_obs, eq16, eq27]
