import { axisName } from '../../contract/phrases';
import type { Result } from '../../contract/result';
import { beatsChance, hasDependentRows } from '../chance';
import { transformNote } from '../conditions';
import type { NumberFormat } from '../numbers';
import {
  axisIndices,
  featureField,
  featureIndices,
  field,
  gridOf,
  sentences,
  SHOWN,
  whole,
  type Field,
  type TableContent,
} from './grid';

const SHOWN_FEATURES = 20;
const SHOWN_AXES = 3;

/** A table for each form of the weights would be too much to read, so one table of the leading features stands in. */
export function isWide({ features, candidates, fewRows }: Result): boolean {
  return features.length > (fewRows && candidates.length > SHOWN.rows ? SHOWN.columns : SHOWN.rows);
}

export function leadingTable(result: Result): TableContent {
  const { weights, tests, structure, features, importance } = result;
  const { fisher } = weights;
  const { f } = tests.univariate;
  const p = hasDependentRows(result) ? null : tests.univariate.p;
  return {
    id: 'leading',
    title: 'Leading features',
    note: sentences(
      `F tests each feature alone${p ? ', and p is not adjusted for their number' : ''}.`,
      `${fisher ? "w is Fisher's, and each" : 'Each'} LD column holds canonical weights; the last two columns are for LD1.`,
      transformNote(result),
      !beatsChance(result) && 'Nothing here is clearly better than chance, so this order may be luck.',
      'The panel and the JSON result have every form of the weights, for every feature.',
    ),
    grid: (extent) => {
      const axes = axisIndices(result, extent, SHOWN_AXES);
      const ranked =
        extent === 'all' || features.length <= SHOWN_FEATURES
          ? whole([...features.keys()].sort((first, second) => importance[second] - importance[first]))
          : featureIndices(result, extent, SHOWN_FEATURES);
      const column = (title: string, format: NumberFormat, values: number[] | null): Field<number>[] =>
        values ? [field(title, format, (feature: number) => values[feature])] : [];
      const fields = [
        featureField(result),
        ...column('F', 'statistic', f),
        ...column('p', 'p', p),
        ...column('w', 'number', fisher),
        ...axes.items.flatMap((axis) => column(axisName(axis), 'number', weights.canonical[axis])),
        ...column('Standardized', 'unitless', weights.standardized[0]),
        ...column('Structure', 'unitless', structure[0]),
      ];
      return gridOf(ranked, fields, axes);
    },
  };
}
