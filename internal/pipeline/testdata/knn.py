"""Reads a table, and prints the values that KNNImputer completes it with. The argument is the number of donors."""
import sys

import numpy as np
from sklearn.impute import KNNImputer

table = np.loadtxt(sys.stdin, delimiter=",")
np.savetxt(sys.stdout, KNNImputer(n_neighbors=int(sys.argv[1])).fit_transform(table).ravel(), fmt="%.17g")
