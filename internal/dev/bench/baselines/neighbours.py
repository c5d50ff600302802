"""The CPU seconds that KNNImputer takes on a table that imputesim dataset printed. Reading it is not timed.

Run: python3 neighbours.py table.csv runs samples|features
"""
import sys
import time

import numpy as np
from sklearn.impute import KNNImputer

if __name__ == "__main__":
    table, runs = np.genfromtxt(sys.argv[1], delimiter=",", skip_header=1)[:, 1:], int(sys.argv[2])
    if sys.argv[3] == "features":
        table = table.T.copy()
    KNNImputer().fit_transform(table[:20, :20])  # The first call loads code.
    start = time.process_time()
    for _ in range(runs):
        KNNImputer(n_neighbors=5).fit_transform(table)
    print((time.process_time() - start) / runs)
