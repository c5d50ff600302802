description: When values under a detection limit are lost, which imputers hold the level, find an effect, and measure it?
# The limit lies under 30% of class 1. A class with a higher mean loses fewer values to it.
mu_1: 5
mu_2: [5, 5.3, 5.6]
sigma: 1
sigma_eps: 0.6
n: 50
missing: 0.3
mechanism: detection-limit
imputation: [minimum, half-minimum, downshift, median, median-by-class, pooled, pmm, knn]
noise: false
statistics: [naive, complete_case]
replicates: 20000
plot: {x: mu_2, panels: [imputation]}
