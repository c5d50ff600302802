description: Does the helper's mean matter, as eq. 22 suggests, once the imputer fits an intercept?
sigma: 1
sigma_eps: 0.6
mu_h: [0, 5, 10]
n: 100
missing: 0.5
statistics: [naive, eq16, eq26, eq27]
plot: {x: mu_h}
