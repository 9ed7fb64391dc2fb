import type { Performance } from '../contract/statistics';
import { wilson } from '../contract/wilson';
import { dot, sum, toRows, type Dense } from '../kernels/dense';

/** Counts each row with a class in the confusion matrix, actual x predicted. */
export function addToConfusion({ data, columns }: Dense, classes: Int32Array, predicted: Int32Array): void {
  for (let row = 0; row < classes.length; row++) if (classes[row] >= 0) data[classes[row] * columns + predicted[row]]++;
}

export function performanceOf(counts: Dense, costs: number[][] | null): Performance {
  const confusion = toRows(counts);
  const actual = confusion.map(sum);
  const rows = sum(actual);
  const hits = confusion.map((row, index) => row[index]);
  const shareOf = (total: number, index: number): number | null => (total > 0 ? hits[index] / total : null);
  const recall = actual.map(shareOf);
  const recalls = recall.filter((share) => share !== null);
  const accuracy = sum(hits) / rows;
  return {
    rows,
    errors: rows - sum(hits),
    accuracy,
    interval: wilson(accuracy, rows),
    balancedAccuracy: sum(recalls) / recalls.length,
    baseline: Math.max(...actual) / rows,
    confusion,
    recall,
    precision: confusion.map((_, index) => shareOf(sum(confusion.map((row) => row[index])), index)),
    cost: costs && sum(confusion.map((row, index) => dot(row, costs[index]))) / rows,
  };
}
