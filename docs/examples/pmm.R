# Multiple imputation as mice does it by default, pooled by Rubin's rules.
#   imputesim check pmm.yaml -- Rscript pmm.R
# It reads a batch of datasets on standard input, and writes an estimate for each on standard output.
suppressMessages(library(mice))
set.seed(as.integer(Sys.getenv("IMPUTESIM_SEED", "1"))) # Each batch has a seed of its own.

estimate <- function(d) {
  imputed <- mice(d[c("class", "h", "s")], m = 5, method = "pmm", maxit = 1, printFlag = FALSE)
  difference <- function(x) coef(summary(lm(s ~ I(class == 1), x)))[2, c("Estimate", "Std. Error")]
  fits <- sapply(complete(imputed, "all"), difference)
  pooled <- pool.scalar(fits[1, ], fits[2, ]^2, n = nrow(d), k = 2)
  c(pooled$qbar, pooled$t, pooled$df)
}

data <- read.csv(file("stdin"))
rows <- lapply(split(data, data[c("cell", "replicate")], drop = TRUE), function(d) {
  e <- tryCatch(estimate(d), error = function(e) rep(NA, 3)) # Report a failure as NA; never drop it.
  data.frame(
    cell = d$cell[1], replicate = d$replicate[1], statistic = "mice",
    difference = e[1], variance = e[2], df = e[3]
  )
})
write.csv(do.call(rbind, rows), row.names = FALSE)
