# The small table. The benchmark sets its size and its pipeline.
features: 500
n: 30
missing: 0.3
correlation: 0.64
sigma_spread: 0.3
statistics: [moderated]
