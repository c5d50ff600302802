# Tables for trying your own imputer or whole pipeline, which is started once for each:
#
#   imputesim run pipelines.yaml -- python3 impute_knn.py
#   imputesim run pipelines.yaml -- Rscript pipeline_limma.R
features: 200
n: 30
missing: 0.3
correlation: 0.64
sigma_spread: 0.3
imputation: [none, sample-knn]
statistics: moderated
replicates: 200
