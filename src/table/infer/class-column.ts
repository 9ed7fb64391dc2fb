import { LIMITS } from '../../contract/limits';
import type { Coverage } from '../formats/preview';
import { classRank, isPeriodHeader, isRemarkHeader } from './header-words';
import type { Profile } from './profile';

/** In fewer sampled rows than this, many classes look like distinct values. */
const SMALL_SAMPLE = 200;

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
  coverage: Coverage;
  headed: boolean;
}

const isText = (column: Profile): boolean => column.kind === 'text';

/** The head of a file that is sorted by class shows only one. */
const mayVaryLater = (column: Profile, coverage: Coverage): boolean => coverage === 'head' && column.counts.size === 1;

/** Whether a column can be taken for the class without a header that says so. */
function isCandidate(column: Profile, coverage: Coverage): boolean {
  if (!(isText(column) || column.isWhole) || 2 * column.filled < column.cells.length) return false;
  if (isPeriodHeader(column.name) || isRemarkHeader(column.name)) return false;
  return hasFewValues(column) || mayVaryLater(column, coverage);
}

/** The header's rank, where the cells bear it out. A clear header is believed even for many small classes. */
function believedRank(column: Profile, coverage: Coverage): number {
  const rank = classRank(column.name);
  if (rank === 0 || isCandidate(column, coverage) || (rank > 1 && hasFewValues(column))) return rank;
  if (rank === 1 || !(isText(column) || column.isWhole)) return 0;
  // A sample can miss a rare class.
  if (column.counts.size < 2) return coverage !== 'all' && (rank === 3 || column.isWhole) ? rank : 0;
  const isSmallSample = coverage !== 'all' && column.filled < SMALL_SAMPLE;
  if (rank === 2) return isSmallSample && !column.isNearlyDistinct ? rank : 0;
  return isSmallSample || column.counts.size < column.filled ? rank : 0;
}

/** The last column, else the first. Between text columns, a first place after the identifiers says nothing. */
function edgeGuess(columns: Profile[], candidates: number[], { open, coverage }: ClassClues): ClassGuess | null {
  const [first, last] = [open[0], open[open.length - 1]];
  const hasRivalTexts = candidates.filter((field) => isText(columns[field])).length > 1;
  const isOutermost = columns.slice(0, first).every(({ kind }) => kind === 'empty');
  const edges = (hasRivalTexts && !isOutermost ? [last] : [last, first]).filter((field) => candidates.includes(field));
  const edge = edges.find((field) => isText(columns[field]) || !mayVaryLater(columns[field], coverage)) ?? edges[0];
  return edge === undefined ? null : { fields: [edge], rule: edge === last ? 'last' : 'first' };
}

/** By its header, else the only text column, else the last, else the first. Never by how well it separates. */
export function guessClass(columns: Profile[], clues: ClassClues): ClassGuess {
  const { open, nominal, coverage, headed } = clues;
  const seen = open.filter((field) => !columns[field].skimmed);
  const where = (test: (column: Profile) => boolean, fields = seen): number[] =>
    fields.filter((field) => test(columns[field]));
  const candidates = where((column) => isCandidate(column, coverage));
  const texts = where(isText, candidates);
  const isCoordinate = ({ name }: Profile): boolean =>
    /^y$/i.test(name) && columns.some((other) => /^x$/i.test(other.name));
  const named = (rank: number): number[] =>
    where((column) => headed && believedRank(column, coverage) === rank && !isCoordinate(column));

  for (const fields of [named(3), named(2)]) {
    if (fields.length > 0)
      return { fields: where(isText, fields).length === 1 ? where(isText, fields) : fields, rule: 'header' };
  }
  // By ARFF's custom, the class is the last attribute.
  if (nominal.has(open[open.length - 1])) return { fields: open.slice(-1), rule: 'declared' };
  const hinted = texts.length > 0 ? where(isText, named(1)) : named(1);
  if (hinted.length === 1) return { fields: hinted, rule: 'header' };
  if (texts.length === 1) return { fields: texts, rule: 'text' };
  const edge = edgeGuess(columns, candidates, clues);
  if (edge) return edge;

  // Most rows may be unknowns; and a lone class is better refused as that than as no class column.
  const sparse = where((column) => isText(column) && hasFewValues(column) && !isRemarkHeader(column.name));
  if (candidates.length === 0 && sparse.length === 1) return { fields: sparse, rule: 'text' };
  const constant = where((column) => column.counts.size === 1 && (isText(column) || classRank(column.name) > 1));
  if (texts.length === 0 && constant.length === 1) return { fields: constant, rule: 'text' };
  return { fields: [...texts, ...where((column) => !isText(column), candidates)], rule: 'none' };
}
