name: rows
n: 40
missing: [0.2, 0.5]
spare_helpers: 2
imputation: [pooled, knn, forest-class-term]
trees: 40
statistics: [naive, eq27, two_phase, rubin_pmm]
imputations: 3
level: [0.05, 0.01]
replicates: 1500
seed: 7
