features: 300
n: 20                   # rows in each class
missing: 0.3
correlation: 0.6        # within each group of ten features
real: 0.1               # the share of features that differ,
effect: 1.2             # and by how many SDs
imputation: [none, sample-knn]
statistics: [moderated, learned]
replicates: 400
