import { LIMITS } from '../../contract/limits';
import type { Coverage } from '../formats/preview';
import { rawText } from '../values/cells';
import { classRank, idHeader, isPeriodHeader, isRemarkHeader } from './header-words';
import { holdsYears, isInEqualParts } from './identifiers';
import type { Profile } from './profile';

/** In fewer sampled rows than this, many classes look like distinct values. */
const SMALL_SAMPLE = 200;

/** Whether a column has so few distinct values that it could be the class, going by its cells alone. */
export function hasFewValues(column: Profile): boolean {
  if (column.skimmed || column.kind === 'date' || column.kind === 'empty') return false;
  if (column.kind === 'number' && !column.isWhole && new Set(column.numbers.slice(0, 60)).size > 20) return false;
  const { counts, filled } = column;
  if (counts.size < 2 || column.distinct > LIMITS.classes) return false;
  if (column.kind === 'text') return counts.size < filled && !column.isNearlyDistinct;
  const singles = [...counts.values()].filter((count) => count === 1).length;
  return counts.size <= Math.min(filled / 2, Math.max(10, 1.5 * Math.sqrt(filled))) && singles <= counts.size / 3;
}

export interface ClassGuess {
  /** The winner, or those that the clues disagree on, best first. */
  fields: number[];
  /** The first two are sure. */
  rule: 'header' | 'declared' | 'hint' | 'text' | 'last' | 'first' | 'sole' | 'none';
  /** The other columns that a person might have meant. */
  rivals?: number[];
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

/** A sample shows only one class if the file is sorted by it, or the others are rare. */
const mayVaryLater = (column: Profile, coverage: Coverage): boolean => coverage !== 'all' && column.counts.size === 1;

/** Whether a column can be taken for the class without a header that says so. */
function isCandidate(column: Profile, coverage: Coverage): boolean {
  if (!(isText(column) || column.isWhole) || 2 * column.filled < column.statistics.rows) return false;
  if (isPeriodHeader(column.name) || isRemarkHeader(column.name) || holdsYears(column)) return false;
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
  return isSmallSample || column.distinct < column.filled ? rank : 0;
}

/** Many values with a few rows each: samples with their replicates, as likely as classes. */
export function namesSamples({ distinct, filled }: Profile): boolean {
  return distinct >= 8 && filled <= 10 * distinct;
}

/** Whether two columns divide the sampled rows alike, as a class's name and its code do. */
function divideAlike(first: Profile, second: Profile): boolean {
  const pairs = new Set(first.cells.map((cell, row) => `${rawText(cell)}\n${rawText(second.cells[row])}`));
  return [first, second].every(({ cells }) => new Set(cells.map(rawText)).size === pairs.size);
}

/** Folds are dealt evenly and put last, behind the class. Five or ten of them have rivals wherever those stand. */
function rivalsOfFold(columns: Profile[], last: number, numeric: number[]): number[] {
  const { distinct, statistics } = columns[last];
  const isUsual = distinct === 5 || distinct === 10;
  if (isUsual && isInEqualParts(columns[last])) return numeric;
  // Folds that were drawn at random are only about equal.
  const slack = isUsual ? 4.5 * Math.sqrt(statistics.numbers / distinct) : 1;
  if (distinct < 3 || !isInEqualParts(columns[last], slack)) return [];
  const isSorted = statistics.rises + statistics.falls < distinct;
  return numeric.filter((field) => field === last - 1 && !isSorted);
}

/**
 * A sure header decides. Otherwise a weaker header, the only text column and the last column must not disagree.
 * How well a column separates the rows plays no part.
 */
export function guessClass(columns: Profile[], clues: ClassClues): ClassGuess {
  const { open, nominal, coverage, headed } = clues;
  const seen = open.filter((field) => !columns[field].skimmed);
  const where = (test: (column: Profile) => boolean, fields = seen): number[] =>
    fields.filter((field) => test(columns[field]));
  const possible = where((column) => isCandidate(column, coverage));
  const unnamed = where((column) => !(namesSamples(column) && idHeader(column.name)), possible);
  const candidates = unnamed.length > 0 ? unnamed : possible;
  const texts = where(isText, candidates);
  const isCoordinate = ({ name }: Profile): boolean =>
    /^y$/i.test(name) && columns.some((other) => /^x$/i.test(other.name));
  const named = (rank: number): number[] =>
    where((column) => headed && believedRank(column, coverage) === rank && !isCoordinate(column));

  const preferringText = (fields: number[]): number[] =>
    where(isText, fields).length === 1 ? where(isText, fields) : fields;
  const [first, last] = [open[0], open[open.length - 1]];

  if (named(3).length > 0) return { fields: preferringText(named(3)), rule: 'header' };
  // By ARFF's custom, the class is the last attribute.
  if (nominal.has(last)) return { fields: [last], rule: 'declared' };
  // Among many scores or answers, a column of few numbers is one more of them.
  const numeric = candidates.filter((field) => !texts.includes(field));
  const areScores = numeric.length > 2 && 2 * numeric.length > where(({ kind }) => kind === 'number', open).length;
  const isLastLikely =
    candidates.includes(last) && !(areScores && numeric.includes(last) && texts.length + named(2).length > 0);
  const likely = candidates.filter(
    (field) => texts.includes(field) || (!areScores && (field === first || field === last)),
  );
  const hinted = named(2).length > 0 ? named(2) : named(1);
  const againstFold = isLastLikely && !areScores && hinted.length === 0 ? rivalsOfFold(columns, last, numeric) : [];
  const againstSamples =
    texts.length === 1 && hinted.length === 0 && !areScores && namesSamples(columns[texts[0]]) ? numeric : [];
  const pointedAt = [
    ...new Set([
      ...hinted,
      ...(texts.length === 1 ? texts : []),
      ...(isLastLikely ? [last] : []),
      ...againstFold,
      ...againstSamples,
    ]),
  ];
  if (pointedAt.length > 0) {
    const [best] = preferringText(pointedAt);
    const differs = (field: number): boolean => field !== best && !divideAlike(columns[field], columns[best]);
    if (pointedAt.some(differs)) return { fields: pointedAt, rule: 'none' };
    const rule = hinted.length > 0 ? 'hint' : texts.length === 1 ? 'text' : 'last';
    // Numbers are no rival to a column that is both text and last.
    return { fields: [best], rule, rivals: (best === last && texts.includes(best) ? texts : likely).filter(differs) };
  }
  // Between text columns, a first place after the identifiers says nothing.
  const isOutermost = columns.slice(0, first).every(({ kind }) => kind === 'empty');
  if (candidates.includes(first) && (texts.length === 0 || isOutermost))
    return { fields: [first], rule: 'first', rivals: likely.filter((field) => field !== first) };
  if (candidates.length === 1) return { fields: candidates, rule: 'sole' };

  // Most rows may be unknowns; and a lone class is better refused as that than as no class column.
  const sparse = where((column) => isText(column) && hasFewValues(column) && !isRemarkHeader(column.name));
  if (candidates.length === 0 && sparse.length === 1) return { fields: sparse, rule: 'text' };
  const constant = where((column) => column.counts.size === 1 && (isText(column) || classRank(column.name) > 1));
  if (texts.length === 0 && constant.length === 1) return { fields: constant, rule: 'text' };
  return { fields: [...texts, ...where((column) => !isText(column), candidates)], rule: 'none' };
}
