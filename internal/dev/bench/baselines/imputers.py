"""The CPU seconds that one scikit-learn imputation takes, on datasets like scenario.yaml's. Drawing them is not timed.

Run: python3 imputers.py n replicates knn|forest spare_helpers
"""
import sys
import time

import numpy as np
from sklearn.ensemble import RandomForestRegressor
from sklearn.impute import KNNImputer


def knn(table):
    return KNNImputer(n_neighbors=5).fit_transform(table)


def forest(table):
    h, s = table[:, :-1], table[:, -1]
    gaps = np.isnan(s)
    return RandomForestRegressor(n_estimators=100).fit(h[~gaps], s[~gaps]).predict(h[gaps])


def draw(random, n, spares):
    h = 0.8 * random.standard_normal(2 * n)
    s = h + 0.6 * random.standard_normal(2 * n)
    s[np.tile(np.arange(n) < 0.3 * n, 2)] = np.nan
    return np.column_stack([h, random.standard_normal((2 * n, spares)), s])


if __name__ == "__main__":
    impute = {"knn": knn, "forest": forest}[sys.argv[3]]
    n, replicates, spares = int(sys.argv[1]), int(sys.argv[2]), int(sys.argv[4])
    random = np.random.default_rng(1)
    tables = [draw(random, n, spares) for _ in range(replicates)]
    impute(draw(random, n, spares))  # The first call loads code.
    start = time.process_time()
    for table in tables:
        impute(table)
    print((time.process_time() - start) / replicates)
