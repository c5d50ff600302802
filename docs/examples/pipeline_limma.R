# A whole pipeline: limma on the observed values. For: imputesim run pipelines.yaml -- Rscript pipeline_limma.R
samples <- read.csv(file("stdin"), check.names = FALSE)
design <- model.matrix(~ factor(samples[[1]])) # The class comes first.
fit <- suppressWarnings(limma::lmFit(t(samples[-1]), design)) # It warns of a feature seen in only one class.
fit <- limma::eBayes(fit)
write.csv(data.frame(feature = rownames(fit), p = fit$p.value[, 2]), stdout(), row.names = FALSE)
