import type { ReadingOptions } from '../../contract/reading-options';
import type { FilePreview } from '../formats/preview';
import { classRank, isRemarkHeader } from '../infer/header-words';
import { type Cell, cleanText, isBlank } from '../values/cells';
import { isWord } from '../values/numbers';
import { fieldNamed, mayHoldClass, profileOf, tellingFields } from './clues';
import { load, withColumns, withNotices } from './loaded';

/**
 * Whether a column names each class once, on the first row of its block. Read as it stands, no class would have two
 * rows, so this cannot be a column of classes with unknowns among them.
 */
function labelsBlocks(cells: ArrayLike<Cell>, leastBlocks: number): boolean {
  const labels = Array.from(cells, cleanText).filter((text) => text !== '');
  const isEachOnce = labels.length >= leastBlocks && new Set(labels).size === labels.length;
  return isEachOnce && !isBlank(cells[0]) && isBlank(cells[1]) && 2 * labels.length <= cells.length;
}

function fieldOfBlocks(preview: FilePreview): number | undefined {
  const fields = tellingFields(preview).filter((field) => {
    const { name, kind, cells } = profileOf(preview, field);
    const mayBeClass = kind === 'text' || classRank(name) > 0 || field === 0;
    return mayBeClass && !isRemarkHeader(name) && labelsBlocks(cells, preview.coverage === 'all' ? 2 : 1);
  });
  const named = fields.find((field) => classRank(preview.names[field]) > 1);
  return named ?? (fields.length === 0 || mayHoldClass(preview) ? undefined : fields[0]);
}

/** The column that would be the class, where the user has asked to fill it down and not named it. */
function fieldWithBlanks(preview: FilePreview): number | undefined {
  const rank = (field: number): number => classRank(preview.names[field]) + Number(isWord(preview.sample[0][field]));
  return tellingFields(preview)
    .filter((field) => !isBlank(preview.sample[0][field]) && preview.sample.some((row) => isBlank(row[field])))
    .sort((a, b) => rank(b) - rank(a))[0];
}

/** Repeats each label down its block, if the class column is written that way or `fillDown` says so. */
export async function withBlockLabels(
  preview: FilePreview,
  { label, fillDown }: ReadingOptions,
  sampleScale: number,
): Promise<FilePreview> {
  if (fillDown === false) return preview;
  const field =
    label === undefined
      ? (fieldOfBlocks(preview) ?? (fillDown ? fieldWithBlanks(preview) : undefined))
      : fieldNamed(preview, label);
  if (field === undefined || !(fillDown || labelsBlocks(profileOf(preview, field).cells, 1))) return preview;
  const table = await load(preview);
  const { columns } = table.storage;
  if (!fillDown && !labelsBlocks(columns[field], 2)) return preview;
  let above: Cell;
  const filled = Array.from(columns[field], (cell) => (above = isBlank(cell) ? above : cell));
  const name = table.names[field];
  const classed = { ...withColumns(table, columns.with(field, filled), [], sampleScale), classColumns: [name] };
  if (fillDown) return classed;
  return withNotices(classed, {
    level: 'info',
    assumed: true,
    message: `Column "${name}" names each class once, so the blank cells below a label were taken to repeat it.`,
    place: { file: table.source, column: name },
    remedies: [{ title: 'Leave the blank cells unknown', options: { fillDown: false } }],
  });
}
