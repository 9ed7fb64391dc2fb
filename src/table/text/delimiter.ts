import { isNumber, unitOf } from '../values/numbers';
import { COMMA, PIPE, SEMICOLON, SPACE, TAB } from './ascii';
import { takeRows, type Text, type TextRow } from './sample';
import { type Dialect, fitWidth } from './scanner';
import { TextWindow } from './window';

/** In order of preference: the rarer a character is in ordinary text, the surer it is a delimiter. */
export const DELIMITERS = { tab: TAB, semicolon: SEMICOLON, pipe: PIPE, comma: COMMA, space: SPACE } as const;

const JUDGED_BYTES = 2 ** 13;
const JUDGED_ROWS = 20;
const JUDGED_CELLS = 30;
const TWO_NUMBERS = /^[-+]?[\d.,]*\d[ \t;|]+[-+]?\d[\d.,]*$/;

/** The most usual number of fields, where rows that hold a number count for more than titles and notes. */
export function usualWidth(rows: readonly { cells: readonly string[] }[]): number {
  const votes = new Map<number, number>();
  let best = 0;
  for (const { cells } of rows.slice(rows.length > 8 ? rows.length >> 1 : 0)) {
    const weight = cells.length > 1 && (isNumber(cells[1]) || isNumber(cells[0]) || isNumber(cells.at(-1))) ? 10 : 1;
    votes.set(cells.length, (votes.get(cells.length) ?? 0) + weight * Math.min(cells.length, 4));
    if (votes.get(cells.length)! > (votes.get(best) ?? 0)) best = cells.length;
  }
  return best;
}

async function firstRows(
  { input, wrapping, start }: Text,
  dialect: Partial<Dialect> & { delimiter: number },
): Promise<TextRow[]> {
  const window = new TextWindow(input, wrapping, start);
  return (await takeRows(window, { comments: true, arff: false, ...dialect }, 1, JUDGED_BYTES, 3)).head;
}

/** How many numbers a delimiter sets free in rows of one width. */
async function scoreOf(text: Text, delimiter: number): Promise<number> {
  let head = await firstRows(text, { delimiter });
  if (head.length < 2) head = await firstRows(text, { delimiter, comments: false });
  const rows = head.slice(-JUDGED_ROWS);
  const width = usualWidth(rows);
  if (width < 2) return 0;
  let score = 0;
  for (const row of rows) {
    const cells = fitWidth(row.cells, width, { delimiter })?.slice(0, JUDGED_CELLS);
    for (const cell of cells ?? []) score += isNumber(cell) ? 1 : TWO_NUMBERS.test(cell) ? -2 : unitOf(cell) ? 0.4 : 0;
    if (cells) score += 0.01;
  }
  if (delimiter !== SPACE) return score;
  // Spaces also free the number in a name such as "Group 1", and a lone line of mostly words is a header.
  return rows.length === 1 && score < Math.min(width, JUDGED_CELLS) / 2 ? 0 : score / 2;
}

/** Whether aligned columns hold names with spaces: then more rows agree in width if only runs of spaces separate. */
export async function hasWideSpacing(text: Text): Promise<boolean> {
  const agreeing = async (wideSpacing: boolean): Promise<number> => {
    const head = await firstRows(text, { delimiter: SPACE, wideSpacing });
    const width = usualWidth(head);
    if (width < 2 || head.slice(head.length >> 1).some(({ cells }) => cells.some((cell) => /\d \S*\d/.test(cell))))
      return 0;
    return head.filter(({ cells }) => cells.length === width || (cells.length === width - 1 && !cells.some(isNumber)))
      .length;
  };
  const wide = await agreeing(true);
  return wide > 0 && wide > (await agreeing(false));
}

export async function guessDelimiter(text: Text, head: Buffer): Promise<number> {
  const present = Object.values(DELIMITERS).filter((delimiter) => head.includes(delimiter));
  if (present.length === 1) return present[0];
  let [best, most]: number[] = [COMMA, 0];
  for (const delimiter of present) {
    const score = await scoreOf(text, delimiter);
    if (score > most) [best, most] = [delimiter, score];
  }
  return best;
}
