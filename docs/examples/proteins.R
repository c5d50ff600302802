# Makes proteins.csv and samples.csv, a simulated label-free proteomics table and its sheet of samples.
# Only the first 20 of the 300 proteins differ between the conditions: G1 to G10 are higher in "treated", and G11 to
# G20 lower, by 1.5 in log2. Proteins come in groups of 10 that correlate at 0.4. Low values are lost more often than
# high ones, and a lost value is written as 0.
set.seed(1)
proteins <- 300
condition <- rep(c("control", "treated"), each = 6)
sample <- paste0(substr(condition, 1, 1), 1:6)
n <- length(sample)

group <- sample(rep(1:(proteins / 10), 10))
shared <- matrix(rnorm(proteins / 10 * n), ncol = n)[group, ]
noise <- sqrt(0.4) * shared + sqrt(0.6) * matrix(rnorm(proteins * n), ncol = n)
effect <- c(rep(1.5, 10), rep(-1.5, 10), rep(0, proteins - 20))
logged <- rnorm(proteins, 22, 2) + 0.5 * exp(rnorm(proteins, 0, 0.3)) * noise + outer(effect, condition == "treated")

lost <- runif(proteins * n) < 0.05 + 0.9 * plogis(19.5 - logged)
intensity <- ifelse(lost, 0, signif(2^logged, 4))
colnames(intensity) <- paste("LFQ intensity", sample)

options(scipen = 99)
names <- data.frame(protein = sprintf("P%03d", 1:proteins), gene = paste0("G", 1:proteins))
write.csv(cbind(names, intensity), "proteins.csv", row.names = FALSE, quote = FALSE)
write.csv(data.frame(sample, condition), "samples.csv", row.names = FALSE, quote = FALSE)
