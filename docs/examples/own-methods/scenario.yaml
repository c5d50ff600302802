name: own-methods
description: Does a rank test survive imputation from the nearest row, blind to the class and seeing it?
n: 30
missing: [0.25, 0.5]
imputation: [nearest, nearest-by-class]
statistics: [naive, rank_sum]
replicates: 20000
expect:
  - {statistic: rank_sum, where: {imputation: nearest}, rejection_rate: [0.04, 0.06]}
  - {statistic: rank_sum, where: {imputation: nearest-by-class}, verdict: liberal}
