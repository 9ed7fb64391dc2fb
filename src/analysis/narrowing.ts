import { isDeepStrictEqual } from 'node:util';
import type { ReadingOptions } from '../contract/options';
import type { Input } from '../contract/reading';
import type { Plan } from '../table/plan';
import { describeReading, verifyPlan } from '../table/diagnostics/verify';
import { checkUnchanged } from '../table/io/unchanged';
import type { Dataset } from './dataset';

/** Whether a dataset was read from these very inputs, as they are now. */
export async function stillHolds({ inputs, rows }: Dataset, wanted: Input[]): Promise<boolean> {
  if (!rows || !isDeepStrictEqual(inputs, wanted)) return false;
  return checkUnchanged(rows.plan).then(
    () => true,
    () => false,
  );
}

/** Everything about a plan that decides which rows there are and what they are called. */
function rowChoices({ options, label, group, setup, files }: Plan): unknown {
  const fields = files.map(({ idField, decimal }) => [idField, decimal]);
  return [
    { ...options, features: null, ignore: null, include: null },
    label,
    group,
    setup.transposed,
    setup.classPerFile,
    fields,
  ];
}

/** The dataset with fewer candidates, where the new plan only gives up features that cost no rows; otherwise null. */
export async function narrowed(dataset: Dataset, plan: Plan, options: ReadingOptions): Promise<Dataset | null> {
  const { rows } = dataset;
  if (!rows || !isDeepStrictEqual(rowChoices(rows.plan), rowChoices(plan))) return null;
  const indexOf = new Map(dataset.features.map(({ name }, index) => [name, index]));
  const candidates = plan.features.map(({ name }) => indexOf.get(name) ?? -1);
  const inOrder = candidates.every((index, place) => index > (candidates[place - 1] ?? -1));
  if (!inOrder || !candidates.every((index, place) => isDeepStrictEqual(dataset.features[index], plan.features[place])))
    return null;
  const placeOf = new Map(candidates.map((index, place) => [index, place]));
  if ([...rows.statistics.gaps.keys()].some((index) => !placeOf.has(index))) return null;
  const renumbered = (counts: Map<number, number>): Map<number, number> =>
    new Map([...counts].map(([index, count]) => [placeOf.get(index) ?? -1, count]));
  const statistics = {
    ...rows.statistics,
    gaps: renumbered(rows.statistics.gaps),
    badCells: renumbered(rows.statistics.badCells),
  };
  return (await verifyPlan(plan, statistics))
    ? null
    : { ...dataset, options, candidates, ...describeReading(plan, statistics) };
}
