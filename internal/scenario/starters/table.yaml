# A scenario of whole tables for imputesim. Run it with: imputesim run FILE
# Each table is imputed, each feature is tested, and those with q at most the level are selected. As it stands,
# it shows that an imputer which is blind to the class can learn it from the real features, and so make false
# discoveries. Put in your own sizes, gaps and pipelines.
#
# Every key but features is optional. A [list] or a {from, to, step} range is swept, and the swept keys are crossed.
# Add _1 or _2 to sigma, n or missing to set one class.

# The question, for the report.
description: Which pipelines keep their false discovery rate, and which of those finds the most?

# Features in a table. Giving this key is what makes a scenario one of tables.
features: 500

# Features in each correlated group, and the correlation of any two of them.
group: 10
correlation: 0.64

# The share of features that differ between the classes, and by how many SDs.
real: 0.1
effect: 1

# Whether whole groups differ, each in one direction. Otherwise the real features are chosen at random.
# real_groups: false

# A typical feature's mean, and the SD of the features' means in units of sigma.
# mu: 0
# mu_spread: 0

# A typical feature's SD within a class, and the SD of the logarithms of the features' SDs.
# sigma: 1
sigma_spread: 0.3

# Rows in each class, not in all.
n: 30

# Fraction of the values that are missing.
missing: [0.1, 0.3]

# Law of the errors: normal, t5 (heavy tails), exponential or lognormal (skewed), or uniform.
# errors: normal

# mcar (an exact count in each feature), mcar-bernoulli (value by value), mar (depends on the group),
# mnar (depends on the value) or detection-limit (the lowest values in the table).
# mechanism: mcar

# Under mar or mnar, how much one SD raises the log odds of a gap.
# strength: 1

# A feature is left out unless some class has this share of its values.
# min_observed: 0

# How gaps are filled. none leaves them, and sample-knn is scikit-learn's KNNImputer. From pooled on, an imputer
# works on each feature in turn, with the feature most like it as its helper.
# IMPUTERS
imputation: [none, median, sample-knn]

# Whether a linear one-feature imputer adds normal noise with the residual variance to each value.
# noise: true

# How many neighbours sample-knn, feature-knn and knn average, and pmm draws from.
# donors: 5

# The rank of low-rank's fit.
# rank: 3

# Trees in the forest imputer.
# trees: 100

# Number of imputations that rubin and rubin_pmm pool.
# imputations: 20

# The most shuffles for a feature. Without it, welch_permutation makes as many as the selection needs.
# permutations: 9999

# Tests to apply, all to the same tables. naive is the ordinary t-test, and moderated is limma's. learned ignores
# the imputer, and draws on the correlated features. The paper's statistics, such as eq27, need a one-feature imputer.
# STATISTICS
statistics: [naive, moderated, learned]

# The α in eq. 27, not the significance level: numbers, total for α = N, or auto for the formula.
# alpha: 1

# The false discovery rate that Benjamini and Hochberg's selection aims to hold.
level: 0.05

# Tables in each cell.
replicates: 1000

# The same seed gives the same numbers.
seed: 1

# Give each row's paired difference from a reference: a statistic, an imputation or both.
# versus: {statistic: moderated, imputation: none}

# Keys of your own, for a command after -- (as IMPUTESIM_K) or a Go method.
# parameters: {k: [3, 5, 10]}

# Swept keys whose lists advance in step, and are not crossed.
# together: [n_1, n_2]

# Layout of the figures. By default it is chosen from the grid.
# plot: {x: missing}

# Names the report and the output folder. By default the file's name.
# name: my-tables

# Bands that imputesim check holds the results to.
# expect: [{statistic: moderated, where: {imputation: none}, fdr: [0, 0.055]}]
