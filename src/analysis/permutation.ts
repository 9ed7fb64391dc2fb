import type { Result } from '../contract/result';
import type { Validation } from '../contract/statistics';
import { sum } from '../kernels/dense';
import { needsClassScatters, type Recipe } from '../lda/fit';
import type { Rule } from '../lda/model';
import { mix, shuffled } from '../lda/shuffle';
import type { Block } from '../table/read/block';
import { fitAll, holdRows } from './fitting';
import { columnsOf, FirstPass, mayBeWide, type Labelled } from './labelled';
import { heldRows } from './rows/source';
import { groupAt, type Columns } from './rows/usable';
import { Pool } from '../runtime/pool';
import { prepareHeldOut, validate, type Scheme } from './validation';
import { startWork, type Work } from '../runtime/context';

/** With fewer values than these, in one shuffle or in all, threads cost more than they save. */
const [POOL_VALUES_EACH, POOL_VALUES] = [5000, 1e6];

/**
 * Labels are exchanged within each pool, between its units, whose rows all have one class: between rows; between whole
 * groups; or, where groups hold several classes, between the rows of each group.
 */
function exchangeable(block: Block, groups: Labelled['groups']): number[][][] {
  const rows = [...block.labels.codes.keys()].filter((row) => block.labels.codes[row] >= 0);
  const singly = (some: number[]): number[][] => some.map((row) => [row]);
  if (groups.size === 0) return [singly(rows)];
  const members = new Map([...groups.keys()].map((name): [string, number[]] => [name, []]));
  for (const row of rows) members.get(groupAt(block, row))?.push(row);
  return [...groups.values()].some(({ mixed }) => mixed) ? [...members.values()].map(singly) : [[...members.values()]];
}

function withShuffledLabels(block: Block, pools: number[][][], seed: number): Block {
  const codes = block.labels.codes.slice();
  pools.forEach((units, pool) => {
    const labels = shuffled(
      mix(seed, pool),
      units.map(([first]) => block.labels.codes[first]),
    );
    units.forEach((rows, unit) => rows.forEach((row) => (codes[row] = labels[unit])));
  });
  return { ...block, labels: { ...block.labels, codes } };
}

export interface Trial {
  recipe: Recipe;
  rule: Rule;
  scheme: Scheme;
  permutations: number;
}

type Outcome = Pick<Validation, 'cost' | 'errors' | 'accuracy'>;

/** The whole fit and validation on one shuffle of the labels. `watch` is called now and then. */
export function shuffledTrial(
  job: Trial & Columns & Pick<Labelled, 'groups'> & { wide: boolean },
  block: Block,
  watch = (): void => undefined,
): (index: number) => Promise<Outcome> {
  const { recipe, rule, scheme } = job;
  const pools = exchangeable(block, job.groups);
  // The threads are busy with other shuffles.
  const work = startWork(new Pool(null), watch);
  return async (index) => {
    const source = heldRows(withShuffledLabels(block, pools, mix(scheme.seed, -1 - index)));
    const first = new FirstPass(job.width, needsClassScatters(recipe) ? 'always' : 'never', job.wide);
    await source.pass(work, 'summarize', first.job, (summary) => first.add(summary));
    const labelled = await first.finish(work, source);
    const { heldOut } = await prepareHeldOut(work, labelled, recipe, scheme);
    // With folds, any model serves for the training predictions, which are not counted here.
    const model = typeof heldOut === 'object' ? heldOut.models[0] : (await fitAll(work, labelled, recipe)).model;
    const { cost, errors, accuracy } = await validate(
      work,
      labelled,
      { ...columnsOf(job), model, rule, heldOut },
      scheme,
    );
    return { cost, errors, accuracy };
  };
}

/** Counts how often shuffled labels do as well as the true ones. */
export async function permutationTest(
  work: Work,
  labelled: Labelled,
  trial: Trial,
  observed: Validation,
): Promise<NonNullable<Result['permutation']>> {
  const { scheme, permutations } = trial;
  const block = await holdRows(work, labelled, 'A permutation test');
  const wide = mayBeWide(sum(labelled.moments.counts), labelled.width);
  const job = { ...trial, ...columnsOf(labelled), groups: labelled.groups, wide };
  const lossOf = ({ cost, errors }: Outcome): number => cost ?? errors;
  let [done, asGood, accuracies] = [0, 0, 0];
  const take = shuffledTrial(job, block, () => work.advance(done / permutations));
  const worthIt = block.rows * labelled.width > Math.max(POOL_VALUES_EACH, POOL_VALUES / permutations);
  for await (const outcome of work.pool.turns({ block, name: 'shuffledTrial', job }, permutations, take, worthIt)) {
    if (lossOf(outcome) <= lossOf(observed) * (1 + 1e-12)) asGood++;
    accuracies += outcome.accuracy;
    work.advance(++done / permutations);
  }
  return {
    permutations,
    asGood,
    p: (asGood + 1) / (permutations + 1),
    meanAccuracy: accuracies / permutations,
    byGroup: scheme.group !== null,
  };
}
