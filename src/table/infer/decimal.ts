import type { ReadingOptions } from '../../contract/reading-options';
import type { DecimalMark } from '../values/numbers';
import { InconclusiveSample } from './inconclusive';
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

/** 1.250 is taken for a decimal, unless it stands beside such as 990. */
function mayHaveThousands({ numbers }: Profile): boolean {
  const hasHundreds = numbers.some((value) => Number.isInteger(value) && value >= 100 && value < 1000);
  return hasHundreds && numbers.some((value) => !Number.isInteger(value) && value < 100);
}

function ambiguous(fileName: string, column: string, cell: string): InconclusiveSample {
  const [thousands, decimal] = cell.includes(',') ? (['point', 'comma'] as const) : (['comma', 'point'] as const);
  return new InconclusiveSample(
    `${fileName}, column "${column}": the ${decimal} in "${cell}" could be a decimal mark or separate thousands. Say which.`,
    {
      question: `What does "${cell}" mean?`,
      place: { column },
      remedies: [
        { title: `The ${decimal} separates thousands: ${cell.replace(/[.,]/, '')}`, options: { decimal: thousands } },
        { title: `The ${decimal} is a decimal mark`, options: { decimal } },
      ],
    },
  );
}

/** The decimal mark of some numeric columns. A column's own cells count first, then the user's word, then the other columns. */
export function guessMarks(
  fileName: string,
  columns: Profile[],
  given: ReadingOptions['decimal'],
  fallback: DecimalMark,
): Marks {
  const shown = columns
    .filter(({ skimmed }, index) => !skimmed || index < MOST_SKIMMED)
    .map((column) => ({ column, ...column.evidence() }));
  const [points, commas] = ['.', ','].map((sure) => shown.filter(({ mark }) => mark === sure));
  const tentative = !given && points.length + commas.length === 0;
  if (!given && (tentative ? fallback === '.' : points.length > 0 && commas.length > 0)) {
    const unsettled = shown.find(
      ({ column, mark }) => mark === 'comma?' || (mark === 'point?' && mayHaveThousands(column)),
    );
    if (unsettled) throw ambiguous(fileName, unsettled.column.name, unsettled.cell!);
  }
  let decimal = tentative ? fallback : commas.length > points.length ? ',' : '.';
  if (given) decimal = given === 'comma' ? ',' : '.';
  const others = new Set((decimal === ',' ? points : commas).map(({ column }) => column.name));
  // Where both marks occur, 1.250 stays a decimal.
  if (!given && points.length > 0 && decimal === ',')
    for (const { column, mark } of shown) if (mark === 'point?') others.add(column.name);
  // One late comma must not turn every 1.250 before it into 1250.
  return { decimal, others, tentative: tentative && !shown.some(({ mark }) => mark === 'point?') };
}
