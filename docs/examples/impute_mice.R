# Completes a table with one imputation by mice. For: imputesim audit … -- Rscript impute_mice.R
# The target is among the predictors, as it is when a whole table is handed to mice. Drop it to impute blind.
suppressMessages(library(mice))
set.seed(as.integer(Sys.getenv("IMPUTESIM_SEED", "1")))

data <- read.csv(file("stdin")) # The target comes first.
data[[1]] <- factor(data[[1]])
write.csv(complete(mice(data, m = 1, printFlag = FALSE)))
