import type { RunContext } from '../../runtime/context';
import type { Dataset } from '../data/dataset';
import type { RowSource } from '../data/row-source';
import type { PredictJob } from '../predict/predict';
import { CSV_ROWS, csvHeader } from './csv-rows';
import type { Sink } from './sink';

/** Streams every row of the analyzed files with its place, its class and its prediction. */
export async function exportRows(
  context: RunContext,
  source: RowSource,
  { inputs, reading, label, classNames }: Dataset,
  job: PredictJob,
  write: Sink,
): Promise<void> {
  const files = inputs.length > 1 ? inputs.map(({ name }) => name) : null;
  const id = reading.columns.find(({ role }) => role === 'id')?.name;
  const own = [
    ...(files ? ['file'] : []),
    reading.transposed ? 'column' : 'line',
    ...(id === undefined ? [] : [id]),
    label ?? 'class',
  ];
  const settings = { ...job, classNames, files, named: id !== undefined };
  await write(csvHeader(own, settings));
  await source.scan(context, CSV_ROWS, settings, (part) => write(part.bytes));
}
