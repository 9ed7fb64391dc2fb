"""The other side of the benchmark: polars and scikit-learn.

peer.py analyze FILE SOLVER | fit FILE MODEL | classify MODEL FILE | convert FILE OUT
It reports on standard error the seconds spent after the imports.
"""

import json
import pickle
import sys
import time

import numpy as np
import polars as pl
from scipy.special import fdtrc
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis


def read(file):
    reader = {"csv": pl.read_csv, "parquet": pl.read_parquet, "xlsx": pl.read_excel}
    return reader[file.rsplit(".", 1)[1]](file)


def split(table):
    return table.drop("class").to_numpy(), table["class"].to_numpy()


def analyze(file, solver):
    x, y = split(read(file))
    model = LinearDiscriminantAnalysis(solver=solver).fit(x, y)
    model.predict_proba(x)
    model.transform(x)


def fit(file, model_file):
    with open(model_file, "wb") as out:
        pickle.dump(LinearDiscriminantAnalysis(solver="eigen").fit(*split(read(file))), out)


def classify(model_file, file):
    """Writes the same columns as `lda-workbench classify`."""
    with open(model_file, "rb") as source:
        model = pickle.load(source)
    table = read(file)
    x = table.drop("class").to_numpy()
    posteriors = model.predict_proba(x)
    scores = model.transform(x)
    best = posteriors.argmax(axis=1)
    whitened = (x - model.means_[best]) @ np.linalg.inv(np.linalg.cholesky(model.covariance_)).T
    rows, features = x.shape
    typicality = fdtrc(features, rows - features, np.einsum("ij,ij->i", whitened, whitened) / features)
    table.with_columns(
        pl.Series("predicted", model.classes_.tolist()).gather(best),
        *(pl.Series(f"P({name})", posteriors[:, index]) for index, name in enumerate(model.classes_)),
        *(pl.Series(f"LD{axis + 1}", scores[:, axis]) for axis in range(scores.shape[1])),
        pl.Series("typicality", typicality),
    ).write_csv(sys.stdout.buffer)


def convert(file, out):
    table = read(file)
    table.write_parquet(out) if out.endswith(".parquet") else table.write_excel(out)


started = time.perf_counter()
globals()[sys.argv[1]](*sys.argv[2:])
print(f"work {time.perf_counter() - started}", file=sys.stderr)
