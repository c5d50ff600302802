description: When strongly correlated features lose their low values together, how much can each pipeline still find?
features: 200
correlation: 0.9
sigma_spread: 0.3
n: 30
missing: 0.3
mechanism: detection-limit
imputation: [none, minimum]
statistics: [moderated, learned]
replicates: 600
