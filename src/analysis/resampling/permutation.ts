import type { Result } from '../../contract/result';
import type { Validation } from '../../contract/statistics';
import { sum } from '../../kernels/dense';
import { mix, shuffled } from '../../lda/shuffle';
import type { RunContext } from '../../runtime/context';
import { indexedJob, mapIndices } from '../../runtime/job';
import { groupAt, indicesWhere, type Rows } from '../data/rows';
import type { RowCounts } from '../data/summarize';
import { loadRows, memorySet, type TrainingSet } from '../data/training-set';
import type { FitSpec } from '../fit/fit';
import { keepFor } from './cross-validate';
import { evaluate, lossOf } from './evaluate';
import type { ValidationPlan } from './plan';

/** With fewer values than these, in one shuffle or in all, threads cost more than they save. */
const [POOL_VALUES_EACH, POOL_VALUES] = [5000, 1e6];

/**
 * Labels are exchanged within each stratum, between its units, whose rows all have one class: between rows; between
 * whole groups; or, where groups hold several classes, between the rows of each group.
 */
function exchangeable(rows: Rows, groups: RowCounts['groups']): number[][][] {
  const labelled = [...indicesWhere(rows.classes.length, (row) => rows.classes[row] >= 0)];
  const singly = (some: number[]): number[][] => some.map((row) => [row]);
  if (groups.size === 0) return [singly(labelled)];
  const members = new Map([...groups.keys()].map((name): [string, number[]] => [name, []]));
  for (const row of labelled) members.get(groupAt(rows, row))?.push(row);
  return [...groups.values()].some(({ mixed }) => mixed) ? [...members.values()].map(singly) : [[...members.values()]];
}

function withShuffledLabels(rows: Rows, strata: number[][][], seed: number): Rows {
  const classes = rows.classes.slice();
  strata.forEach((units, stratum) => {
    const labels = shuffled(
      mix(seed, stratum),
      units.map(([first]) => rows.classes[first]),
    );
    units.forEach((members, unit) => members.forEach((row) => (classes[row] = labels[unit])));
  });
  return { ...rows, classes };
}

interface Shuffling {
  rows: Rows;
  groups: RowCounts['groups'];
  spec: FitSpec;
  plan: ValidationPlan;
}

type Score = Pick<Validation, 'cost' | 'errors' | 'accuracy'>;

/** The whole fit and validation on one shuffle of the labels. */
export const SHUFFLE = indexedJob('shuffle', ({ rows, groups, spec, plan }: Shuffling, context) => {
  const strata = exchangeable(rows, groups);
  return async (index): Promise<Score> => {
    const relabelled = withShuffledLabels(rows, strata, mix(plan.seed, -1 - index));
    const { cost, errors, accuracy } = await evaluate(context, memorySet(relabelled, keepFor(spec)), spec, plan);
    return { cost, errors, accuracy };
  };
});

/** Counts how often shuffled labels do as well as the true ones. */
export async function permutationTest(
  context: RunContext,
  set: TrainingSet,
  { spec, plan, permutations }: { spec: FitSpec; plan: ValidationPlan; permutations: number },
  observed: Validation,
): Promise<NonNullable<Result['permutation']>> {
  const rows = await loadRows(context, set, 'A permutation test');
  const groups = plan.group ? (await set.counts(context)).groups : new Map();
  const parallel = rows.classes.length * set.width > Math.max(POOL_VALUES_EACH, POOL_VALUES / permutations);
  const scores = await mapIndices(context, SHUFFLE, { rows, groups, spec, plan }, permutations, parallel);
  const asGood = scores.filter((score) => lossOf(score) <= lossOf(observed) * (1 + 1e-12)).length;
  return {
    permutations,
    asGood,
    p: (asGood + 1) / (permutations + 1),
    meanAccuracy: sum(scores.map(({ accuracy }) => accuracy)) / permutations,
    byGroup: plan.group !== null,
  };
}
