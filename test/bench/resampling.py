"""The other side of the resampling benchmark.

resampling.py permute FILE SHUFFLES | bootstrap FILE RESAMPLES | tune FILE
"""

import sys

import numpy as np
import polars as pl
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import GridSearchCV, cross_val_score, permutation_test_score
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils import resample


def permute(x, y, shuffles):
    """Five folds, where ours are ten or leave-one-out."""
    permutation_test_score(LinearDiscriminantAnalysis(), x, y, n_permutations=int(shuffles), n_jobs=-1)


def bootstrap(x, y, resamples):
    fits = (LinearDiscriminantAnalysis(solver="eigen").fit(*resample(x, y, stratify=y)) for _ in range(int(resamples)))
    np.percentile([fit.scalings_[:, :2] for fit in fits], [2.5, 97.5], axis=0)


def tune(x, y):
    """Only our ten candidates that select features: the other seven would each need a covariance of 3 GB."""
    steps = [("top", SelectKBest()), ("scale", StandardScaler()), ("lda", LinearDiscriminantAnalysis(solver="lsqr"))]
    grid = {"top__k": [10, 30, 100, 300, 1000], "lda__shrinkage": ["auto", 1.0]}
    search = GridSearchCV(Pipeline(steps), grid, cv=5)
    cross_val_score(search, x, y, cv=10, n_jobs=-1)
    search.fit(x, y)


job, file, *counts = sys.argv[1:]
table = pl.read_csv(file)
classes = np.unique(table["class"].to_numpy(), return_inverse=True)[1]
globals()[job](table.drop("class").to_numpy(), classes, *counts)
