import type { Classified } from '../contract/analysis';
import type { Result } from '../contract/result';
import { SECTIONS, type Section, type Table } from './table';
import { dataTables } from './tables/data';
import { field, gridOf, leading, type Draft } from './tables/grid';
import { ACCURACY_NOTE, accuracyGrid, trialTables } from './tables/performance';
import { stepTables } from './tables/steps';
import { testTables } from './tables/tests';
import { unknownTables } from './tables/unknowns';
import { validationTables } from './tables/validation';
import { weightTables } from './tables/weights';

const DRAFTS: Record<Section, (result: Result) => Draft[]> = {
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
  return sections.flatMap((section) => DRAFTS[section](result).map((draft) => ({ ...draft, section })));
}

/** What a saved model made of a new file. */
export function classifiedTables({ classes, predicted, performance }: Classified): Table[] {
  const drafts: Draft[] = [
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
    const trial = { id: 'classified', name: "the file's own classes", performance };
    const grid = accuracyGrid([{ ...trial, name: "The file's own classes" }]);
    drafts.push({ id: 'accuracy', title: 'Accuracy', note: ACCURACY_NOTE, grid: () => grid });
    drafts.push(...trialTables(trial, classes));
  }
  return drafts.map((draft) => ({ ...draft, section: 'validation' }));
}
