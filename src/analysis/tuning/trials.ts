import type { Dense } from '../../kernels/dense';
import { pick } from '../../kernels/view';
import { needsClassScatters } from '../../lda/fit';
import type { RunContext } from '../../runtime/context';
import { pickRows, type Rows } from '../data/rows';
import { memorySet } from '../data/training-set';
import { fitFixed, type FixedSpec } from '../fit/fixed';
import { measure } from '../predict/measure';

/** The places of one inner fold's training rows and held-out rows. */
export interface InnerFold {
  training: Int32Array;
  test: Int32Array;
}

/** The held-out rows' squared distances to the classes under each of some settings. */
export type Trials = (fold: InnerFold) => Promise<Dense[]> | Dense[];

/** Any method, by a fit for each setting. */
export function fittedTrials(context: RunContext, rows: Rows, specs: FixedSpec[]): Trials {
  return async ({ training, test }) => {
    const set = memorySet(pickRows(rows, training), specs.some(needsClassScatters) ? 'always' : 'never');
    const distances: Dense[] = [];
    for (const spec of specs) {
      const fitted = await fitFixed(context, set, { ...spec, fill: false });
      distances.push(
        measure(fitted, pick(rows.values, test), { axes: Infinity, whole: false, mayLack: false }).distances.decisive,
      );
    }
    return distances;
  };
}
