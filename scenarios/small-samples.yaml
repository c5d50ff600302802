description: How few observed rows can each test bear, beside a class as small or a large one?
sigma: 1
sigma_eps: 0.6
# Half are missing, so class 1 has 3 to 20 observed rows.
n_1: [6, 8, 10, 14, 20, 40]
n_2: [14, 100]
missing: 0.5
noise: false
statistics: [naive, complete_case, two_phase, rubin]
plot: {x: n_1, panels: [n_2]}
