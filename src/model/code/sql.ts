import { Refusal } from '../../contract/notice';
import { grouped } from '../../contract/phrases';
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

const MOST_TERMS = 200_000;

/** One common table expression. It passes on the user's row and the columns that it makes. */
type Subquery = [name: string, columns: string[]];

/** Working columns go by number, so that no name of the user's can clash with them. */
function numbered(prefix: string, count: number): string[] {
  return Array.from({ length: count }, (_, at) => `${prefix}${at + 1}`);
}

function named(prefix: string, expressions: string[]): string[] {
  return expressions.map((expression, at) => `${expression} AS ${prefix}${at + 1}`);
}

function dot(weights: number[], terms: string[]): string {
  const products = weights.map((weight, at) => `${double(weight)} * ${terms[at]}`);
  return chained(products, '+');
}

function differences(point: number[]): string[] {
  return point.map((value, at) => `(x${at + 1} - ${double(value)})`);
}

function squaredDistance({ mean, rows, diagonal }: Quadratic): string {
  const terms = differences(mean);
  const squared = (term: string): string => `POWER(${term}, 2)`;
  const squares = rows.map((row) => squared(dot(row, terms)));
  const length = chained(squares, '+') || '0e0';
  return diagonal ? `${dot(diagonal, terms.map(squared))} - (${length})` : length;
}

function termCount(scoring: Scoring): number {
  const rows =
    scoring.form === 'linear'
      ? [...scoring.weights, ...scoring.centroids]
      : scoring.quadratics.flatMap((quadratic) => quadratic.rows);
  return rows.reduce((sum, row) => sum + row.length, 0);
}

/** From features x to scores z, if there are any, and each class's evidence e. */
function evidenceSteps(scoring: Scoring, scores: string[]): Subquery[] {
  const offset = (at: number): string => double(scoring.offsets[at]);
  if (scoring.form === 'quadratic') {
    const evidence = scoring.quadratics.map((quadratic, at) => `${offset(at)} - (${squaredDistance(quadratic)}) / 2`);
    return [['lda_evidence', named('e', evidence)]];
  }
  const centred = differences(scoring.centre);
  const projections = scoring.weights.map((weights) => dot(weights, centred));
  const evidence = scoring.centroids.map((centroid, at) => `${offset(at)} + ${dot(centroid, scores)}`);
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
  const expected = columns.map((column) => dot(column, odds));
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
  const { features, classes, rule } = classifier;
  const scoring = scoringOf(classifier);
  refuseCaseTwins(features.map(({ column }) => column));
  if (termCount(scoring) > MOST_TERMS) {
    throw new Refusal(
      `This model needs ${grouped(termCount(scoring))} terms, and a query is written for up to ${grouped(MOST_TERMS)}. ` +
        'Use fewer features, or export it as Python.',
    );
  }

  const scores = numbered('z', scoring.form === 'linear' ? scoring.weights.length : 0);
  const [evidence, odds] = [numbered('e', classes.length), numbered('o', classes.length)];
  const form = decisionFormOf(rule);
  const steps = [...evidenceSteps(scoring, scores), ...decisionSteps(form, scores, evidence, odds)];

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
    '-- A row with a missing value or an unseen category keeps its place, and its prediction is NULL.',
    '-- x: features; z: scores; e: log posteriors, up to a constant; o: relative odds; c: expected costs.',
    `WITH ${expressions.join(',\n')}`,
    `${select(output, 'lda_totals')}\n`,
  ].join('\n');
}
