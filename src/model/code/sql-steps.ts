import { chained, double } from './sql-dialect';

/** One common table expression. It passes on the user's row and the columns that it makes. */
export type Subquery = [name: string, columns: string[]];

/** Working columns go by number, so that no name of the user's can clash with them. */
export function numbered(prefix: string, count: number): string[] {
  return Array.from({ length: count }, (_, at) => `${prefix}${at + 1}`);
}

export function named(prefix: string, expressions: string[]): string[] {
  return expressions.map((expression, at) => `${expression} AS ${prefix}${at + 1}`);
}

export function weightedSum(weights: number[], terms: string[]): string {
  const products = weights.map((weight, at) => `${double(weight)} * ${terms[at]}`);
  return chained(products, '+');
}

export function differences(terms: string[], point: number[]): string[] {
  return point.map((value, at) => `(${terms[at]} - ${double(value)})`);
}
