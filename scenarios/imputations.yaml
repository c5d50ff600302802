description: Under which imputations does each test hold its level?
sigma: 1
sigma_eps: 0.6
n: 100
missing: 0.5
imputation: [known, pooled, mean, class-term, by-class, class-mean]
noise: [false, true]
plot: {x: imputation, panels: [noise]}
