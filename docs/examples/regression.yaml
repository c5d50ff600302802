description: Does the t-test hold its level after regression imputation that is blind to the class?
n: 50
missing: 0.3
noise: false
sampler: rows
replicates: 5000
expect:
  - {statistic: regression, rejection_rate: [0.035, 0.065], variance_ratio: [0.88, 1.12]}
