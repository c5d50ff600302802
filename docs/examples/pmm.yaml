description: Does predictive mean matching, pooled by Rubin's rules, hold its level?
n: 50
missing: 0.3
sampler: rows
replicates: 1000
expect:
  - {statistic: pmm, rejection_rate: [0.02, 0.09]}
