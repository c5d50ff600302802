n: [12, 300]
mechanism: [mcar, mcar-bernoulli, mar]
missing: 0.5
statistics: [naive, eq27, rubin]
imputations: 3
alpha: total
level: [0.05, 0.01]
replicates: 20000
