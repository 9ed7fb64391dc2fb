import type { RunContext } from '../../runtime/context';
import type { Dataset } from '../data/dataset';
import { sourceOf } from '../data/training-set';
import type { PredictJob } from '../predict/predict';
import { CSV_ROWS, csvHeader } from './csv-rows';
import type { Sink } from './sink';

/** Streams every row of the analyzed files with its place, its class and its prediction. */
export async function exportRows(
  context: RunContext,
  dataset: Dataset,
  { classifier, heldOut }: PredictJob,
  write: Sink,
): Promise<void> {
  const { inputs, reading, label, group, classNames } = dataset;
  const source = dataset.source?.withSetAside('as unknowns') ?? sourceOf(dataset);
  const files = inputs.length > 1 ? inputs.map(({ name }) => name) : null;
  const id = reading.columns.find(({ role }) => role === 'id')?.name;
  const own = [
    ...(files ? ['file'] : []),
    reading.transposed ? 'column' : 'line',
    ...(id === undefined ? [] : [id]),
    ...(group === null ? [] : [group === id ? 'group' : group]),
    label ?? 'class',
  ];
  const settings = { classifier, heldOut, classNames, files, named: id !== undefined, grouped: group !== null };
  await write(csvHeader(own, settings));
  await source.scan(context, CSV_ROWS, settings, (part) => write(part.bytes));
}
