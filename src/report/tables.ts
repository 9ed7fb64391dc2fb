import type { Classified } from '../contract/analysis';
import type { Result } from '../contract/result';
import { SECTIONS, type Section, type Table } from './table';
import { unknownTables } from './tables/cases';
import { dataTables } from './tables/data';
import { field, gridOf, leading, type TableContent } from './tables/grid';
import { ACCURACY_NOTE, accuracyGrid, evaluationTables } from './tables/performance';
import { stepTables } from './tables/steps';
import { testTables } from './tables/tests';
import { validationTables } from './tables/validation';
import { weightTables } from './tables/weights';

const BUILDERS: Record<Section, (result: Result) => TableContent[]> = {
  validation: validationTables,
  weights: weightTables,
  tests: testTables,
  unknowns: unknownTables,
  data: dataTables,
  steps: stepTables,
};

/** Every table of a Result, in reading order. No rows are built until a table's `grid` is called. */
export function tablesOf(result: Result): Table[] {
  const sections = Object.keys(SECTIONS) as Section[];
  return sections.flatMap((section) => BUILDERS[section](result).map((table) => ({ ...table, section })));
}

/** What a saved model made of a new file. */
export function classifiedTables({ classes, predicted, performance }: Classified): Table[] {
  const tables: TableContent[] = [
    {
      id: 'predicted',
      title: 'Predicted classes',
      note: 'How many rows went to each class.',
      grid: (extent) =>
        gridOf(leading([...classes.keys()], 'classes', extent), [
          field('Class', 'text', (index) => classes[index]),
          field('Rows', 'count', (index) => predicted[index]),
        ]),
    },
  ];
  if (performance) {
    const evaluation = { id: 'classified', name: "the file's own classes", performance };
    const grid = accuracyGrid([{ ...evaluation, name: "The file's own classes" }]);
    tables.push({ id: 'accuracy', title: 'Accuracy', note: ACCURACY_NOTE, grid: () => grid });
    tables.push(...evaluationTables(evaluation, classes));
  }
  return tables.map((table) => ({ ...table, section: 'validation' }));
}
