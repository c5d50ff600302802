# A scenario for imputesim. Run it with: imputesim run FILE
# As it stands, it shows that hiding the class from the imputer keeps the ordinary t-test at its level only
# while no helper differs between the classes. Put in your own sizes, gaps and imputer.
#
# Every key is optional. A [list] or a {from, to, step} range is swept, and the swept keys are crossed.
# Add _1 or _2 to mu, sigma, sigma_h, correlation, sigma_eps, n or missing to set one class.
# For whole tables of features, start from: imputesim init --table

# The question, for the report.
description: Does the t-test hold its level when the imputer sees the class, or can learn it from a helper?

# Mean of the feature S. H0 is that both classes share it; set mu_2 to study power.
mu: 0

# SD of S within a class.
sigma: 1

# SD of the helper H, the complete covariate that gaps are imputed from. Give it in place of sigma.
# sigma_h: 0.8

# Size of the correlation of S and H within a class. 0 is a useless helper.
correlation: 0.8

# Residual SD of S given H. Give it in place of correlation.
# sigma_eps: 0.6

# Rows in each class, not in all.
n: 100

# Fraction of S that is missing.
missing: {from: 0.1, to: 0.7, step: 0.2}

# Slope of the regression of S on H.
# a: 1

# Added to the helper's mean in both classes.
# mu_h: 0

# Added to the helper's mean in class 2 alone. It lets an imputer that is blind to the class learn it.
helper_shift: [0, 0.5]

# The share of the effect that the helper carries. 0 is a baseline covariate, which the class doesn't move.
# helper_effect: 1

# Law of H and of the residual: normal, t5 (heavy tails), exponential or lognormal (skewed), or uniform.
# errors: normal

# fixed sizes, or random: each row's class is a Bernoulli draw.
# classes: fixed

# mcar (an exact count), mcar-bernoulli (row by row), mar (depends on H), mnar (depends on S)
# or detection-limit (the lowest values).
# mechanism: mcar

# Under mar or mnar, how much one SD raises the log odds of a gap.
# strength: 1

# How gaps are filled. A name with class in it sees the class, and the others are blind to it.
# known, pooled, class-term and by-class are regressions.
# IMPUTERS
imputation: [pooled, knn, by-class]

# Whether a linear imputer adds normal noise with the residual variance to each value.
noise: false

# Slope that imputation: known uses. By default the true one.
# known_a: 1

# Its intercept. By default the line passes through the population's means.
# known_b: 0

# Its residual SD. By default the true one.
# known_sigma_eps: 0.6

# Number of imputations that rubin and rubin_pmm pool.
# imputations: 20

# rows draws every row; moments draws the sufficient statistics from their exact law; auto picks moments where it can.
# sampler: auto

# The share of the residual variance that is a bend in H, which a straight line can't follow.
# curvature: 0

# Other complete features, which the imputer sees beside H. They say nothing of S.
# spare_helpers: 0

# Each spare helper's mean in class 2, in SDs. It lets a blind imputer learn the class.
# spare_shift: 0

# How many nearest rows knn averages, and pmm and rubin_pmm draw from.
# donors: 5

# Trees in the forest imputer.
# trees: 100

# The most shuffles that the permutation test makes. Its smallest p is 1/(permutations + 1).
# permutations: 999

# Tests to apply, all to the same datasets. naive is the ordinary t-test, and eq27 the paper's correction.
# two_phase imputes for itself. It needs a straight line where gaps depend on the helpers, and is liberal
# with skew in unequal classes, or very few rows: there, try permutation.
# STATISTICS
statistics: [naive, eq27, two_phase]

# The α in eq. 27, not the significance level: numbers, total for α = N, or auto for the formula.
# alpha: 1

# Significance level, two-sided.
level: 0.05

# Datasets in each cell. 40000 give a rate of 0.05 a Monte Carlo SE of 0.0011.
replicates: 40000

# The same seed gives the same numbers.
seed: 1

# The version of the random streams, by default the newest. 1 gives the first release's numbers for a seed.
# stream: 2

# Give each row's paired difference from a reference: a statistic, an imputation or both.
# versus: {statistic: two_phase}

# Also give the power at the threshold that truly holds the level. It needs mu_2 swept through mu_1.
# adjust_power: false

# Keys of your own, for a command after -- (as IMPUTESIM_K) or a Go method.
# parameters: {k: [3, 5, 10]}

# Swept keys whose lists advance in step, and are not crossed.
# together: [n_1, n_2]

# Layout of the figures. By default it is chosen from the grid.
# plot: {x: missing, panels: [imputation]}

# Names the report and the output folder. By default the file's name.
# name: my-study

# Bands that imputesim check holds the results to.
# expect: [{statistic: two_phase, where: {imputation: pooled}, rejection_rate: [0.04, 0.06]}]
