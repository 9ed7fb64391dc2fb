import { prepareRule } from '../../contract/decision';
import type { Result } from '../../contract/result';
import type { Validation } from '../../contract/statistics';
import { sum, zeros } from '../../kernels/dense';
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
import { keepFor } from './cross-validate';
import { evaluate, lossOf, validationOf } from './evaluate';
import type { ValidationPlan } from './plan';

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
}

type Score = Pick<Validation, 'cost' | 'errors' | 'accuracy'>;

const hasShortcut = ({ spec, plan }: Trial): boolean => plan.closedForm && isPlainLinear(spec);

/** The whole fit and validation on one shuffle of the labels. */
export const SHUFFLE = indexedJob('shuffle', (input: Trial & { rows: Rows }, context) => {
  const { rows, spec, plan } = input;
  const count = rows.classNames.length;
  const shuffle = shufflerOf(rows, plan.group !== null);
  const byLabels = hasShortcut(input) ? leaveOneOutByLabels(rows.values, count) : null;
  const decideBy = prepareRule(true, spec.rule);
  return async (index): Promise<Score> => {
    const classes = shuffle(mix(plan.seed, -1 - index));
    const distances = byLabels?.(classes);
    const confusion = zeros(count, count);
    if (distances) addToConfusion(confusion, classes, decideBy(distances, false).predicted);
    const { cost, errors, accuracy } = distances
      ? validationOf(plan, confusion, spec.rule)
      : await evaluate(context, memorySet({ ...rows, classes }, keepFor(spec)), spec, plan);
    return { cost, errors, accuracy };
  };
});

/** Counts how often shuffled labels do as well as the true ones. Without `observed`, those are validated here too. */
export async function permutationTest(
  context: RunContext,
  set: TrainingSet,
  trial: Trial,
  observed: Score | null,
): Promise<NonNullable<Result['permutation']>> {
  const { spec, plan, permutations } = trial;
  const real = observed ?? (await evaluate(context, set, spec, plan));
  // Under the closed form the transforms learn nothing, so they are applied once.
  const prepared = plan.closedForm ? (await prepare(context, set, spec)).set : set;
  const rows = labelledRows(await loadRows(context, prepared, 'A permutation test'));
  const input = { ...trial, rows, spec: plan.closedForm ? { ...spec, transforms: [] } : spec };
  const fits = permutations * (hasShortcut(trial) ? SHORTCUT_SHARE : plan.closedForm ? 1 : plan.folds);
  const scores = await mapIndices(
    context,
    SHUFFLE,
    input,
    permutations,
    fits * rows.classes.length * set.width > POOL_VALUES,
  );
  const asGood = scores.filter((score) => lossOf(score) <= lossOf(real) * (1 + 1e-12)).length;
  return {
    permutations,
    asGood,
    p: (asGood + 1) / (permutations + 1),
    meanAccuracy: sum(scores.map(({ accuracy }) => accuracy)) / permutations,
    byGroup: plan.group !== null,
    untunedAccuracy: observed ? null : real.accuracy,
  };
}
