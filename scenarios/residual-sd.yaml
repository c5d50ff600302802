description: How much does the helper's quality matter, from a perfect helper (σε = 0) to a useless one (σε = σ)?
sigma: 1
sigma_eps: {from: 0, to: 1, step: 0.2}
n: 100
missing: 0.5
imputation: [pooled, by-class]
noise: [false, true]
plot: {x: sigma_eps, panels: [noise, imputation]}
