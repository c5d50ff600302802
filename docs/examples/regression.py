"""The ordinary t-test after regression imputation with noise, blind to the class.

    imputesim check regression.yaml -- python3 regression.py

It reads a batch of datasets on standard input, and writes an estimate for each on standard output.
"""
import os
import sys

import numpy as np
import pandas as pd

random = np.random.default_rng(int(os.environ.get("IMPUTESIM_SEED", 1)))  # Each batch has a seed of its own.


def impute(h, s):
    seen = ~np.isnan(s)
    fitted = np.polyval(np.polyfit(h[seen], s[seen], 1), h)
    residual_sd = np.std((s - fitted)[seen], ddof=2)
    return np.where(seen, s, random.normal(fitted, residual_sd))


def t_test(one, two):
    df = len(one) + len(two) - 2
    pooled = (len(one) * one.var() + len(two) * two.var()) / df
    return one.mean() - two.mean(), pooled * (1 / len(one) + 1 / len(two)), df


print("cell,replicate,statistic,difference,variance,df")
for (cell, replicate), d in pd.read_csv(sys.stdin).groupby(["cell", "replicate"]):
    s = impute(d["h"].to_numpy(), d["s"].to_numpy())
    first = d["class"].to_numpy() == 1
    print(cell, replicate, "regression", *t_test(s[first], s[~first]), sep=",")
