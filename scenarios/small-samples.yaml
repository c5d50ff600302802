description: How few observed rows can each test bear? Half of each class is observed.
sigma: 1
sigma_eps: 0.6
n: [6, 8, 10, 14, 20, 40]
missing: 0.5
statistics: [naive, complete_case, two_phase, rubin]
noise: false
