import type { Settings } from '../../contract/settings';
import type { Validation } from '../../contract/statistics';
import type { Dataset } from '../data/dataset';

/** Neighbouring rows are much alike where their scores correlate this well. */
const ALIKE = 0.5;
const LEAST_ROWS = 30;
/** Contiguous folds must lose this much accuracy, and more than chance explains. */
const CLEAR_LOSS = 0.02;

/** The validation as it would be with other settings. */
export type Revalidate = (change: Partial<Settings>) => Promise<Validation>;

/** Beside replicates that were found in the data, the figure that ignoring them would give. */
export async function byRowBeside(
  { reading }: Dataset,
  validation: Validation,
  revalidate: Revalidate,
): Promise<Validation | null> {
  return reading.replicates && validation.group ? revalidate({ byRow: true }) : null;
}

/** In a recording, a held-out row's neighbours give it away. Contiguous folds show by how much. */
export async function byBlocksBeside(
  { reading }: Dataset,
  validation: Validation,
  autocorrelation: number,
  revalidate: Revalidate,
): Promise<Validation | null> {
  // Repeated by their weights, rows are their own neighbours.
  const isWeighted = reading.columns.some(({ role }) => role === 'weight');
  if (
    validation.method === 'blocks' ||
    validation.group ||
    isWeighted ||
    validation.rows < LEAST_ROWS ||
    autocorrelation < ALIKE
  )
    return null;
  const blocks = await revalidate({ validation: 'blocks' });
  return blocks.accuracy < Math.min(validation.interval[0], validation.accuracy - CLEAR_LOSS) ? blocks : null;
}
