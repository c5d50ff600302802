name: command
n: 12
missing: [0.2, 0.4]
mu_2: [0, 0.5]
statistics: [naive, complete_case]
replicates: 400
seed: 7
