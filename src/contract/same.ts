/** Whether two pieces of plain data, built in the same order, are equal. */
export function same(first: unknown, second: unknown): boolean {
  return JSON.stringify(first) === JSON.stringify(second);
}
