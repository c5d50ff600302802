description: Do the imputers that learn the class from real features look sound when no feature is real?
features: 500
correlation: 0.64
sigma_spread: 0.3
real: 0
n: 30
missing: 0.3
imputation: [none, sample-knn, low-rank]
statistics: naive
replicates: 1000
