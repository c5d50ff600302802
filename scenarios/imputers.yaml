description: Does the ordinary t-test hold its level after each imputer, blind to the class or seeing it?
# Half the minimum needs positive values.
mu: 5
sigma: 1
sigma_eps: 0.6
n: 50
missing: 0.5
imputation:
  [mean, median, minimum, half-minimum, downshift, hot-deck, pooled, pmm, knn, forest,
   class-term, pmm-class-term, knn-class-term, forest-class-term,
   class-mean, median-by-class, minimum-by-class, half-minimum-by-class, downshift-by-class, hot-deck-by-class,
   by-class, pmm-by-class, knn-by-class, forest-by-class]
noise: false
trees: 10 # A tenth of the default, for speed.
statistics: [naive, two_phase]
replicates: 30000
