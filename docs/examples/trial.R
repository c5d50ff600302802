# Makes trial.csv, a simulated table. Only marker_1 and marker_2 differ between the outcomes.
set.seed(1)
n <- 200
outcome <- rep(c("case", "control"), each = n / 2)
age <- rnorm(n)
trial <- data.frame(id = sprintf("P%03d", 1:n), outcome, age = round(55 + 10 * age))
for (i in 1:20) {
  marker <- round(10 + 0.6 * age + 0.8 * rnorm(n) + 0.8 * (i <= 2) * (outcome == "case"), 2)
  trial[[paste0("marker_", i)]] <- replace(marker, runif(n) < 0.5, NA)
}
write.csv(trial, "trial.csv", row.names = FALSE, quote = FALSE)
