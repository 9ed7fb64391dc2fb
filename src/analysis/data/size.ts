import { LIMITS } from '../../contract/limits';
import { Refusal } from '../../contract/notice';
import { counted, grouped } from '../../contract/phrases';

/** Whether the rows may be too few to be worth a features x features matrix, or the features too many for one. */
export function mayBeWide(rows: number, features: number): boolean {
  return rows <= 2 * features || features > LIMITS.shorterSide;
}

/** Refuses a job whose matrices, with this many numbers in all, would not fit in memory. */
export function checkMatrices(numbers: number, features: number, what: string): void {
  if (numbers <= LIMITS.matrixCells) return;
  throw new Refusal(
    `This needs a matrix of ${counted(features, 'feature')} for ${what}, together more than the limit of ` +
      `${(LIMITS.matrixCells * 8) / 2 ** 30} GB. Use fewer features, classes or folds, or plain LDA.`,
  );
}

/** Refuses to load a tall table that is too large. A wide one is in memory anyway. */
export function checkLoadable(rows: number, features: number, purpose: string): void {
  if (rows * features <= LIMITS.loadedCells || mayBeWide(rows, features)) return;
  throw new Refusal(
    `${purpose} holds the table in memory, which is limited to ${grouped(LIMITS.loadedCells)} values; this one has ${grouped(rows * features)}.`,
  );
}
