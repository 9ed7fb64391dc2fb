import type { Result } from '../contract/result';
import type { Case } from '../contract/views';
import type { Encoding } from './chart';
import { SHAPES } from './theme';

/** The outlines that mark a row as worth checking. */
export const FLAGS = {
  misclassified: {
    shape: SHAPES.circle,
    sign: '○',
    applies: (row: Case) => row.class >= 0 && row.class !== row.predicted,
  },
  unknown: { shape: SHAPES.diamond, sign: '◇', applies: (row: Case) => row.class < 0 },
  atypical: { shape: SHAPES.square, sign: '□', applies: (row: Case) => row.atypical },
} as const;
export type Flag = keyof typeof FLAGS;
const ALL_FLAGS = Object.keys(FLAGS) as Flag[];

/** What the legend has switched off: classes by their index, and flags. */
export type Hidden = readonly (number | Flag)[];

/** A row as a mark. `point` is its index in `Result.points`; an unknown takes the class predicted for it. */
export interface CaseMark {
  point: number;
  class: number;
  x: number;
  y: number;
  flags: Flag[];
  tooltip: Record<string, string>;
}

export function flagsOf(row: Case): Flag[] {
  return ALL_FLAGS.filter((flag) => FLAGS[flag].applies(row));
}

export function flagsAmong(rows: Case[]): Flag[] {
  return ALL_FLAGS.filter((flag) => rows.some(FLAGS[flag].applies));
}

/** What a case's `line` counts. */
export function lineNoun({ reading }: Result): string {
  if (reading.transposed) return 'Column';
  return reading.hasLines ? 'Line' : 'Row';
}

/** The rows that the legend lets through, with larger classes first so that rare ones are drawn on top. */
export function caseMarks(result: Result, hidden: Hidden, place: (point: number) => [number, number]): CaseMark[] {
  const { cases } = result.points;
  const depth = ({ point }: CaseMark): number => result.classes[cases[point].class]?.count ?? 0;
  const off = new Set(hidden);
  return cases
    .flatMap((row, point) => {
      if (off.has(row.class < 0 ? 'unknown' : row.class)) return [];
      const [x, y] = place(point);
      const flags = flagsOf(row).filter((flag) => !off.has(flag));
      return [{ point, class: row.class < 0 ? row.predicted : row.class, x, y, flags, tooltip: tooltip(result, row) }];
    })
    .sort((first, second) => depth(second) - depth(first));
}

export const CASE_TOOLTIP: Encoding['tooltip'] = { field: 'tooltip' };

export function flagsOn(marks: CaseMark[]): Flag[] {
  return ALL_FLAGS.filter((flag) => marks.some(({ flags }) => flags.includes(flag)));
}

/** The key to the outlines, for a plot that has no legend beside it. */
export function flagKey(marks: CaseMark[]): string {
  return flagsOn(marks)
    .map((flag) => `${FLAGS[flag].sign}\u00a0${flag}.`)
    .join(' ');
}

function tooltip(result: Result, row: Case): Record<string, string> {
  return {
    ...(row.name !== null && { title: row.name }),
    ...(result.files.length > 1 && { File: result.files[row.file] }),
    [lineNoun(result)]: String(row.line),
    Class: result.classes[row.class]?.name ?? 'unknown',
    Predicted: result.classes[row.predicted]?.name ?? 'none',
    ...(row.posterior !== null && { Posterior: row.posterior.toFixed(3) }),
    ...(row.atypical && { Atypical: 'unlike every class' }),
  };
}
