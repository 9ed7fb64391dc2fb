import { Refusal } from '../../contract/notice';
import { grouped } from '../../contract/phrases';
import { sum } from '../../kernels/dense';
import type { Transform } from '../../transforms/table';
import type { PortableClassifier } from '../classifier';
import { decisionFormOf, scoringOf, type DecisionForm, type Quadratic, type Scoring } from './scoring';
import {
  chained,
  DIALECTS,
  double,
  featureValue,
  INPUT,
  refuseCaseTwins,
  select,
  SOURCE,
  type Engine,
} from './sql-dialect';
import { differences, named, numbered, type Subquery, weightedSum } from './sql-steps';
import { termsOfTransform, transformSteps } from './sql-transforms';

const MOST_TERMS = 200_000;

function squaredDistance({ mean, rows, diagonal }: Quadratic, inputs: string[]): string {
  const terms = differences(inputs, mean);
  const squared = (term: string): string => `POWER(${term}, 2)`;
  const squares = rows.map((row) => squared(weightedSum(row, terms)));
  const length = chained(squares, '+') || '0e0';
  return diagonal ? `${weightedSum(diagonal, terms.map(squared))} - (${length})` : length;
}

function termCount(scoring: Scoring, transforms: Transform[]): number {
  const rows =
    scoring.form === 'linear'
      ? [...scoring.weights, ...scoring.centroids]
      : scoring.quadratics.flatMap((quadratic) => quadratic.rows);
  return sum([...rows.map((row) => row.length), ...transforms.map(termsOfTransform)]);
}

/** From the model's inputs to scores z, if there are any, and each class's evidence e. */
function evidenceSteps(scoring: Scoring, inputs: string[], scores: string[], calibration = 1): Subquery[] {
  const evidenceOf = (at: number, rest: string): string => {
    const plain = `${double(scoring.offsets[at])} ${rest}`;
    return calibration === 1 ? plain : `${double(calibration)} * (${plain})`;
  };
  if (scoring.form === 'quadratic') {
    const evidence = scoring.quadratics.map((quadratic, at) =>
      evidenceOf(at, `- (${squaredDistance(quadratic, inputs)}) / 2`),
    );
    return [['lda_evidence', named('e', evidence)]];
  }
  const centred = differences(inputs, scoring.centre);
  const projections = scoring.weights.map((weights) => weightedSum(weights, centred));
  const evidence = scoring.centroids.map((centroid, at) => evidenceOf(at, `+ ${weightedSum(centroid, scores)}`));
  return [
    ['lda_scores', named('z', projections)],
    ['lda_evidence', [...scores, ...named('e', evidence)]],
  ];
}

/** The predicted class from the evidence e, or from the expected costs c. */
function prediction(names: string[], form: DecisionForm): string {
  if (form.by === 'threshold') {
    const { positive, threshold } = form;
    const isPositive = `e${positive + 1} - e${2 - positive} > ${double(threshold)}`;
    return `CASE ${isPositive} WHEN TRUE THEN ${names[positive]} WHEN FALSE THEN ${names[1 - positive]} END`;
  }
  const wins = (number: number): string =>
    form.by === 'costs'
      ? `c${number} <= cheapest * ${double(1 + form.tie)}`
      : `e${number} >= best - ${double(form.tie)}`;
  return `CASE${names.map((name, at) => `\n    WHEN ${wins(at + 1)} THEN ${name}`).join('')}\n  END`;
}

/** From the evidence e to odds o relative to the best class, their total and, where they decide, the costs c. */
function decisionSteps(form: DecisionForm, scores: string[], evidence: string[], odds: string[]): Subquery[] {
  const exponentials = evidence.map((column) => `EXP(${column} - best)`);
  const total = `${chained(odds, '+')} AS total`;
  const steps: Subquery[] = [
    ['lda_best', [...scores, ...evidence, `GREATEST(${evidence.join(', ')}) AS best`]],
    ['lda_odds', [...scores, ...evidence, 'best', ...named('o', exponentials)]],
  ];
  if (form.by !== 'costs') return [...steps, ['lda_totals', [...scores, ...evidence, 'best', ...odds, total]]];
  const columns = odds.map((_, predicted) => form.costs.map((row) => row[predicted]));
  const expected = columns.map((column) => weightedSum(column, odds));
  const costs = numbered('c', odds.length);
  return [
    ...steps,
    ['lda_costs', [...scores, ...odds, ...named('c', expected)]],
    ['lda_totals', [...scores, ...odds, ...costs, total, `LEAST(${costs.join(', ')}) AS cheapest`]],
  ];
}

/** A query that returns every row of a table with its prediction, posteriors and, for LDA, scores. */
export function sqlCode(classifier: PortableClassifier, engine: Engine): string {
  const dialect = DIALECTS[engine];
  const { transforms, model, rule, features, classes } = classifier;
  const scoring = scoringOf(classifier);
  refuseCaseTwins(features.map(({ column }) => column));
  const terms = termCount(scoring, transforms);
  if (terms > MOST_TERMS) {
    throw new Refusal(
      `This model needs ${grouped(terms)} terms, and a query is written for up to ${grouped(MOST_TERMS)}. ` +
        'Use fewer features, or export it as Python.',
    );
  }

  const scores = numbered('z', scoring.form === 'linear' ? scoring.weights.length : 0);
  const [evidence, odds] = [numbered('e', classes.length), numbered('o', classes.length)];
  const form = decisionFormOf(rule);
  const prepared = transformSteps(transforms, numbered('x', features.length));
  const inputs = model.features.map((input) => prepared.left[input]);
  const steps = [
    ...prepared.steps,
    ...evidenceSteps(scoring, inputs, scores, rule.calibration),
    ...decisionSteps(form, scores, evidence, odds),
  ];

  const values = features.map((feature) => featureValue(dialect, feature));
  const read = [`${dialect.record(INPUT)} AS original`, ...named('x', values)];
  const expressions = [
    `lda_features AS (\n${select(read, SOURCE, '  ')}\n)`,
    ...steps.map(([name, columns], at) => {
      const previous = steps[at - 1]?.[0] ?? 'lda_features';
      return `${name} AS (\n${select(['original', ...columns], previous, '  ')}\n)`;
    }),
  ];
  const output = [
    'original.*',
    `${prediction(classes.map(dialect.text), form)} AS predicted`,
    ...classes.map((name, at) => `${odds[at]} / total AS ${dialect.heading(`P(${name})`)}`),
    ...named('LD', scores),
  ];
  return [
    `-- Classifies rows with a model from LDA Workbench, on ${dialect.title}. Replace your_table with your own.`,
    '-- A row that lacks a value that its prediction needs, or has an unseen category, keeps its place and gets NULL.',
    '-- x: features; t: transformed; z: scores; e: log posteriors, up to a constant; o: relative odds; c: expected costs.',
    `WITH ${expressions.join(',\n')}`,
    `${select(output, 'lda_totals')}\n`,
  ].join('\n');
}
