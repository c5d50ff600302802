description: Do the tests keep their false discovery rate with five rows against sixty, when errors are not normal?
features: 200
correlation: 0.64
sigma_spread: 0.3
effect: 2
n_1: 5
n_2: 60
missing: 0.3
errors: [exponential, t5]
statistics: [moderated, learned]
replicates: 600
