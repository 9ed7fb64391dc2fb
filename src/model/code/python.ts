import { BELOW_SIGNS, NO_LABEL, NO_NUMBER, STATED_LIMIT, UNSTATED_LIMIT } from '../../contract/cell-patterns';
import { type Model, partsOf } from '../../lda/methods/table';
import type { Transform } from '../../transforms/table';
import type { PortableClassifier } from '../classifier';
import { readableJson } from '../stored-json';
import { storeTransform } from '../transform-schema';
import { patternOf } from './pattern';
import { ALGEBRA, CLASSIFY, LINEAR, QUADRATIC, READING } from './python-functions';
import { PYTHON_TRANSFORMS } from './python-transforms';
import { decisionFormOf, scoringOf, type DecisionForm, precisionOf, type Scoring } from './scoring';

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
import re
import unicodedata`;

const CELL_PATTERNS = { NO_LABEL, NO_NUMBER, STATED_LIMIT, UNSTATED_LIMIT };

function modelConstants(scoring: Scoring, model: Model): string[] {
  if (scoring.form === 'quadratic') return [constant('COVARIANCES', scoring.quadratics)];
  const { pooled } = partsOf(model);
  return [
    constant('CENTRE', scoring.centre),
    constant('WEIGHTS', scoring.weights),
    constant('CENTROIDS', scoring.centroids),
    '# The inverse of the pooled covariance, for rows with missing values.',
    constant('POOLED', pooled ? precisionOf(pooled) : {}),
  ];
}

function inputsFunction(transforms: Transform[]): string {
  return [
    'def _inputs(x):',
    '    """What the model takes of a row."""',
    ...transforms.map(({ kind }, at) => `    x = _${kind}(TRANSFORMS[${at}], x)`),
    '    return [x[at] for at in INPUTS]',
  ].join('\n');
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
  const { transforms, model, rule, features, classes } = classifier;
  const scoring = scoringOf(classifier);
  const { constants, body } = decision(decisionFormOf(rule));
  const data = [
    constant('CLASSES', classes),
    constant(
      'FEATURES',
      features.map((feature) => ({ ...feature, name: undefined })),
    ),
    ...Object.entries(CELL_PATTERNS).map(([name, pattern]) => constant(name, patternOf(pattern))),
    constant('BELOW_SIGNS', BELOW_SIGNS),
    ...(transforms.length > 0 ? [constant('TRANSFORMS', transforms.map(storeTransform))] : []),
    constant('INPUTS', model.features),
    "# The part of each class's log posterior that is the same for every row, its log prior included.",
    constant('OFFSETS', scoring.offsets),
    ...modelConstants(scoring, model),
    constant('CALIBRATION', rule.calibration ?? 1),
    ...constants,
  ];
  const blocks = [
    `${HEAD}\n\n${data.join('\n')}`,
    ALGEBRA,
    READING,
    ...new Set(transforms.flatMap(({ kind }) => PYTHON_TRANSFORMS[kind])),
    inputsFunction(transforms),
    scoring.form === 'linear' ? LINEAR : QUADRATIC,
    `def _decide(evidence, posteriors):\n    ${body}`,
    CLASSIFY,
  ];
  return `${blocks.join('\n\n\n')}\n`;
}
