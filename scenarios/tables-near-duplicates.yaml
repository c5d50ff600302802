description: Does the learned test keep its false discovery rate on near-duplicate pairs of features, under a detection limit?
features: 200
group: 2
correlation: 0.99
sigma_spread: 0.3
effect: 0.7
n: 60
missing: 0.5
mechanism: detection-limit
statistics: [moderated, learned]
replicates: 400
