import type { PortableClassifier } from '../classifier';
import { readableJson } from '../stored-json';
import { decisionFormOf, scoringOf, type DecisionForm, type Scoring } from './scoring';

/** Without null or booleans, JSON is Python. Invisible characters are spelled out, so that none can disguise code. */
function constant(name: string, value: unknown): string {
  const spelled = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${name} = ${readableJson(value).replace(/[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g, spelled)}`;
}

const HEAD = `"""Classifies rows with a model from LDA Workbench. It needs only Python 3.

    for row in csv.DictReader(file):
        print(classify(row)["predicted"])
"""

import math
import unicodedata`;

const READING = `def _dot(a, b):
    return sum(x * y for x, y in zip(a, b))


def _minus(a, b):
    return [x - y for x, y in zip(a, b)]


def _value(feature, cell):
    """A cell as a feature's value, or None if it cannot be one."""
    if "level" in feature:
        text = None if cell is None else unicodedata.normalize("NFC", str(cell).strip())
        if text in ("True", "False") and text not in feature["levels"]:  # a boolean, however it was spelled
            text = next((level for level in feature["levels"] if level.capitalize() == text), None)
        return float(text == feature["level"]) if text in feature["levels"] else None
    try:
        number = float(cell)
    except (TypeError, ValueError, OverflowError):
        return None
    return number if math.isfinite(number) else None`;

const LINEAR = `def _evidence(x):
    """The scores, and each class's log posterior up to a shared constant."""
    centred = _minus(x, CENTRE)
    scores = [_dot(weights, centred) for weights in WEIGHTS]
    return scores, [offset + _dot(centroid, scores) for offset, centroid in zip(OFFSETS, CENTROIDS)]`;

const QUADRATIC = `def _squared_distance(x, covariance):
    d = _minus(x, covariance["mean"])
    z = [_dot(row, d) for row in covariance["rows"]]
    if "diagonal" in covariance:
        return _dot(covariance["diagonal"], [v * v for v in d]) - _dot(z, z)
    return _dot(z, z)


def _evidence(x):
    """No scores, and each class's log posterior up to a shared constant."""
    return None, [offset - _squared_distance(x, covariance) / 2 for offset, covariance in zip(OFFSETS, COVARIANCES)]`;

const CLASSIFY = `def _no_prediction(reason):
    return {"predicted": None, "posteriors": None, "scores": None, "reason": reason}


def classify(row):
    """Takes a mapping from column names to cells; a missing column raises KeyError.

    Returns "predicted", "posteriors" by class and, for LDA, "scores". For a row with a missing value or an
    unseen category these are None, and "reason" says why.
    """
    x = [_value(feature, row[feature["column"]]) for feature in FEATURES]
    if None in x:
        return _no_prediction('no usable value in "%s"' % FEATURES[x.index(None)]["column"])
    scores, evidence = _evidence(x)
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
        "reason": None,
    }`;

function modelConstants(scoring: Scoring): string[] {
  if (scoring.form === 'linear') {
    const { centre, weights, centroids } = scoring;
    return [constant('CENTRE', centre), constant('WEIGHTS', weights), constant('CENTROIDS', centroids)];
  }
  const covariances = scoring.quadratics.map((entry) => ({ ...entry, diagonal: entry.diagonal ?? undefined }));
  return [constant('COVARIANCES', covariances)];
}

function decision(form: DecisionForm): { constants: string[]; body: string } {
  if (form.by === 'threshold') {
    return {
      constants: [constant('POSITIVE', form.positive), constant('THRESHOLD', form.threshold)],
      body: `log_odds = evidence[POSITIVE] - evidence[1 - POSITIVE]
    return POSITIVE if log_odds > THRESHOLD else 1 - POSITIVE`,
    };
  }
  const tie = ['# Closer than this is a tie, which the first class wins.', constant('TIE', form.tie)];
  if (form.by === 'evidence') {
    const body = `enough = max(evidence) - TIE
    return next(k for k, value in enumerate(evidence) if value >= enough)`;
    return { constants: tie, body };
  }
  return {
    constants: [...tie, '# A row per true class, a column per predicted one.', constant('COSTS', form.costs)],
    body: `expected = [_dot(posteriors, column) for column in zip(*COSTS)]
    enough = min(expected) * (1 + TIE)
    return next(k for k, cost in enumerate(expected) if cost <= enough)`,
  };
}

/** A module with one public function, `classify(row)`. */
export function pythonCode(classifier: PortableClassifier): string {
  const scoring = scoringOf(classifier);
  const { constants, body } = decision(decisionFormOf(classifier.rule));
  const features = classifier.features.map(({ column, level, levels }) => ({ column, level, levels }));
  const data = [
    constant('CLASSES', classifier.classes),
    constant('FEATURES', features),
    "# The part of each class's log posterior that is the same for every row, its log prior included.",
    constant('OFFSETS', scoring.offsets),
    ...modelConstants(scoring),
    ...constants,
  ];
  const blocks = [
    `${HEAD}\n\n${data.join('\n')}`,
    READING,
    scoring.form === 'linear' ? LINEAR : QUADRATIC,
    `def _decide(evidence, posteriors):\n    ${body}`,
    CLASSIFY,
  ];
  return `${blocks.join('\n\n\n')}\n`;
}
