import type { Coordinate } from '../../contract/views';
import type { RunContext } from '../../runtime/context';
import type { Dataset } from '../data/dataset';
import { scanBatches, type Batch, type ViewJob } from '../predict/batches';
import { sampleOf, type Sample } from './sample';

/** Builds a view from the rows' values on its coordinates. Given no rows, it shows what the class summaries say. */
export interface Accumulator<View> {
  coordinates: Coordinate[];
  add(classes: Int32Array, along: Float64Array[], sampled: number[]): void;
  finish(thin: Sample['thin']): View;
}

/** One pass that fills accumulators. `each` hears of every batch, and of its rows that may be plotted. */
export async function fillViews(
  context: RunContext,
  dataset: Dataset,
  job: ViewJob,
  accumulators: Accumulator<unknown>[],
  each?: (batch: Batch, sampled: number[]) => void,
  scan = scanBatches,
): Promise<Sample> {
  const sample = sampleOf(dataset);
  const coordinates = accumulators.flatMap((accumulator) => accumulator.coordinates);
  if (!dataset.source) return sample;
  await scan(context, dataset.source, { ...job, coordinates }, (batch) => {
    const sampled = sample.take(batch.classes, batch.predicted, batch.atypical);
    let next = 0;
    for (const accumulator of accumulators)
      accumulator.add(batch.classes, batch.along.slice(next, (next += accumulator.coordinates.length)), sampled);
    each?.(batch, sampled);
  });
  return sample;
}

export async function fillView<View>(
  context: RunContext,
  dataset: Dataset,
  job: ViewJob,
  accumulator: Accumulator<View>,
): Promise<View> {
  return accumulator.finish((await fillViews(context, dataset, job, [accumulator])).thin);
}
