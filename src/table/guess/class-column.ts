import { LIMITS } from '../../contract/limits';
import { classRank, isPeriodHeader, isRemarkHeader } from './header-words';
import type { Profile } from './profile';

/** Whether a column has so few distinct values that it could be the class, going by its cells alone. */
export function hasFewValues(column: Profile): boolean {
  if (column.skimmed || column.kind === 'date' || column.kind === 'empty') return false;
  if (column.kind === 'number' && !column.isWhole && new Set(column.numbers.slice(0, 60)).size > 20) return false;
  const { counts, filled } = column;
  if (counts.size < 2 || counts.size > LIMITS.classes) return false;
  if (column.kind === 'text') return counts.size < filled && !column.isNearlyDistinct;
  const singles = [...counts.values()].filter((count) => count === 1).length;
  return counts.size <= Math.min(filled / 2, Math.max(10, 1.5 * Math.sqrt(filled))) && singles <= counts.size / 3;
}

export interface ClassGuess {
  /** The winner, or those that tie, best first. */
  fields: number[];
  rule: 'header' | 'declared' | 'text' | 'last' | 'first' | 'none';
}

export interface ClassClues {
  /** The columns that could be the class at all: no identifier, and none with another role. In order. */
  open: number[];
  /** Those that the file declares to be categories. */
  nominal: Set<number>;
  reach: 'all' | 'spread' | 'head';
  headed: boolean;
}

/** The class column: by its header, else the only text column, else the last, else the first. Never by how well it separates. */
export function guessClass(columns: Profile[], { open, nominal, reach, headed }: ClassClues): ClassGuess {
  const inner = open.filter((field) => !columns[field].skimmed);
  const isDiscrete = (field: number): boolean => columns[field].kind === 'text' || columns[field].isWhole;
  // The head of a file that is sorted by class shows only one.
  const mayVaryLater = (field: number): boolean => reach === 'head' && columns[field].counts.size === 1;
  const isFilled = (field: number): boolean => 2 * columns[field].filled >= columns[field].cells.length;
  const few = inner.filter(
    (field) =>
      isDiscrete(field) &&
      isFilled(field) &&
      !isPeriodHeader(columns[field].name) &&
      !isRemarkHeader(columns[field].name) &&
      (hasFewValues(columns[field]) || mayVaryLater(field)),
  );

  const isCoordinate = (name: string): boolean =>
    /^y$/i.test(name) && columns.some((column) => /^x$/i.test(column.name));
  const rankOf = (field: number): number => {
    const column = columns[field];
    const rank = headed && !isCoordinate(column.name) ? classRank(column.name) : 0;
    if (rank === 0 || few.includes(field)) return rank;
    if (column.kind === 'empty' || column.kind === 'date') return 0;
    // A clear header is believed even for many small classes, or for few labelled rows.
    const repeats = column.counts.size < column.filled || (reach !== 'all' && column.filled < 50);
    if (rank === 3) return (isDiscrete(field) && repeats && column.counts.size > 1) || hasFewValues(column) ? rank : 0;
    return rank === 2 &&
      (hasFewValues(column) ||
        (reach !== 'all' && column.isWhole && repeats && column.filled < 200 && !column.isNearlyDistinct))
      ? rank
      : 0;
  };
  const ranks = inner.map(rankOf);
  const top = ranks.reduce((most, rank) => Math.max(most, rank), 0);
  const texts = few.filter((field) => columns[field].kind === 'text');
  const [first, last] = [open[0], open[open.length - 1]];
  if (top > 1) {
    const named = inner.filter((_, index) => ranks[index] === top);
    const namedTexts = named.filter((field) => columns[field].kind === 'text');
    return { fields: namedTexts.length === 1 ? namedTexts : named, rule: 'header' };
  }
  // By ARFF's custom, the class is the last attribute.
  if (nominal.has(last)) return { fields: [last], rule: 'declared' };
  const hinted = inner.filter((field, index) => ranks[index] === 1 && (texts.length === 0 || texts.includes(field)));
  if (hinted.length === 1) return { fields: hinted, rule: 'header' };
  if (texts.length === 1) return { fields: texts, rule: 'text' };
  // Between text columns, only the table's very edge decides: a place next to the identifiers says nothing.
  const isOutermost = (field: number): boolean => columns.slice(0, field).every(({ kind }) => kind === 'empty');
  const edges = (texts.length > 1 && !isOutermost(first) ? [last] : [last, first]).filter((field) =>
    few.includes(field),
  );
  const edge = edges.find((field) => !mayVaryLater(field) || columns[field].kind === 'text') ?? edges[0];
  if (edge !== undefined) return { fields: [edge], rule: edge === last ? 'last' : 'first' };
  const sparse = inner.filter(
    (field) => columns[field].kind === 'text' && hasFewValues(columns[field]) && !isRemarkHeader(columns[field].name),
  );
  // Most rows may be unknowns.
  if (few.length === 0 && sparse.length === 1) return { fields: sparse, rule: 'text' };
  const constant = inner.filter(
    (field) =>
      columns[field].counts.size === 1 && (classRank(columns[field].name) > 1 || columns[field].kind === 'text'),
  );
  // A lone class is better refused as that than as no class column.
  if (texts.length === 0 && constant.length === 1) return { fields: constant, rule: 'text' };
  return { fields: [...texts, ...few.filter((field) => columns[field].kind !== 'text')], rule: 'none' };
}
