import { Refusal } from '../../contract/notice';
import { counted } from '../../contract/phrases';
import { cleanText, isBlank } from '../values/cells';
import type { FilePreview, RawRow } from '../source';
import { isNumber, isWord } from './body';
import { classRank } from './header-words';

const JUDGED_LINES = 6;
const JUDGED_CELLS = 401;

/** A line of class labels: a few values, repeated, that are words or follow a name such as "class". */
function isLabelLine({ cells }: RawRow): boolean {
  const step = Math.ceil(cells.length / JUDGED_CELLS);
  const judged = Array.from({ length: (cells.length - 1) / step }, (_, index) => cells[1 + index * step]);
  const labels = judged.filter((cell) => !isBlank(cell));
  const distinct = new Set(labels).size;
  if (labels.length < Math.max(4, 0.75 * judged.length) || distinct < 2 || distinct > labels.length / 2) return false;
  return classRank(cleanText(cells[0])) > 1 || labels.filter(isWord).length > labels.length / 2;
}

/** Whether one file shows that its variables are in rows: classes run along a line, and no column holds any. */
export function showsVariablesInRows({ grid, header, sample }: FilePreview): boolean {
  if (!grid) return false;
  const { sampled } = grid;
  const edges = new Set([...sampled.slice(0, JUDGED_LINES), ...sampled.slice(-2)]);
  const labelLine = [...edges].find(isLabelLine);
  if (!labelLine) return false;
  const leads = sampled.map(({ cells }) => cleanText(cells[0]));
  if (leads.filter(isWord).length > leads.length / 2 && new Set(leads).size < 0.9 * leads.length) return false;
  // Group names above a header, and units below it, also repeat along a line.
  const isHeader = header?.every((name, field) => name === cleanText(labelLine.cells[field]));
  if (!isHeader && header?.slice(1).some((name) => classRank(name) > 1)) return false;
  const numeric = sampled.filter(({ cells }) => cells.slice(1, 50).some(isNumber));
  const hasTextColumn = (field: number): boolean =>
    numeric.filter(({ cells }) => isWord(cells.at(field))).length > numeric.length / 2;
  return numeric.length > 0 && sample.length > 0 && !hasTextColumn(-1) && !hasTextColumn(1);
}

function leadingNames({ sample }: FilePreview): string | null {
  const leads = sample.map((cells) => cleanText(cells[0]));
  return leads.every(isWord) && new Set(leads).size === leads.length ? leads.join('\n') : null;
}

/** Whether several files have variables in rows. Refuses with a question where their shapes do not tell. */
export function haveVariablesInRows(glimpses: FilePreview[]): boolean {
  if (glimpses.every(showsVariablesInRows)) return true;
  if (glimpses.length < 2 || glimpses.some(({ grid }) => !grid)) return false;
  const [first] = glimpses;
  const all = (agrees: (glimpse: FilePreview) => boolean): boolean => glimpses.every(agrees);
  const [lines, fields] = [first.estimatedRows, first.names.length];
  const exact = all(({ reach }) => reach === 'all');
  const sameLines = all(({ estimatedRows }) => Math.abs(estimatedRows - lines) <= (exact ? 0 : lines / 10));
  const sameWidth = all(({ names }) => names.length === fields);
  const isHeaded = ({ header, weakHeader }: FilePreview): boolean => header !== null && !weakHeader;
  if (!sameLines) return false;

  const names = leadingNames(first);
  const sameNames = exact && names !== null && all((glimpse) => leadingNames(glimpse) === names);
  if (glimpses.some(isHeaded)) {
    return (
      (sameNames || !exact) &&
      names !== null &&
      !all(({ names: own }) => own.slice(1).some((name) => first.names.includes(name)) && own.length === fields)
    );
  }
  if (!sameWidth) return true;
  if (lines >= fields) return false;
  if (names !== null && exact) return sameNames;
  if (first.sample.some((cells) => isWord(cells.at(-1)))) return false;
  throw new Refusal(
    `Each file has ${counted(lines, 'line')} of ${counted(fields, 'number')} and no header, ` +
      'so the variables could be in rows or in columns. Say which.',
    {
      question: 'Are the variables in rows or in columns?',
      remedies: [
        {
          title: `In rows: ${counted(lines, 'variable')}, ${counted(fields, 'sample')} per file`,
          options: { transpose: true },
        },
        {
          title: `In columns: ${counted(fields, 'variable')}, ${counted(lines, 'sample')} per file`,
          options: { transpose: false },
        },
      ],
    },
  );
}
