description: Does an imputer that never sees the class stay safe when ten other features differ between the classes?
sigma: 1
sigma_eps: 0.6
n: 50
missing: 0.5
spare_helpers: 10
spare_shift: [0, 0.5, 1]
imputation: [mean, median, pooled, pmm, knn, forest]
noise: false
trees: 10 # A tenth of the default, for speed.
statistics: [naive, two_phase]
replicates: 8000
plot: {x: spare_shift, panels: [imputation]}
