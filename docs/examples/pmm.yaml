description: Does predictive mean matching in mice, pooled by Rubin's rules, hold its level?
n: 50
missing: 0.3
statistics: rubin_pmm # The built-in form of the same method, scored on the same datasets.
imputations: 5
sampler: rows
replicates: 1000
expect:
  - {statistic: mice, rejection_rate: [0.02, 0.09]}
