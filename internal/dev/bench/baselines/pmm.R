# The CPU seconds that one call of mice's pmm takes, on datasets like scenario.yaml's. Drawing them is not timed.
# Run: Rscript pmm.R n replicates pmm spare_helpers
suppressMessages(library(mice))
arguments <- as.integer(commandArgs(trailingOnly = TRUE)[-3])
n <- arguments[1]
replicates <- arguments[2]
spares <- arguments[3]

set.seed(1)
observed <- rep(seq_len(n) > 0.3 * n, 2)
draw <- function(...) {
  h <- 0.8 * rnorm(2 * n)
  list(h = cbind(h, matrix(rnorm(2 * n * spares), 2 * n)), s = ifelse(observed, h + 0.6 * rnorm(2 * n), NA))
}
impute <- function(data) mice.impute.pmm(data$s, observed, data$h)

datasets <- lapply(seq_len(replicates), draw)
invisible(impute(draw())) # The first call loads code.
time <- system.time(for (data in datasets) impute(data))
cat((time[["user.self"]] + time[["sys.self"]]) / replicates, "\n")
