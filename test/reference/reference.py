"""Writes fixtures/sklearn.json. From the project's root, after reference.R: python test/reference/reference.py"""

import csv
import json
from pathlib import Path

import numpy as np
import sklearn
from sklearn import metrics
from sklearn.covariance import ledoit_wolf_shrinkage
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

HERE = Path("test/reference")
cases = json.loads((HERE / "cases.json").read_text())["classification"]
from_r = json.loads((HERE / "fixtures/r.json").read_text())["classification"]


def values_of(name, case):
    options = {**case["options"], **case.get("implied", {})}
    features = from_r[name]["result"]["features"]
    with open(case["file"], newline="") as file:
        rows = [row for row in csv.DictReader(file) if row[options["label"]]]
    rows = [row for row in rows if all(row[feature] not in ("", "NA") for feature in features)]
    x = np.array([[float(row[feature]) for feature in features] for row in rows])
    y = np.unique([row[options["label"]] for row in rows], return_inverse=True)[1]
    held_out = from_r[name]["heldOut"]

    values = {"validation": {"balancedAccuracy": metrics.balanced_accuracy_score(y, held_out["predicted"])}}
    if options.get("shrinkage") == "auto":
        residuals = x - np.array([x[y == k].mean(axis=0) for k in np.unique(y)])[y]
        values["shrinkage"] = ledoit_wolf_shrinkage(residuals / residuals.std(axis=0), assume_centered=True)
    if not {"shrinkage", "pooling"} & options.keys():
        values["shares"] = LinearDiscriminantAnalysis().fit(x, y).explained_variance_ratio_.tolist()
    if "logOdds" in held_out:
        positive = y == from_r[name]["result"]["twoClasses"]["positive"]
        area = metrics.roc_auc_score(positive, held_out["logOdds"])
        precision = metrics.average_precision_score(positive, held_out["logOdds"])
        values["twoClasses"] = {"curve": {"area": area, "averagePrecision": precision}}
    return values


lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(values_of(name, case))}" for name, case in cases.items())
made = f"scikit-learn {sklearn.__version__}"
(HERE / "fixtures/sklearn.json").write_text(f'{{\n"made": "{made}",\n"classification": {{\n{lines}\n}}\n}}\n')
