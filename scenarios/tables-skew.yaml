description: Do the tests keep their false discovery rate when errors are skewed and the classes unequal?
features: 500
correlation: 0.64
sigma_spread: 0.3
n_1: 15
n_2: 80
missing: 0.3
errors: exponential
statistics: [moderated, learned, welch]
replicates: 300
