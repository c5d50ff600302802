description: Do the tests keep their false discovery rate when the smaller class is the more variable?
features: 500
correlation: 0.64
sigma_spread: 0.3
n_1: 15
n_2: 60
sigma_1: 2
missing: 0.3
imputation: [none, minimum, sample-knn]
statistics: [moderated, learned, welch]
replicates: 200
