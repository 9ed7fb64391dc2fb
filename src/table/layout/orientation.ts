import { Refusal } from '../../contract/notice';
import { counted } from '../../contract/phrases';
import type { FilePreview, RawRow } from '../formats/preview';
import { classRank } from '../infer/header-words';
import { cleanText, isBlank } from '../values/cells';
import { NameIndex, positionOf } from '../values/names';
import { isNumber, isWord } from '../values/numbers';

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
export function haveVariablesInRows(previews: FilePreview[]): boolean {
  if (previews.every(showsVariablesInRows)) return true;
  if (previews.length < 2 || previews.some(({ grid }) => !grid)) return false;
  const [first] = previews;
  const all = (agrees: (preview: FilePreview) => boolean): boolean => previews.every(agrees);
  const [lines, fields] = [first.estimatedRows, first.names.length];
  const exact = all(({ coverage }) => coverage === 'all');
  const sameLines = all(({ estimatedRows }) => Math.abs(estimatedRows - lines) <= (exact ? 0 : lines / 10));
  const sameWidth = all(({ names }) => names.length === fields);
  const isHeaded = ({ header, weakHeader }: FilePreview): boolean => header !== null && !weakHeader;
  if (!sameLines) return false;

  const names = leadingNames(first);
  const sameNames = exact && names !== null && all((preview) => leadingNames(preview) === names);
  if (previews.some(isHeaded)) {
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

/** Whether a file has the columns of a model in its rows. */
export function hasModelColumnsInRows(preview: FilePreview, columns: string[]): boolean {
  const { grid, names, header, estimatedRows, coverage } = preview;
  if (!grid) return false;
  if (columns.every((name) => positionOf(name) >= 0)) {
    const isLong =
      !header && coverage === 'all' && estimatedRows === columns.length && names.length > columns.length + 2;
    return isLong || showsVariablesInRows(preview);
  }
  const leads = new NameIndex(grid.sampled.map(({ cells }) => String(cells[0])));
  return new NameIndex(names).find(columns[0]) < 0 && (leads.find(columns[0]) >= 0 || showsVariablesInRows(preview));
}
