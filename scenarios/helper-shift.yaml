description: What happens under H0 when the helper's mean differs between the classes?
sigma: 1
sigma_eps: 0.6
n: [100, 1000]
missing: 0.5
helper_shift: [0, 0.1, 0.2, 0.3, 0.5, 0.75, 1]
imputation: [known, pooled, by-class]
statistics: [naive, eq16, eq27, two_phase]
plot: {x: helper_shift, panels: [n, imputation]}
