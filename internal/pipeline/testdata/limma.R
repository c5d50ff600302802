# Reads a table with a row for each feature, and prints limma's p for each. The argument is the size of class 1.
x <- as.matrix(read.csv(file("stdin"), header = FALSE, na.strings = "NaN"))
in_class_2 <- seq_len(ncol(x)) > as.integer(commandArgs(TRUE)[1])
fit <- suppressWarnings(limma::lmFit(x, cbind(1, in_class_2)))
# Later releases fit the prior another way where the df differ.
legacy <- if ("legacy" %in% names(formals(limma::eBayes))) list(legacy = TRUE)
fit <- suppressWarnings(do.call(limma::eBayes, c(list(fit), legacy)))
cat(sprintf("%.15g", ifelse(is.na(fit$p.value[, 2]), NaN, fit$p.value[, 2])), sep = "\n")
