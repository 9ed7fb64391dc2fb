"""Writes fixtures/sklearn.json. From the project's root, after reference.R: python test/reference/reference.py"""

import csv
import json
from pathlib import Path

import numpy as np
import scipy
import sklearn
from scipy.signal import savgol_filter
from sklearn import metrics
from sklearn.covariance import ledoit_wolf_shrinkage
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

HERE = Path("test/reference")
cases = json.loads((HERE / "cases.json").read_text())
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
    if from_r[name]["posteriors"]:
        posteriors = np.array(from_r[name]["posteriors"])
        values["reliability"] = {"brier": metrics.brier_score_loss(y, posteriors)}
    if "logOdds" in held_out:
        positive = y == from_r[name]["result"]["twoClasses"]["positive"]
        area = metrics.roc_auc_score(positive, held_out["logOdds"])
        precision = metrics.average_precision_score(positive, held_out["logOdds"])
        values["twoClasses"] = {"curve": {"area": area, "averagePrecision": precision}}
    return values


def derivative_of(window):
    """Of the first rows of the spectra."""
    rows = np.loadtxt(HERE / "fixtures/spectra.csv", delimiter=",", skiprows=1, usecols=range(14), max_rows=2)
    return savgol_filter(rows, window, polyorder=2, deriv=1).tolist()


def members(values):
    return "{\n" + ",\n".join(f"{json.dumps(name)}: {value}" for name, value in values.items()) + "\n}"


# One line per case keeps the file's changes legible.
parts = {
    "made": json.dumps(f"scikit-learn {sklearn.__version__}, SciPy {scipy.__version__}"),
    "classification": members({name: json.dumps(values_of(name, case)) for name, case in cases["classification"].items()}),
    "derivative": members({str(window): json.dumps(derivative_of(window)) for window in (3, 5, 11, 13)}),
}
(HERE / "fixtures/sklearn.json").write_text(members(parts) + "\n")
