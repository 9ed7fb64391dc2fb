import type { Stability } from '../../contract/fitting';
import { axisName, counted } from '../../contract/phrases';
import type { Result } from '../../contract/result';
import { field, gridOf, leading, mostImportant, nested, sentences, type Field, type TableContent } from './grid';

const SHOWN_AXES = 3;
const SHOWN_FEATURES = 20;

function intervalTable(result: Result, stability: Stability): TableContent {
  const { features, replicates, byGroup, standardized, structure } = stability;
  /** An axis, and a place in `features`. */
  type Row = [number, number];
  const estimate = (title: string, values: number[][], intervals: [number, number][][]): Field<Row>[] => [
    field(title, 'unitless', ([axis, place]) => values[axis][features[place]]),
    field('95% from', 'unitless', ([axis, place]) => intervals[axis][place][0]),
    field('95% to', 'unitless', ([axis, place]) => intervals[axis][place][1]),
  ];
  return {
    id: 'intervals',
    title: 'Bootstrap intervals',
    note: sentences(
      `Percentile intervals from ${counted(replicates, 'resample')} of the ${byGroup ? 'groups' : 'rows'} within each class.`,
      'Where an interval covers 0, even the sign is in doubt.',
      stability.selected && 'A feature has a weight of 0 in a resample that did not select it.',
      result.tuning && 'The tuned settings stayed as they were chosen.',
    ),
    grid: (extent) => {
      const [total, most] = [result.features.length, extent === 'all' ? features.length : SHOWN_FEATURES];
      const importance = features.map((feature) => result.importance[feature]);
      const items = total > most ? mostImportant({ importance }, most) : [...features.keys()];
      const omitted = total > most ? `The ${items.length} most important of ${counted(total, 'feature')}.` : null;
      const axes = leading([...standardized.keys()], 'axes', extent, {
        most: SHOWN_AXES,
        total: result.eigenvalues.length,
      });
      return gridOf(nested(axes, { items, omitted }), [
        field('Axis', 'text', ([axis]) => axisName(axis)),
        field('Feature', 'text', ([, place]) => result.features[features[place]]),
        ...estimate('Standardized', result.weights.standardized, standardized),
        ...estimate('Structure', result.structure, structure),
      ]);
    },
  };
}

function selectedTable({ features }: Result, selected: NonNullable<Stability['selected']>): TableContent {
  return {
    id: 'selected',
    title: 'How often features were selected',
    note: 'The share of the bootstrap resamples in which selection kept each feature.',
    grid: (extent) => {
      const kept = new Set(features);
      return gridOf(leading(selected, 'listed features', extent, { most: SHOWN_FEATURES }), [
        field('Feature', 'text', ({ feature }) => feature),
        field('Selected', 'percent', ({ share }) => share),
        field('In the model', 'text', ({ feature }) => (kept.has(feature) ? 'yes' : 'no')),
      ]);
    },
  };
}

export function stabilityTables(result: Result): TableContent[] {
  const { stability } = result;
  if (!stability) return [];
  return [
    intervalTable(result, stability),
    ...(stability.selected?.length ? [selectedTable(result, stability.selected)] : []),
  ];
}
