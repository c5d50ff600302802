n: [5, 40]
mechanism: [mcar, mcar-bernoulli]
classes: [fixed, random]
imputation: [pooled, by-class]
statistics: [naive, eq27]
replicates: 3000
