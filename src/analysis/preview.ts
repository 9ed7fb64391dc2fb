import type { Request } from '../contract/analysis';
import type { Result } from '../contract/result';
import type { Settings } from '../contract/settings';
import type { RunContext } from '../runtime/context';
import type { Cache } from './cache';
import type { Dataset } from './data/dataset';
import { analyze } from './run';

/** With fewer values than this, the whole Result follows too soon for a preview to be seen. */
const LARGE = 2_000_000;

/**
 * The part of a large Result that needs no second pass: the weights, and plots of the classes without their rows. The
 * full run finds its fit in the cache. Null where the rows are so few that such plots would flatter the fit.
 */
export async function previewOf(
  context: RunContext,
  cache: Cache,
  dataset: Dataset,
  request: Request,
  settings: Settings,
): Promise<Result | null> {
  if (!dataset.source || dataset.reading.used * dataset.features.length < LARGE) return null;
  const { result } = await analyze(
    context,
    cache,
    dataset,
    { ...request, test: undefined },
    { ...settings, bootstrap: 0 },
    false,
  );
  return result.scores.flattered ? null : { ...result, notices: [] };
}
