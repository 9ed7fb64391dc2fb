// The parts of a Python module that are the same for every model. They mirror lda/marginal.ts and lda/methods.

export const ALGEBRA = `def _dot(a, b):
    return sum(x * y for x, y in zip(a, b))


def _minus(a, b):
    return [x - y for x, y in zip(a, b)]


def _gram(rows):
    """The lower triangle of the rows' products."""
    return [[_dot(row, other) for other in rows[: at + 1]] for at, row in enumerate(rows)]


def _factor(lower):
    """A function that solves with a symmetric matrix, by Cholesky's factor, and the log of its determinant."""
    factor = []
    for entries in lower:
        row = []
        for entry, earlier in zip(entries, factor):
            row.append((entry - _dot(row, earlier)) / earlier[-1])
        factor.append(row + [math.sqrt(entries[-1] - _dot(row, row))])

    def solve(b):
        y = []
        for value, row in zip(b, factor):
            y.append((value - _dot(y, row)) / row[-1])
        for at in reversed(range(len(y))):
            y[at] /= factor[at][at]
            for earlier in range(at):
                y[earlier] -= factor[at][earlier] * y[at]
        return y

    return solve, 2 * sum(math.log(row[-1]) for row in factor)


def _marginal(covariance, d, missing):
    """With P the inverse covariance and M the missing places: (P d)[M], and _factor of P[M, M]. d is 0 in M."""
    rows = covariance["rows"]
    columns = [[row[at] if at < len(row) else 0.0 for row in rows] for at in missing]
    z = [_dot(row, d) for row in rows]
    gradient = [_dot(column, z) for column in columns]
    if "diagonal" not in covariance:
        return (gradient, *_factor(_gram(columns)))
    # Woodbury's identity, for few rows and many features.
    variances = [1 / covariance["diagonal"][at] for at in missing]
    part = [[row[at] * math.sqrt(variance) for at, variance in zip(missing, variances)] for row in rows]
    inner, log_det = _factor([[(i == j) - v for j, v in enumerate(row)] for i, row in enumerate(_gram(part))])

    def solve(b):
        scaled = [value * math.sqrt(variance) for value, variance in zip(b, variances)]
        mix = inner([_dot(row, scaled) for row in part])
        return [(value + _dot(column, mix)) * variance for value, column, variance in zip(b, columns, variances)]

    return [-value for value in gradient], solve, log_det - sum(map(math.log, variances))


def _difference(x, point):
    return [0.0 if math.isnan(value) else value for value in _minus(x, point)]`;

export const READING = `def _number(feature, text):
    bare = re.sub("^{0}|{0}$".format(re.escape(feature.get("unit", ""))), "", text)
    for spelling in (text, bare):
        try:
            return float(spelling) if math.isfinite(float(spelling)) else None
        except ValueError:
            pass
    return None


def _value(feature, cell):
    """A cell as a feature's value: NaN if it is missing, and None if it cannot be one."""
    text = "" if cell is None else unicodedata.normalize("NFC", str(cell).strip())
    if "level" in feature:
        levels = feature["levels"]
        if text in ("True", "False") and text not in levels:  # a boolean, however it was spelled
            text = next((level for level in levels if level.capitalize() == text), text)
        if text in levels:
            return float(text == feature["level"])
        return math.nan if re.match(NO_LABEL, text) else None
    number = float(cell) if isinstance(cell, bool) else _number(feature, text)
    if number is not None:
        return math.nan if number in feature.get("missing", ()) else number
    if re.match(NO_LABEL, text) or re.match(NO_NUMBER, text):
        return math.nan
    if re.match(UNSTATED_LIMIT, text):
        return feature.get("belowLimit")
    stated = re.match(STATED_LIMIT, text)
    limit = stated and _number(feature, stated[2])
    return limit / 2 if limit and limit > 0 and stated[1] in BELOW_SIGNS else limit`;

export const LINEAR = `def _evidence(x, missing):
    """The scores, and each class's log posterior up to a shared constant."""
    d = _difference(x, CENTRE)
    scores, offsets = [_dot(weights, d) for weights in WEIGHTS], OFFSETS
    if missing and POOLED:  # without it, a missing value counts as average
        gradient, solve, _ = _marginal(POOLED, d, missing)
        lacking = [[weights[at] for at in missing] for weights in WEIGHTS]
        steps = solve(gradient)
        scores = _minus(scores, [_dot(weights, steps) for weights in lacking])
        pulls = [[_dot(centroid, column) for column in zip(*lacking)] for centroid in CENTROIDS]
        offsets = [offset + _dot(pull, solve(pull)) / 2 for offset, pull in zip(OFFSETS, pulls)]
    return scores, [offset + _dot(centroid, scores) for offset, centroid in zip(offsets, CENTROIDS)]`;

export const QUADRATIC = `def _squared_distance(x, missing, covariance):
    """With values missing, under the matching part of the covariance, plus the change in its log determinant."""
    d = _difference(x, covariance["mean"])
    z = [_dot(row, d) for row in covariance["rows"]]
    squared = _dot(z, z)
    if "diagonal" in covariance:
        squared = _dot(covariance["diagonal"], [v * v for v in d]) - squared
    if missing:
        gradient, solve, log_det = _marginal(covariance, d, missing)
        squared += log_det - _dot(gradient, solve(gradient))
    return squared


def _evidence(x, missing):
    """No scores, and each class's log posterior up to a shared constant."""
    return None, [offset - _squared_distance(x, missing, own) / 2 for offset, own in zip(OFFSETS, COVARIANCES)]`;

export const CLASSIFY = `def _no_prediction(reason):
    return {"predicted": None, "posteriors": None, "scores": None, "values_used": 0, "reason": reason}


def classify(row):
    """Takes a mapping from column names to cells; a missing column raises KeyError.

    Returns "predicted", "posteriors" by class and, for LDA, "scores". A row with missing values is classified from
    the others, and "values_used" counts them. For a row with a bad cell or an unseen category there is no
    prediction, and "reason" says why.
    """
    x = [_value(feature, row[feature["column"]]) for feature in FEATURES]
    if None in x:
        return _no_prediction('no usable value in "%s"' % FEATURES[x.index(None)]["column"])
    used = sum(not math.isnan(value) for value in x)
    if used == 0:
        return _no_prediction("every value is missing")
    x = _inputs(x)
    scores, evidence = _evidence(x, [at for at, value in enumerate(x) if math.isnan(value)])
    evidence = [CALIBRATION * value for value in evidence]
    top = max(evidence)
    if not math.isfinite(top):
        return _no_prediction("too far from every class")
    odds = [math.exp(value - top) for value in evidence]
    total = sum(odds)
    posteriors = [value / total for value in odds]
    return {
        "predicted": CLASSES[_decide(evidence, posteriors)],
        "posteriors": dict(zip(CLASSES, posteriors)),
        "scores": scores,
        "values_used": used,
        "reason": None,
    }`;
