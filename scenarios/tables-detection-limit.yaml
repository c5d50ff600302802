description: When low values are lost, which pipelines keep their false discovery rate, with one limit and with one for each class?
features: 500
correlation: 0.64
sigma_spread: 0.3
mu_spread: 2
n: 30
mechanism: detection-limit
missing_1: [0.3, 0.15]
missing_2: 0.3
imputation: [none, minimum, sample-downshift, sample-knn]
statistics: [moderated, learned]
replicates: 200
