description: Does an imputer that never sees the class stay safe when a large class has more gaps than a small one?
# Half the minimum needs positive values.
mu: 5
sigma: 1
sigma_eps: 0.6
n_1: 25
n_2: 100
missing_1: 0.1
missing_2: 0.5
imputation: [mean, median, minimum, half-minimum, downshift, hot-deck, pooled, pmm, knn, forest]
noise: false
trees: 10 # A tenth of the default, for speed.
statistics: [naive, two_phase]
replicates: 60000
