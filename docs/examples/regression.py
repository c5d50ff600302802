"""Reads datasets on standard input, and writes an estimate for each on standard output."""
import sys

import numpy as np
import pandas as pd

rows = []
for (cell, replicate), d in pd.read_csv(sys.stdin).groupby(["cell", "replicate"]):
    h, s, first = d["h"].to_numpy(), d["s"].to_numpy(), d["class"].to_numpy() == 1
    seen = ~np.isnan(s)
    s = np.where(seen, s, np.polyval(np.polyfit(h[seen], s[seen], 1), h))
    a, b, df = s[first], s[~first], len(s) - 2
    variance = (len(a) * a.var() + len(b) * b.var()) / df * (1 / len(a) + 1 / len(b))
    rows.append((cell, replicate, "regression", a.mean() - b.mean(), variance, df))

pd.DataFrame(rows, columns=["cell", "replicate", "statistic", "difference", "variance", "df"]).to_csv(sys.stdout)
