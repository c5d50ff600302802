description: Does the t-test hold its level after regression imputation that is blind to the class?
n: 50
missing: 0.3
statistics: naive # After the default imputer, this is the built-in form of the same method.
sampler: rows
replicates: 5000
expect:
  - {statistic: regression, rejection_rate: [0.035, 0.065], variance_ratio: [0.88, 1.12]}
