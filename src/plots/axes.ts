import { axisName } from '../contract/phrases';
import type { Result } from '../contract/result';
import type { Coordinate } from '../contract/views';
import { MARGIN, type Range } from './chart';
import { percentLabel } from './labels';

/** "LD1 (99.1%)", or a feature's name. */
export function coordinateTitle(result: Result, coordinate: Coordinate): string {
  if ('feature' in coordinate) return result.features[coordinate.feature];
  const name = axisName(coordinate.axis);
  if (coordinate.space !== undefined) return `${name} of ${result.classes[coordinate.space].name}`;
  if (result.scores.shown === 'held-out') return `${name}, held out`;
  return result.shares.length > 1 ? `${name} (${percentLabel(result.shares[coordinate.axis])})` : name;
}

/** A format that tells the ticks of this range apart, and about how long its labels get. */
export function ticksOf([low, high]: Range): { format: string; characters: number } {
  const size = Math.log10(Math.max(Math.abs(low), Math.abs(high)));
  const step = Math.log10((high - low) / 8);
  if (size >= 6 || step < -4) {
    const digits = Math.max(1, Math.ceil(size - step));
    return { format: `.${digits}~e`, characters: digits + 6 };
  }
  const decimals = Math.max(0, Math.ceil(-step));
  return { format: `,.${decimals}~f`, characters: Math.max(1, Math.ceil(size * 1.25)) + decimals + 2 };
}

interface NumberAxis {
  field: string;
  type: 'quantitative';
  scale: { domain: Range; nice: false; zero: false };
  axis: { title: string | null; format: string; tickCount: number; grid: boolean };
}

/** The encoding of a field on exactly this range, `pixels` long. */
export function numberAxis(
  field: string,
  title: string | null,
  domain: Range,
  pixels: number,
  grid = true,
): NumberAxis {
  const { format, characters } = ticksOf(domain);
  const tickCount = Math.max(3, Math.min(8, Math.round(pixels / (field === 'x' ? 44 + characters * 6 : 56))));
  return {
    field,
    type: 'quantitative',
    scale: { domain, nice: false, zero: false },
    axis: { title, format, tickCount, grid },
  };
}

/** Room for the labels and the title of a y axis on this range. */
export function leftMargin(range: Range): number {
  return Math.max(MARGIN.left, 26 + 7 * ticksOf(range).characters);
}

/** Says which scores a plot shows. */
export function scoresNote({ scores: { shown, flattered }, training }: Result): string | false {
  if (shown === 'held-out') return 'Held-out scores: each row is placed by a fit that did not see it.';
  return !!training && (flattered ? 'Training scores, which overstate the separation.' : 'Training scores.');
}
