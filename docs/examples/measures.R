# Recomputes a run's measures from its estimates, and stops if any differs.
# Usage: Rscript measures.R estimates.csv summary.csv
paths <- commandArgs(trailingOnly = TRUE)
estimates <- read.csv(paths[1])
summary <- read.csv(paths[2])
stopifnot(nrow(summary) > 0)

with_mcse <- function(name, value, mcse) setNames(c(value, mcse), c(name, paste0(name, "_mcse")))
mean_of <- function(name, x) with_mcse(name, mean(x), sd(x) / sqrt(length(x)))
share_of <- function(name, x) with_mcse(name, mean(x), sqrt(mean(x) * (1 - mean(x)) / length(x)))

for (i in seq_len(nrow(summary))) {
  row <- summary[i, ]
  e <- subset(estimates, cell == row$cell & statistic == row$statistic & !is.na(variance))
  r <- nrow(e)
  rejects <- 2 * pt(-abs(e$difference) / sqrt(e$variance), e$df) < row$level
  rejected <- sum(rejects)
  error <- e$difference - (row$mu_1 - row$mu_2)
  half_width <- qt(1 - row$level / 2, e$df) * sqrt(e$variance)
  wilson <- prop.test(rejected, r, correct = FALSE)$conf.int
  spread <- var(e$difference)
  ratio <- mean(e$variance) / spread
  inR <- c(
    undefined = row$replicates - r,
    rejection_rate = rejected / r, rejection_mcse = sqrt(rejected * (r - rejected) / r^3),
    rejection_low = wilson[1], rejection_high = wilson[2],
    variance_ratio = ratio,
    variance_ratio_mcse = sd(e$variance - ratio * (e$difference - mean(e$difference))^2) / spread / sqrt(r),
    empirical_variance = spread,
    mean_of("bias", error), mean_of("mse", error^2), mean_of("interval_width", 2 * half_width),
    share_of("coverage", abs(error) <= half_width), share_of("rejection_upper", rejects & e$difference > 0)
  )
  wrong <- abs(unlist(row[names(inR)]) - inR) > 1e-7 * abs(inR)
  if (any(wrong)) stop("row ", i, " differs in ", toString(names(inR)[wrong]))
}
cat("R gives the same measures, to 7 digits. Rows compared:", nrow(summary), "\n")
