description: On a table with random gaps, which pipelines keep their false discovery rate, and which finds the most?
features: 500
correlation: 0.64
sigma_spread: 0.3
n: 30
missing: 0.3
imputation: [none, median, minimum, pooled, by-class, sample-knn, feature-knn, low-rank]
noise: false
statistics: [moderated, learned]
replicates: 600
