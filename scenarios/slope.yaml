description: What does the slope a do, with the helper's SD and the residual SD held fixed?
# With sigma fixed instead, a would only rescale the helper, and every curve would be flat.
sigma_h: 1
sigma_eps: 0.6
a: [0, 0.25, 0.5, 0.75, 1, 1.5, 2]
n: 100
missing: 0.5
imputation: [pooled, by-class]
noise: [false, true]
plot: {x: a, panels: [noise, imputation]}
