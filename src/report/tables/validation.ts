import { METHOD_TRAITS } from '../../contract/methods';
import { counted } from '../../contract/phrases';
import type { Result } from '../../contract/result';
import { isAbsent, type Curve } from '../../contract/statistics';
import { capitalized, NEEDS_ROWS, schemeName, validationName } from '../wording';
import { classField, classIndices, factsGrid, field, gridOf, sentences, SHOWN, whole, type TableContent } from './grid';
import { ACCURACY_NOTE, accuracyGrid, performanceFields, evaluationTables, type Evaluation } from './performance';

const SHOWN_THRESHOLDS = 11;

function evaluationsOf({ validation, test, training }: Result): Evaluation[] {
  return [
    validation && { id: 'validation', name: `${schemeName(validation)} validation`, performance: validation },
    test && { id: 'test', name: `test file ${test.file}`, performance: test },
    training && { id: 'training', name: 'training rows', performance: training },
  ].filter((evaluation) => evaluation !== null);
}

function accuracyTable({ test, training }: Result, evaluations: Evaluation[]): TableContent {
  const table = { id: 'accuracy', title: 'Accuracy' };
  if (evaluations.length === 0) return { ...table, note: NEEDS_ROWS, grid: null };
  const note = sentences(
    training && 'The training rows flatter the model, since it was fitted to them.',
    ACCURACY_NOTE,
    !!test?.skipped &&
      `Of the test file, ${counted(test.skipped, 'row')} had a missing value or no class of the model.`,
  );
  const named = evaluations.map((evaluation) => ({ ...evaluation, name: capitalized(evaluation.name) }));
  return { ...table, note, grid: () => accuracyGrid(named) };
}

function curveTable(curve: Curve): TableContent {
  const { thresholds, truePositives, falsePositives, positives, negatives } = curve;
  const predicted = (at: number): number => truePositives[at] + falsePositives[at];
  return {
    id: 'thresholds',
    title: 'ROC and precision-recall',
    note: sentences(
      'What each threshold on the log-odds would give.',
      curve.heldOut ? 'The log-odds are held out.' : 'The log-odds are those of the training rows.',
    ),
    grid: (extent) => {
      const total = thresholds.length;
      const count = extent === 'all' ? total : Math.min(total, SHOWN_THRESHOLDS);
      const items = Array.from({ length: count }, (_, at) => Math.round((at * (total - 1)) / Math.max(1, count - 1)));
      return gridOf({ items, omitted: count < total ? `${count} of ${counted(total, 'threshold')}.` : null }, [
        field('Log-odds at least', 'unitless', (at) => thresholds[at]),
        field('True positives', 'count', (at) => truePositives[at]),
        field('False positives', 'count', (at) => falsePositives[at]),
        field('Recall', 'percent', (at) => (positives > 0 ? truePositives[at] / positives : null)),
        field('Specificity', 'percent', (at) => (negatives > 0 ? 1 - falsePositives[at] / negatives : null)),
        field('Precision', 'percent', (at) => (predicted(at) > 0 ? truePositives[at] / predicted(at) : null)),
      ]);
    },
  };
}

function twoClassTables({ twoClasses, classes, method }: Result): TableContent[] {
  const table = { id: 'decision', title: 'Decision between two classes' };
  const { hasPosteriors, shortName } = METHOD_TRAITS[method];
  if (classes.length === 2 && !hasPosteriors) {
    return [{ ...table, note: `${shortName} has no posteriors, so no threshold and no ROC.`, grid: null }];
  }
  if (!twoClasses) return [];
  const { positive, threshold, boundary, curve } = twoClasses;
  const facts: [string, number | undefined][] = [
    ['Threshold on the log-odds', threshold],
    ['Cut-off on LD1', boundary?.cutOff],
    ['Slope', boundary?.slope],
    ['Intercept', boundary?.intercept],
    ['Area under the ROC curve', curve?.area],
    ['Average precision', curve?.averagePrecision],
  ];
  const note = sentences(
    `The positive class is "${classes[positive].name}". It is predicted where its posterior log-odds exceed the threshold.`,
    boundary && 'Log-odds = slope · LD1 + intercept; the cut-off is the real boundary, priors and costs included.',
  );
  const known = facts.filter((fact): fact is [string, number] => fact[1] !== undefined);
  return [{ ...table, note, grid: () => factsGrid('unitless', known) }, ...(curve ? [curveTable(curve)] : [])];
}

function costTable(result: Result, costs: number[][]): TableContent {
  return {
    id: 'costs',
    title: 'Costs of errors',
    note: 'Each row is a true class and each column a predicted one. The class of least expected cost is predicted.',
    grid: (extent) => {
      const shown = classIndices(result, extent, SHOWN.columns);
      return gridOf(shown, [
        classField(result, 'True class'),
        ...shown.items.map((to) => field(result.classes[to].name, 'text', (actual: number) => costs[actual][to])),
      ]);
    },
  };
}

function comparisonTable(comparison: NonNullable<Result['comparison']>): TableContent {
  const absences = comparison.map((entry) => isAbsent(entry) && `${METHOD_TRAITS[entry.method].name}: ${entry.absent}`);
  const [scheme] = comparison.flatMap((entry) =>
    isAbsent(entry) ? [] : validationName({ ...entry, method: entry.scheme }),
  );
  return {
    id: 'comparison',
    title: 'Methods compared',
    note: sentences(
      scheme && `All on the same folds of ${scheme}.`,
      'Where the intervals overlap, the lead may be luck.',
      ...absences,
    ),
    grid: () =>
      gridOf(whole(comparison), [
        field('Method', 'text', ({ method }) => METHOD_TRAITS[method].name),
        ...performanceFields(comparison, (entry) => (isAbsent(entry) ? null : entry)),
      ]),
  };
}

function permutationTable(permutation: NonNullable<Result['permutation']>): TableContent {
  return {
    id: 'permutation',
    title: 'Permutation test',
    note: sentences(
      `The labels were shuffled${permutation.byGroup ? ' by group' : ''} and the model validated again each time.`,
      'p = (as good + 1) / (shuffles + 1).',
    ),
    grid: () =>
      gridOf(whole([permutation]), [
        field('Shuffles', 'count', ({ permutations }) => permutations),
        field('As good as the real labels', 'count', ({ asGood }) => asGood),
        field('Mean accuracy', 'percent', ({ meanAccuracy }) => meanAccuracy),
        field('p', 'p', ({ p }) => p),
      ]),
  };
}

export function validationTables(result: Result): TableContent[] {
  const evaluations = evaluationsOf(result);
  const names = result.classes.map(({ name }) => name);
  const heldOut = evaluations.filter(({ id }) => id !== 'training');
  return [
    accuracyTable(result, evaluations),
    ...(heldOut.length > 0 ? heldOut : evaluations).flatMap((evaluation) => evaluationTables(evaluation, names)),
    ...twoClassTables(result),
    result.costs && costTable(result, result.costs),
    result.comparison && comparisonTable(result.comparison),
    result.permutation && permutationTable(result.permutation),
  ].filter((table) => table !== null);
}
