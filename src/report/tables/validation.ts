import { counted } from '../../contract/phrases';
import type { Result } from '../../contract/result';
import { isAbsent, type Curve } from '../../contract/statistics';
import { capitalized, METHOD_NAMES, NEEDS_ROWS, schemeName, validationName } from '../wording';
import { classField, classIndices, factsGrid, field, gridOf, sentences, SHOWN, whole, type Draft } from './grid';
import { ACCURACY_NOTE, accuracyGrid, performanceFields, trialTables, type Trial } from './performance';

const SHOWN_THRESHOLDS = 11;

function trialsOf({ validation, test, training }: Result): Trial[] {
  return [
    validation && { id: 'validation', name: `${schemeName(validation)} validation`, performance: validation },
    test && { id: 'test', name: `test file ${test.file}`, performance: test },
    training && { id: 'training', name: 'training rows', performance: training },
  ].filter((trial) => trial !== null);
}

function accuracyTable({ test, training }: Result, trials: Trial[]): Draft {
  const table = { id: 'accuracy', title: 'Accuracy' };
  if (trials.length === 0) return { ...table, note: NEEDS_ROWS, grid: null };
  const note = sentences(
    training && 'The training rows flatter the model, since it was fitted to them.',
    ACCURACY_NOTE,
    !!test?.skipped && `Of the test file, ${counted(test.skipped, 'row')} had a gap or no class of the model.`,
  );
  const named = trials.map((trial) => ({ ...trial, name: capitalized(trial.name) }));
  return { ...table, note, grid: () => accuracyGrid(named) };
}

function curveTable(curve: Curve): Draft {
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

function twoClassTables({ twoClasses, classes, method }: Result): Draft[] {
  const table = { id: 'decision', title: 'Decision between two classes' };
  if (classes.length === 2 && method === 'class-dependent') {
    return [{ ...table, note: 'Class-dependent LDA has no posteriors, so no threshold and no ROC.', grid: null }];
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

function costTable(result: Result, costs: number[][]): Draft {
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

function comparisonTable(comparison: NonNullable<Result['comparison']>): Draft {
  const absences = comparison.map((entry) => isAbsent(entry) && `${METHOD_NAMES[entry.method]}: ${entry.absent}`);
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
        field('Method', 'text', ({ method }) => METHOD_NAMES[method]),
        ...performanceFields(comparison, (entry) => (isAbsent(entry) ? null : entry)),
      ]),
  };
}

function permutationTable(permutation: NonNullable<Result['permutation']>): Draft {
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

export function validationTables(result: Result): Draft[] {
  const trials = trialsOf(result);
  const names = result.classes.map(({ name }) => name);
  const heldOut = trials.filter(({ id }) => id !== 'training');
  return [
    accuracyTable(result, trials),
    ...(heldOut.length > 0 ? heldOut : trials).flatMap((trial) => trialTables(trial, names)),
    ...twoClassTables(result),
    result.costs && costTable(result, result.costs),
    result.comparison && comparisonTable(result.comparison),
    result.permutation && permutationTable(result.permutation),
  ].filter((table) => table !== null);
}
