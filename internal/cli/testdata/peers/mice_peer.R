# The ordinary t-test after mice's pmm, or with "rubin_pmm" five imputations pooled by mice.
suppressMessages(library(mice))
set.seed(1)
method <- commandArgs(trailingOnly = TRUE)[1]

t_test_after_pmm <- function(s, predictors, first) {
  seen <- !is.na(s)
  s[!seen] <- mice.impute.pmm(s, seen, predictors)
  df <- length(s) - 2
  pooled <- sum((s - ave(s, first))^2) / df
  c(mean(s[first]) - mean(s[!first]), pooled * (1 / sum(first) + 1 / sum(!first)), df)
}

estimate <- function(d) {
  first <- d$class == 1
  helpers <- as.matrix(d[startsWith(names(d), "h")])
  if (method == "pmm") return(t_test_after_pmm(d$s, helpers, first))
  fits <- replicate(5, t_test_after_pmm(d$s, cbind(helpers, first), first))
  pooled <- pool.scalar(fits[1, ], fits[2, ], n = nrow(d), k = 2)
  c(pooled$qbar, pooled$t, pooled$df)
}

data <- read.csv(file("stdin"))
estimates <- t(sapply(split(data, data$replicate), estimate))
colnames(estimates) <- c("difference", "variance", "df")
write.csv(estimates, row.names = FALSE)
