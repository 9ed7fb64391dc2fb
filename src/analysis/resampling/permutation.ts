import { prepareRule } from '../../contract/decision';
import type { Result } from '../../contract/result';
import type { Validation } from '../../contract/statistics';
import { rowOf, sum, zeros, type Dense } from '../../kernels/dense';
import { gather } from '../../kernels/view';
import { sortIntoBuckets } from '../../lda/moments';
import { addToConfusion } from '../../lda/performance';
import { leaveOneOutByLabels } from '../../lda/relabelled';
import { mix, shuffleInPlace } from '../../lda/shuffle';
import type { RunContext } from '../../runtime/context';
import { indexedJob, mapIndices } from '../../runtime/job';
import { labelledRows, numberGroups, type Rows } from '../data/rows';
import { loadRows, memorySet, type TrainingSet } from '../data/training-set';
import type { FitSpec } from '../fit/fit';
import { prepare } from '../fit/prepare';
import { isPlainLinear } from '../tuning/grid';
import { distancesIn, sharedCoordinates } from '../tuning/linear-trials';
import { splitByFold } from '../tuning/trials';
import { keepFor } from './cross-validate';
import { evaluate, lossOf, validationOf } from './evaluate';
import { foldsOf, type ValidationPlan } from './plan';

/** With fewer values than this in all fits together, threads cost more than they save. */
const POOL_VALUES = 1e6;
/** A shuffle that needs no fit takes about this share of the time. */
const SHORTCUT_SHARE = 0.02;

/**
 * Returns a function that shuffles the labels: between rows; between whole groups; or, where groups hold several
 * classes, between the rows of each group.
 */
function shufflerOf(rows: Rows, byGroup: boolean): (seed: number) => Int32Array {
  const { classes } = rows;
  const { groups, count } = byGroup
    ? numberGroups(rows)
    : { groups: classes.map((_, row) => row), count: classes.length };
  const { order, starts } = sortIntoBuckets(groups, count);
  const ofGroups = gather(classes, gather(order, starts.subarray(0, -1)));
  if (classes.every((own, row) => own === ofGroups[groups[row]])) {
    return (seed) => {
      const labels = ofGroups.slice();
      shuffleInPlace(seed, labels);
      return gather(labels, groups);
    };
  }
  return (seed) => {
    const [sorted, labels] = [gather(classes, order), new Int32Array(classes.length)];
    ofGroups.forEach((_, group) => shuffleInPlace(mix(seed, group), sorted.subarray(starts[group], starts[group + 1])));
    order.forEach((row, place) => (labels[row] = sorted[place]));
    return labels;
  };
}

export interface Trial {
  spec: FitSpec;
  plan: ValidationPlan;
  permutations: number;
  /** The model is a quicker stand-in for the one reported, so its score on the true labels is still to be found. */
  isStandIn: boolean;
}

type Score = Pick<Validation, 'cost' | 'errors' | 'accuracy'>;

/** The held-out distances of the same rows under other labels, without a fit; null where they need one. */
type Shortcut = (classes: Int32Array) => Promise<Dense | null> | Dense | null;

/** Shrunk LDA on features scaled by their total spread, so that one matrix of inner products serves every shuffle. */
function wideShortcut(context: RunContext, rows: Rows, { spec, plan }: Trial): Shortcut {
  const coordinates = sharedCoordinates(rows, spec.candidates);
  return async (classes) => {
    const own = { ...rows, classes };
    const distances = zeros(classes.length, rows.classNames.length);
    for (const fold of splitByFold(
      own,
      foldsOf(await memorySet(own, 'never').counts(context), rows.classNames, plan),
    )) {
      const [found] = distancesIn(coordinates, own, fold, [spec.shrinkage]);
      fold.test.forEach((row, at) => rowOf(distances, row).set(rowOf(found, at)));
    }
    return distances;
  };
}

function hasShortcut({ spec, plan, isStandIn }: Trial, rows: number, features: number): boolean {
  const { top, rule } = spec;
  return (
    isPlainLinear(spec) &&
    (plan.closedForm || (isStandIn && features > rows && !top && rule.axes === rule.priors.length - 1))
  );
}

/** The whole fit and validation on one shuffle of the labels. Under a stand-in, the last one leaves them as they are. */
export const SHUFFLE = indexedJob('shuffle', (input: Trial & { rows: Rows; isQuick: boolean }, context) => {
  const { rows, spec, plan, permutations, isQuick } = input;
  const count = rows.classNames.length;
  const shuffle = shufflerOf(rows, plan.group !== null);
  const shortcut =
    isQuick && (plan.closedForm ? leaveOneOutByLabels(rows.values, count) : wideShortcut(context, rows, input));
  const decideBy = prepareRule(true, spec.rule);
  return async (index): Promise<Score> => {
    const classes = index < permutations ? shuffle(mix(plan.seed, -1 - index)) : rows.classes;
    const distances = shortcut && (await shortcut(classes));
    const confusion = zeros(count, count);
    if (distances) addToConfusion(confusion, classes, decideBy(distances, false).predicted);
    const { cost, errors, accuracy } = distances
      ? validationOf(plan, confusion, spec.rule)
      : await evaluate(context, memorySet({ ...rows, classes }, keepFor(spec)), spec, plan);
    return { cost, errors, accuracy };
  };
});

/** Counts how often shuffled labels do as well as the true ones. */
export async function permutationTest(
  context: RunContext,
  set: TrainingSet,
  trial: Trial,
  observed: Score,
): Promise<NonNullable<Result['permutation']>> {
  const { spec, plan, permutations, isStandIn } = trial;
  const size = sum((await set.counts(context)).ofClasses);
  const isQuick = hasShortcut(trial, size, set.width);
  // Preparation ignores the labels, so a shortcut has it done once.
  const prepared = isQuick ? (await prepare(context, set, spec)).set : set;
  const rows = labelledRows(await loadRows(context, prepared, 'A permutation test'));
  const input = { ...trial, rows, isQuick, spec: isQuick ? { ...spec, transforms: [] } : spec };
  const fits = permutations * (isQuick ? SHORTCUT_SHARE : 1) * (plan.closedForm ? 1 : plan.folds);
  const scores = await mapIndices(
    context,
    SHUFFLE,
    input,
    permutations + Number(isStandIn),
    fits * size * set.width > POOL_VALUES,
  );
  const [real = observed] = scores.splice(permutations);
  const asGood = scores.filter((score) => lossOf(score) <= lossOf(real) * (1 + 1e-12)).length;
  return {
    permutations,
    asGood,
    p: (asGood + 1) / (permutations + 1),
    meanAccuracy: sum(scores.map(({ accuracy }) => accuracy)) / permutations,
    byGroup: plan.group !== null,
    untunedAccuracy: isStandIn ? real.accuracy : null,
  };
}
