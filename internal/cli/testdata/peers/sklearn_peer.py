"""The ordinary t-test after one of scikit-learn's imputers, named as a scenario names it."""
import sys

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestRegressor
from sklearn.impute import KNNImputer

random = np.random.RandomState(1)


def knn(helpers, s):
    table = np.column_stack([s, helpers / helpers.std(axis=0)])
    return KNNImputer(n_neighbors=5).fit_transform(table)[:, 0]


def forest(helpers, s):
    seen = ~np.isnan(s)
    model = RandomForestRegressor(n_estimators=3, random_state=random).fit(helpers[seen], s[seen])
    return np.where(seen, s, model.predict(helpers))


name, _, form = sys.argv[1].partition("-")
impute = {"knn": knn, "forest": forest}[name]

print("cell,replicate,difference,variance,df")
for (cell, replicate), d in pd.read_csv(sys.stdin).groupby(["cell", "replicate"]):
    helpers, s, first = d.filter(regex="^h").to_numpy(), d["s"].to_numpy(), d["class"].to_numpy() == 1
    if form == "by-class":
        one, two = impute(helpers[first], s[first]), impute(helpers[~first], s[~first])
    else:
        s = impute(np.column_stack([helpers, first]) if form == "class-term" else helpers, s)
        one, two = s[first], s[~first]
    df = len(s) - 2
    pooled = (len(one) * one.var() + len(two) * two.var()) / df
    print(cell, replicate, one.mean() - two.mean(), pooled * (1 / len(one) + 1 / len(two)), df, sep=",")
