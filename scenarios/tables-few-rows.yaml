description: With four rows a class, which test finds anything?
features: 500
correlation: 0.64
sigma_spread: 0.3
effect: 3
n: 4
missing: 0.2
mechanism: mcar-bernoulli
imputation: [none, sample-knn]
statistics: [naive, moderated, welch, learned]
