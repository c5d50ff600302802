# For: imputesim check expected.yaml
missing: 0.5
imputation: [pooled, by-class]
noise: false
statistics: naive
expect:
  - statistic: naive
    where: {imputation: by-class}
    rejection_rate: [0.10, 0.14]
    variance_ratio: [0.55, 0.65]
  - statistic: naive
    where: {imputation: pooled}
    verdict: [calibrated, conservative]
