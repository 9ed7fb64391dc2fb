import type { Performance } from '../../contract/statistics';
import type { NumberFormat } from '../numbers';
import type { Extent, Grid } from '../table';
import { field, gridOf, leading, SHOWN, whole, type TableContent, type Field, type Listing } from './grid';

/** Predictions set against the truth, under the name of the rows that they are about. */
export interface Evaluation {
  id: string;
  name: string;
  performance: Performance;
}

const CONFUSION_CLASSES = 30;

/** The columns that sum up a Performance; they are empty in a row that has none. */
export function performanceFields<Item>(items: Item[], of: (item: Item) => Performance | null): Field<Item>[] {
  const measure = (title: string, format: NumberFormat, value: (of: Performance) => number | null): Field<Item> =>
    field(title, format, (item: Item) => {
      const performance = of(item);
      return performance && value(performance);
    });
  const hasCosts = items.some((item) => typeof of(item)?.cost === 'number');
  return [
    measure('Rows', 'count', ({ rows }) => rows),
    measure('Errors', 'count', ({ errors }) => errors),
    measure('Accuracy', 'percent', ({ accuracy }) => accuracy),
    measure('95% from', 'percent', ({ interval }) => interval[0]),
    measure('95% to', 'percent', ({ interval }) => interval[1]),
    measure('Balanced', 'percent', ({ balancedAccuracy }) => balancedAccuracy),
    measure('Baseline', 'percent', ({ baseline }) => baseline),
    ...(hasCosts ? [measure('Cost per row', 'number', ({ cost }) => cost)] : []),
  ];
}

export function accuracyGrid(evaluations: Evaluation[]): Grid {
  return gridOf(whole(evaluations), [
    field('Evaluated on', 'text', ({ name }) => name),
    ...performanceFields(evaluations, ({ performance }) => performance),
  ]);
}

export const ACCURACY_NOTE =
  'Balanced accuracy is the mean recall of the classes. The baseline always names the largest class. ' +
  "The interval is Wilson's.";

/** An evaluation's confusion matrix, and its recall and precision. */
export function evaluationTables({ id, name, performance }: Evaluation, classes: string[]): TableContent[] {
  const { confusion, recall, precision } = performance;
  const listing = (extent: Extent, most: number): Listing<number> =>
    leading([...classes.keys()], 'classes', extent, { most });
  return [
    {
      id: `${id}-confusion`,
      title: `Confusion matrix: ${name}`,
      note: 'Each row is a true class and each column a predicted one, so errors lie off the diagonal.',
      grid: (extent) => {
        const shown = listing(extent, CONFUSION_CLASSES);
        return gridOf(shown, [
          field('True class', 'text', (actual) => classes[actual]),
          ...shown.items.map((to) => field(classes[to], 'count', (actual: number) => confusion[actual][to])),
        ]);
      },
    },
    {
      id: `${id}-classes`,
      title: `Recall and precision: ${name}`,
      note: 'Recall is the share of a class that was found. Precision is the share of its predictions that were right.',
      grid: (extent) =>
        gridOf(listing(extent, SHOWN.rows), [
          field('Class', 'text', (index) => classes[index]),
          field('Rows', 'count', (index) => confusion[index].reduce((sum, count) => sum + count, 0)),
          field('Correct', 'count', (index) => confusion[index][index]),
          field('Recall', 'percent', (index) => recall[index]),
          field('Precision', 'percent', (index) => precision[index]),
        ]),
    },
  ];
}
