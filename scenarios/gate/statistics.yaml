description: The gate on this project's own statistics. make check holds a new seed against baseline.csv.
n_1: 30
n_2: 20
missing: 0.3
errors: [normal, exponential]
imputation: [known, pooled, mean, class-term, by-class, class-mean]
noise: [false, true]
statistics: [naive, naive_obs, complete_case, welch, eq14, eq16, eq17, eq26, eq27, two_phase, rubin]
imputations: 5
replicates: 200000
expect:
  - {statistic: complete_case, where: {errors: normal}, rejection_rate: [0.045, 0.055]}
  - {statistic: two_phase, where: {errors: normal}, rejection_rate: [0.045, 0.055]}
  - {statistic: naive, where: {errors: normal, imputation: known, noise: true}, rejection_rate: [0.045, 0.055]}
