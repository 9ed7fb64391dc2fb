import type { Result } from '../contract/result';
import type { Validation } from '../contract/statistics';
import { sum } from '../kernels/dense';
import { needsClassScatters, type Recipe } from '../lda/fit';
import type { Rule } from '../lda/model';
import { mix, shuffled } from '../lda/shuffle';
import type { Block } from '../table/block';
import { fitAll, holdRows } from './fitting';
import { columnsOf, FirstPass, mayBeWide, type Labelled } from './labelled';
import { heldRows } from './rows/source';
import { groupAt } from './rows/usable';
import { prepareHeldOut, validate, type Scheme } from './validation';
import { partOf, type Work } from './work';

/**
 * Labels are exchanged within each pool, between its units, whose rows all have one class: between rows; between whole
 * groups; or, where groups hold several classes, between the rows of each group.
 */
function exchangeable(block: Block, { groups }: Labelled): number[][][] {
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

/** Repeats the whole fit and validation on shuffled labels, and counts how often that does as well as the true ones. */
export async function permutationTest(
  work: Work,
  labelled: Labelled,
  trial: Trial,
  observed: Validation,
): Promise<NonNullable<Result['permutation']>> {
  const { recipe, rule, scheme, permutations } = trial;
  const block = await holdRows(work, labelled, 'A permutation test');
  const pools = exchangeable(block, labelled);
  const wide = mayBeWide(sum(labelled.moments.counts), labelled.width);
  const lossOf = ({ cost, errors }: Validation): number => cost ?? errors;
  let [asGood, accuracies] = [0, 0];
  for (let index = 0; index < permutations; index++) {
    const part = partOf(work, index, permutations);
    const source = heldRows(withShuffledLabels(block, pools, mix(scheme.seed, -1 - index)));
    const first = new FirstPass(labelled.width, needsClassScatters(recipe) ? 'always' : 'never', wide);
    await source.pass(part, 'summarize', first.job, (summary) => first.add(summary));
    const shuffledData = await first.finish(part, source);
    const { heldOut } = await prepareHeldOut(part, shuffledData, recipe, scheme);
    // With folds, any model serves for the training predictions, which are not counted here.
    const model = typeof heldOut === 'object' ? heldOut.models[0] : (await fitAll(part, shuffledData, recipe)).model;
    const validation = await validate(part, shuffledData, { ...columnsOf(labelled), model, rule, heldOut }, scheme);
    if (lossOf(validation) <= lossOf(observed) * (1 + 1e-12)) asGood++;
    accuracies += validation.accuracy;
  }
  return {
    permutations,
    asGood,
    p: (asGood + 1) / (permutations + 1),
    meanAccuracy: accuracies / permutations,
    byGroup: scheme.group !== null,
  };
}
