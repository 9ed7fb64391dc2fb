import type { ReadingOptions } from '../../contract/options';
import type { DecimalMark } from '../numbers';
import { Doubt } from './doubt';
import type { Profile } from './profile';

/** A wide table is written by a program, with one mark throughout. */
const MOST_SKIMMED = 200;

export interface Marks {
  decimal: DecimalMark;
  /** The names of the columns that show the other mark. */
  others: Set<string>;
  /** Nothing showed the mark, so it is only the default. */
  tentative: boolean;
}

/** The decimal mark of some numeric columns. A column's own cells count first, then the other columns. */
export function guessMarks(
  fileName: string,
  columns: Profile[],
  given: ReadingOptions['decimal'],
  fallback: DecimalMark,
): Marks {
  if (given) return { decimal: given === 'comma' ? ',' : '.', others: new Set(), tentative: false };
  const shown = columns
    .filter(({ skimmed }, index) => !skimmed || index < MOST_SKIMMED)
    .map((column) => ({ name: column.name, ...column.evidence() }));
  const showing = (mark: string): typeof shown => shown.filter((column) => column.mark === mark);
  const [points, commas] = [showing('.'), showing(',')];
  const [hint] = showing('comma?');
  const tentative = points.length + commas.length === 0;
  if (tentative && hint && fallback === '.') {
    const point = { title: `${hint.cell} is ${hint.cell!.replace(',', '')}`, options: { decimal: 'point' } } as const;
    const comma = { title: `${hint.cell} is ${hint.cell!.replace(',', '.')}`, options: { decimal: 'comma' } } as const;
    throw new Doubt(
      `${fileName}, column "${hint.name}": the comma in "${hint.cell}" could be a decimal mark or separate thousands. Say which.`,
      { question: `What does "${hint.cell}" mean?`, remedies: [point, comma], place: { column: hint.name } },
    );
  }
  const decimal = tentative ? fallback : commas.length > points.length ? ',' : '.';
  const others = new Set((decimal === ',' ? points : commas).map(({ name }) => name));
  return { decimal, others, tentative };
}
