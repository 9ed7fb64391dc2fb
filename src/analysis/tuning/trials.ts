import type { Dense } from '../../kernels/dense';
import { pick } from '../../kernels/view';
import { needsClassScatters } from '../../lda/fit';
import type { RunContext } from '../../runtime/context';
import { type Folds, foldsOfRows } from '../data/folds';
import { indicesWhere, pickRows, type Rows } from '../data/rows';
import { memorySet } from '../data/training-set';
import { fitFixed, type FixedSpec } from '../fit/fixed';
import { measure } from '../predict/measure';

/** The places of one inner fold's training rows and held-out rows. */
export interface InnerFold {
  training: Int32Array;
  test: Int32Array;
}

/** The folds that leave rows on both sides. */
export function splitByFold(rows: Rows, folds: Folds): InnerFold[] {
  const foldOfRow = foldsOfRows(folds, rows);
  return Array.from({ length: folds.count }, (_, fold) => ({
    training: indicesWhere(foldOfRow.length, (row) => foldOfRow[row] !== fold),
    test: indicesWhere(foldOfRow.length, (row) => foldOfRow[row] === fold),
  })).filter(({ training, test }) => training.length > 0 && test.length > 0);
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
