import { METHOD_TRAITS } from '../../contract/methods';
import { counted } from '../../contract/phrases';
import type { Result } from '../../contract/result';
import type { Curve } from '../../contract/statistics';
import { formatBrief, formatPercent } from '../numbers';
import { capitalized, NEEDS_ROWS, schemeName } from '../wording';
import { incompleteTable, setAsideTable } from './cases';
import { comparisonTable } from './comparison';
import { classField, classIndices, factsGrid, field, gridOf, sentences, SHOWN, whole, type TableContent } from './grid';
import { ACCURACY_NOTE, accuracyGrid, evaluationTables, type Evaluation } from './performance';
import { tuningTable } from './tuning';

const SHOWN_THRESHOLDS = 11;

function evaluationsOf({ validation, test, training }: Result): Evaluation[] {
  return [
    validation && { id: 'validation', name: `${schemeName(validation)} validation`, performance: validation },
    test && { id: 'test', name: `test file ${test.file}`, performance: test },
    training && { id: 'training', name: 'training rows', performance: training },
  ].filter((evaluation) => evaluation !== null);
}

/** Figures that stand in the accuracy table, without a confusion matrix of their own. */
function sideEvaluations({ validationByRow, validationByBlocks, incomplete }: Result): Evaluation[] {
  return [
    validationByRow && { id: 'by-row', name: 'rows held out singly', performance: validationByRow },
    validationByBlocks && { id: 'by-blocks', name: 'contiguous blocks', performance: validationByBlocks },
    incomplete && { id: 'incomplete', name: 'incomplete rows', performance: incomplete.performance },
  ].filter((evaluation) => evaluation !== null);
}

function accuracyTable(result: Result, evaluations: Evaluation[]): TableContent {
  const { test, training, reliability, calibration } = result;
  const table = { id: 'accuracy', title: 'Accuracy' };
  if (evaluations.length === 0) return { ...table, note: NEEDS_ROWS, grid: null };
  const note = sentences(
    training && 'The training rows flatter the model, since it was fitted to them.',
    ACCURACY_NOTE,
    reliability &&
      `The held-out posteriors${calibration === null ? '' : ', which are calibrated,'} have a Brier score of ` +
        `${formatBrief(reliability.brier, 3)} (0 is perfect) and a mean confidence of ${formatPercent(reliability.meanConfidence)}.`,
    !!test?.skipped &&
      `Of the test file, ${counted(test.skipped, 'row')} had a bad cell, no value, or no class of the model.`,
  );
  const named = evaluations
    .toSpliced(1, 0, ...sideEvaluations(result))
    .map((evaluation) => ({ ...evaluation, name: capitalized(evaluation.name) }));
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

function permutationTable(permutation: NonNullable<Result['permutation']>): TableContent {
  return {
    id: 'permutation',
    title: 'Permutation test',
    note: sentences(
      `The labels were shuffled${permutation.byGroup ? ' by group' : ''} and the model validated again each time.`,
      permutation.untunedAccuracy !== null &&
        `The test is of the untuned model, whose accuracy is ${formatPercent(permutation.untunedAccuracy)}. Ask for tuning to have each shuffle tuned too.`,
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
    result.comparison && comparisonTable(result, result.comparison),
    result.tuning && tuningTable(result, result.tuning),
    result.robustness && setAsideTable(result, result.robustness),
    result.incomplete && incompleteTable(result, result.incomplete),
    result.permutation && permutationTable(result.permutation),
  ].filter((table) => table !== null);
}
