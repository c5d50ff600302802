errors: [normal, t5, exponential, uniform]
mechanism: [mcar, mcar-bernoulli, mar, mnar]
classes: [fixed, random]
n: [11, 900]
sampler: rows
statistics: naive
replicates: 300
