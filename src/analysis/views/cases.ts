import type { CaseFilter, CasePage, CaseQuery, ListedCase } from '../../contract/views';
import { sum } from '../../kernels/dense';
import type { RunContext } from '../../runtime/context';
import { naturalKey } from '../../table/values/natural-order';
import type { Dataset } from '../data/dataset';
import { sourceOf } from '../data/training-set';
import { caseAt, nameAt, PREDICT, type Batch, type ViewJob } from '../predict/batches';

const LISTED_AXES = 3;

function passes(batch: Batch, row: number, filter: CaseFilter): boolean {
  const { class: actual, predicted, training, except, only, within = [] } = filter;
  const own = batch.classes[row];
  if (except?.includes(own)) return false;
  if (actual !== undefined && own !== actual) return false;
  if (predicted !== undefined && (training ? batch.training : batch.predicted)[row] !== predicted) return false;
  if (only === 'unknown' && own >= 0) return false;
  if (only === 'misclassified' && (own < 0 || own === batch.predicted[row])) return false;
  if (only === 'atypical' && !batch.atypical[row]) return false;
  return within.every(({ from, to }, index) => batch.along[index][row] >= from && batch.along[index][row] <= to);
}

type SortKey = number | string;

const SORT_KEYS: Record<NonNullable<CaseQuery['sort']>['by'], (batch: Batch, row: number, place: number) => SortKey> = {
  line: (_batch, _row, place) => place,
  name: (batch, row) => naturalKey(nameAt(batch, row) ?? ''),
  class: (batch, row) => batch.classes[row],
  predicted: (batch, row) => batch.predicted[row],
  posterior: (batch, row) => batch.posterior[row] ?? 0,
  distance: (batch, row) => batch.squared[row],
};

class PageIsFull extends Error {}

/** One page of the rows that pass a filter. Only the rows up to the page's end are ever held. */
export async function pageOfCases(
  context: RunContext,
  dataset: Dataset,
  job: ViewJob,
  query: CaseQuery,
): Promise<CasePage> {
  const { filter, sort, offset, limit } = query;
  const keyOf = SORT_KEYS[sort?.by ?? 'line'];
  const precedes = (first: SortKey, second: SortKey): boolean => (sort?.descending ? first > second : first < second);
  const wanted = offset + limit;
  let leaders: { key: SortKey; case: ListedCase }[] = [];
  let total = 0;
  const brushed = (filter.within ?? []).map(({ coordinate }) => coordinate);
  const axes = Math.min(LISTED_AXES, job.classifier.model.axes.weights.rows);
  const coordinates = [...brushed, ...Array.from({ length: axes }, (_, axis) => ({ axis }))];
  const listed = (batch: Batch, row: number): ListedCase => ({
    ...caseAt(batch, row),
    scores: batch.along.slice(brushed.length).map((scores) => scores[row]),
    training: batch.training[row],
  });
  const best = <Entry extends { key: SortKey }>(entries: Entry[]): Entry[] =>
    entries
      .sort((first, second) => +precedes(second.key, first.key) - +precedes(first.key, second.key))
      .slice(0, wanted);

  // In the file's own order and unfiltered, the total is known and the rows after the page are not needed.
  const isPlain = !sort && Object.values(filter).every((value) => value === undefined);
  const take = (batches: Batch[]): void => {
    for (const batch of batches) {
      const last = leaders[wanted - 1];
      const entrants: { key: SortKey; row: number }[] = [];
      for (let row = 0; row < batch.classes.length; row++) {
        if (!passes(batch, row, filter)) continue;
        const key = keyOf(batch, row, total++);
        if (!last || precedes(key, last.key)) entrants.push({ key, row });
      }
      if (entrants.length > 0)
        leaders = best([...leaders, ...best(entrants).map(({ key, row }) => ({ key, case: listed(batch, row) }))]);
    }
    if (isPlain && total >= wanted) throw new PageIsFull();
  };
  try {
    await sourceOf(dataset.trainingSet).scan(context, PREDICT, { ...job, coordinates }, take);
  } catch (error) {
    if (!(error instanceof PageIsFull)) throw error;
    total = sum(dataset.counts.ofClasses) + dataset.counts.unknowns;
  }
  return { total, cases: leaders.slice(offset).map((leader) => leader.case) };
}
