description: The gate on this project's methods that read rows. make check holds a new seed against imputers.csv.
mu: 6
n_1: 30
n_2: 20
missing: 0.3
spare_helpers: 1
spare_shift: 1
imputation:
  [median, minimum, half-minimum, downshift, hot-deck, pmm, knn, forest,
   median-by-class, pmm-class-term, knn-by-class, forest-class-term]
trees: 5
statistics: [naive, eq27, permutation, rubin_pmm]
imputations: 5
permutations: 199
replicates: 50000
expect:
  - {statistic: naive, where: {imputation: median}, rejection_rate: [0.045, 0.055]}
  - {statistic: permutation, rejection_rate: [0.03, 0.055]}
