import { ROUNDING } from '../../lda/screening';
import type { Transform } from '../../transforms/table';

const LOG = `def _log(step, x):
    for at, floor in zip(step["columns"], step["floors"]):
        x[at] = math.log(floor if x[at] <= 0 else x[at])
    return x`;

const ASINH = `def _asinh(step, x):
    for at, scale in zip(step["columns"], step["scales"]):
        x[at] = math.asinh(x[at] / scale)
    return x`;

const ALONG_ROW = `def _along_row(step, x, change):
    """Meanwhile a missing value stands at its column's mean, moved by the row's mean offset from those means."""
    values = [x[at] for at in step["columns"]]
    offsets = [offset for offset in _minus(values, step["means"]) if not math.isnan(offset)]
    shift = sum(offsets) / max(len(offsets), 1)
    filled = [mean + shift if math.isnan(value) else value for value, mean in zip(values, step["means"])]
    for at, value in zip(step["columns"], change(filled)):
        if not math.isnan(x[at]):
            x[at] = value
    return x`;

const CENTRED = `def _centred(values):
    mean = sum(values) / len(values)
    return [value - mean for value in values]`;

const CENTRE = `def _centre(step, x):
    return _along_row(step, x, _centred)`;

const SNV = `def _snv(step, x):
    def standardized(values):
        d = _centred(values)
        deviation = math.sqrt(_dot(d, d) / max(len(d) - 1, 1))
        return [value / deviation if deviation > ${ROUNDING} * abs(values[0]) else 0.0 for value in d]

    return _along_row(step, x, standardized)`;

const DERIVATIVE = `def _derivative(step, x):
    """Savitzky-Golay: the slope of a parabola through the nearest columns. At the ends the window stops."""
    window = step["window"]
    offsets = [place - window // 2 for place in range(window)]
    squares = _centred([offset * offset for offset in offsets])
    linear, quadratic = _dot(offsets, offsets), _dot(squares, squares)

    def slopes(values):
        for place, value in enumerate(values):
            first = max(0, min(len(values) - window, place - window // 2))
            near = [other - value for other in values[first : first + window]]
            yield _dot(offsets, near) / linear + 2 * offsets[place - first] * _dot(squares, near) / quadratic

    return _along_row(step, x, slopes)`;

const PCA = `def _pca(step, x):
    """With values missing, the expected components given the others, as in probabilistic PCA."""
    d = _minus([x[at] for at in step["columns"]], step["centre"])
    present = [at for at, value in enumerate(d) if not math.isnan(value)]
    if len(present) == len(d):
        return [_dot(loading, d) for loading in step["loadings"]]
    seen = [[loading[at] for at in present] for loading in step["loadings"]]
    system = _gram(seen)
    for at, variance in enumerate(step["variances"]):
        system[at][at] += step["residualVariance"] / variance
    solve, _ = _factor(system)
    return solve([_dot(loading, [d[at] for at in present]) for loading in seen])`;

/** The definitions that each kind of transform needs. The last is named after it, and returns the changed row. */
export const PYTHON_TRANSFORMS: Record<Transform['kind'], string[]> = {
  log: [LOG],
  asinh: [ASINH],
  centre: [ALONG_ROW, CENTRED, CENTRE],
  snv: [ALONG_ROW, CENTRED, SNV],
  derivative: [ALONG_ROW, CENTRED, DERIVATIVE],
  pca: [PCA],
};
