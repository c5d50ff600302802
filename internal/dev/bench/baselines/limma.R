# The CPU seconds that lmFit and eBayes take on a table that imputesim dataset printed. Reading it is not timed.
# Run: Rscript limma.R table.csv runs
suppressMessages(library(limma))
arguments <- commandArgs(trailingOnly = TRUE)
table <- read.csv(arguments[1])
runs <- as.integer(arguments[2])

values <- t(as.matrix(table[-1]))
design <- model.matrix(~ factor(table$class))
invisible(eBayes(lmFit(values[1:20, ], design))) # The first call loads code.
time <- system.time(for (run in seq_len(runs)) eBayes(lmFit(values, design)))
cat((time[["user.self"]] + time[["sys.self"]]) / runs, "\n")
