import { counted, grouped } from '../contract/phrases';
import type { Result } from '../contract/result';
import { isAbsent } from '../contract/statistics';
import type { Case } from '../contract/views';
import { byClass, classOrder } from './class-style';
import type { KeyEntry } from './key';
import type { Encoding, Part } from './part';
import { SHAPES, type PlotTheme } from './theme';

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

/** A row as a mark. An unknown takes the class predicted for it. */
export interface CaseMark {
  row: Case;
  class: number;
  x: number;
  y: number;
  flags: Flag[];
  tooltip: Record<string, string>;
}

export function flagsOf(row: Case): Flag[] {
  return ALL_FLAGS.filter((flag) => FLAGS[flag].applies(row));
}

export function isFlagged({ flags }: CaseMark): boolean {
  return flags.length > 0;
}

export function flagsAmong(rows: Case[]): Flag[] {
  return ALL_FLAGS.filter((flag) => rows.some(FLAGS[flag].applies));
}

/** What a case's `line` counts. */
export function lineNoun({ reading }: Result): string {
  if (reading.transposed) return 'Column';
  return reading.hasLines ? 'Line' : 'Row';
}

/** The classes that the legend lets through, in the user's order. */
export function shownClasses(result: Result, hidden: Hidden, theme: PlotTheme): number[] {
  return classOrder(result, theme.display).filter((index) => !hidden.includes(index));
}

/** The rows that the legend lets through, with larger classes first so that rare ones are drawn on top. */
export function caseMarks(result: Result, hidden: Hidden, place: (point: number) => (number | null)[]): CaseMark[] {
  const { cases } = result.points;
  const depth = ({ row }: CaseMark): number => result.classes[row.class]?.count ?? 0;
  const off = new Set(hidden);
  return cases
    .flatMap((row, point) => {
      if (off.has(row.class < 0 ? 'unknown' : row.class)) return [];
      const [x, y] = place(point);
      if (x === null || y === null) return [];
      const flags = flagsOf(row).filter((flag) => !off.has(flag));
      return [{ row, class: row.class < 0 ? row.predicted : row.class, x, y, flags, tooltip: tooltip(result, row) }];
    })
    .sort((first, second) => depth(second) - depth(first));
}

export const CASE_TOOLTIP: Encoding['tooltip'] = { field: 'tooltip' };

export function flagsOn(marks: CaseMark[]): Flag[] {
  return ALL_FLAGS.filter((flag) => marks.some(({ flags }) => flags.includes(flag)));
}

export function flagKey(marks: CaseMark[], { ink }: PlotTheme): KeyEntry[] {
  return flagsOn(marks).map((flag) => ({ text: flag, symbol: { shape: FLAGS[flag].shape, stroke: ink } }));
}

/** Says how many rows are drawn, and how many of each flag where those are not all. */
export function sampleNote({
  points: { cases, total },
  validation,
  training,
  unknowns,
  atypical,
}: Result): string | null {
  if (cases.length >= total) return null;
  const totals = {
    misclassified: (validation ?? training)?.errors ?? 0,
    unknown: unknowns.total,
    atypical: isAbsent(atypical) ? 0 : atypical.total,
  };
  const flagged = flagsAmong(cases).map((flag) => {
    const drawn = cases.filter(FLAGS[flag].applies).length;
    return `${drawn < totals[flag] ? `${grouped(drawn)} of the ${grouped(totals[flag])}` : `all ${grouped(drawn)}`} ${flag}`;
  });
  const among = flagged.length > 0 ? `, with ${new Intl.ListFormat('en').format(flagged)}` : '';
  return `A sample of ${grouped(cases.length)} of ${counted(total, 'row')} is drawn${among}.`;
}

/** Rows as points of `size` in area. Each is a target that leads to its line. */
export function pointsPart(
  name: string,
  result: Result,
  rows: Pick<CaseMark, 'class' | 'x' | 'y'>[],
  look: { size: number; opacity: number },
  theme: PlotTheme,
): Part | false {
  const { color, shape } = byClass(result, theme);
  const mark = { type: 'point', filled: true, ...look, clip: true, cursor: 'pointer' } as const;
  return rows.length > 0 && { name, rows, mark, encoding: { color, shape, tooltip: CASE_TOOLTIP } };
}

/** Outlines round the flagged marks, which are `size` in area. The whole of each is a target; the more, the fainter. */
export function outlinesPart(marks: CaseMark[], size: number, theme: PlotTheme): Part | false {
  const rows = marks.flatMap((mark) => mark.flags.map((flag) => ({ ...mark, shape: FLAGS[flag].shape })));
  const outline = { shape: { expr: 'datum.shape' }, size: size * 2.4 + 24, stroke: theme.ink, strokeWidth: 1 };
  const opacity = rows.length > 300 ? 0.22 : rows.length > 30 ? 0.45 : 0.9;
  const mark = { type: 'point', ...outline, fill: 'transparent', opacity, clip: true, cursor: 'pointer' } as const;
  return rows.length > 0 && { name: 'flags', rows, mark, encoding: { tooltip: CASE_TOOLTIP } };
}

/** Says which row a mark is. */
export function rowTooltip(
  result: Result,
  row: Pick<Case, 'name' | 'file' | 'line' | 'class'>,
): Record<string, string> {
  return {
    ...(row.name !== null && { title: row.name }),
    ...(result.files.length > 1 && { File: result.files[row.file] }),
    [lineNoun(result)]: String(row.line),
    Class: result.classes[row.class]?.name ?? 'unknown',
  };
}

function tooltip(result: Result, row: Case): Record<string, string> {
  return {
    ...rowTooltip(result, row),
    Predicted: result.classes[row.predicted]?.name ?? 'none',
    ...(row.posterior !== null && { Posterior: row.posterior.toFixed(3) }),
    ...(row.valuesUsed !== undefined && {
      'Values used': `${grouped(row.valuesUsed)} of ${grouped(result.features.length)}`,
    }),
    ...(row.atypical && { Atypical: 'unlike every class' }),
  };
}
