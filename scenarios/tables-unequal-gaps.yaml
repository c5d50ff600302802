description: Do pipelines keep their false discovery rate when one class has more gaps, at random or following other features?
features: 500
correlation: 0.64
sigma_spread: 0.3
n: 30
mechanism: [mcar, mar]
missing_1: 0.1
missing_2: [0.3, 0.5]
mu_spread: [2, 0]
together: [mechanism, missing_2, mu_spread]
imputation: [none, minimum, sample-knn]
statistics: [moderated, learned]
replicates: 200
