import type { Result } from '../../contract/result';
import { featureField, featureIndices, field, gridOf, sentences, SHOWN, type TableContent } from './grid';
import { featuresByClasses, meansGrid } from './matrices';

function correlationTable(result: Result, correlations: number[][]): TableContent {
  return {
    id: 'correlations',
    title: 'Pooled correlations',
    note: 'Correlations within the classes. Where two features correlate strongly, their weights are unstable.',
    secondary: result.features.length > SHOWN.columns,
    grid: (extent) => {
      const shown = featureIndices(result, extent, SHOWN.columns);
      return gridOf(shown, [
        featureField(result),
        ...shown.items.map((other) =>
          field(result.features[other], 'unitless', (feature: number) => correlations[feature][other]),
        ),
      ]);
    },
  };
}

/** The features themselves: their means, spreads and correlations. */
export function descriptiveTables(result: Result): TableContent[] {
  const { classDeviations, correlations, features, robustness, reading } = result;
  const rows = sentences(
    robustness && 'The rows that were set aside do not count.',
    reading.incomplete.filled && reading.incomplete.rows > 0 && 'Values that were filled in count.',
  );
  const tables = [
    {
      id: 'means',
      title: 'Class means',
      note: 'The mean of each feature in each class, with its pooled within-class standard deviation.',
      grid: meansGrid(result),
    },
    classDeviations && {
      id: 'deviations',
      title: 'Standard deviations by class',
      note: 'The spread of each feature in each class. LDA takes it to be the same in all of them.',
      grid: featuresByClasses(result, classDeviations, {}),
    },
    correlations && features.length > 1 ? correlationTable(result, correlations) : null,
  ];
  return tables.filter((table) => table !== null).map((table) => ({ ...table, note: sentences(table.note, rows) }));
}
