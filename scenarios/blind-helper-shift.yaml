description: Does an imputer that never sees the class stay safe when the helper differs between the classes?
sigma: 1
sigma_eps: 0.6
n: 50
missing: 0.5
helper_shift: [0, 0.25, 0.5, 1]
imputation: [mean, median, hot-deck, pooled, pmm, knn, forest]
noise: false
trees: 10 # A tenth of the default, for speed.
statistics: [naive, two_phase]
replicates: 20000
plot: {x: helper_shift, panels: [imputation]}
