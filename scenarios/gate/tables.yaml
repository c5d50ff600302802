description: Every imputer and test of whole tables, with random gaps and with a detection limit.
features: 60
n: 20
missing: 0.3
mechanism: [mcar, detection-limit]
correlation: 0.64
mu_spread: 1
sigma_spread: 0.3
effect: 1.5
imputation: [none, minimum, class-term, sample-downshift, sample-knn, feature-knn, low-rank]
statistics: [naive, moderated, learned, welch_permutation, eq27]
replicates: 400
