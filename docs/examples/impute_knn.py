"""Completes a table with KNNImputer, blind to the target. For: imputesim audit … -- python3 impute_knn.py"""
import sys

import pandas as pd
from sklearn.impute import KNNImputer

features = pd.read_csv(sys.stdin).iloc[:, 1:]  # The target comes first.
completed = KNNImputer(n_neighbors=5).fit_transform(features)
pd.DataFrame(completed, columns=features.columns).to_csv(sys.stdout, index=False)
