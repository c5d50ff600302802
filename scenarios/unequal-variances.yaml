description: Which tests hold their level when the smaller class has another SD?
sigma_1: [0.5, 0.75, 1, 1.5, 2]
sigma_2: 1
correlation: 0.8
n_1: 50
n_2: 150
missing: 0.5
noise: false
statistics: [naive, complete_case, welch, two_phase, rubin]
