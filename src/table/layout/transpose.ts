import { Refusal } from '../../contract/notice';
import { counted } from '../../contract/phrases';
import type { Input } from '../../contract/reading';
import { previewColumns } from '../formats/in-memory';
import { emptyFile, type FilePreview, type VariableLine } from '../formats/preview';
import type { MemoryTable } from '../read/storage';
import { isBlank } from '../values/cells';
import { isWord } from '../values/numbers';
import { findHeading } from './header';

const HEADING_SAMPLES = 24;

function filledLength({ rest }: VariableLine): number {
  return rest instanceof Float64Array ? rest.length : rest.findLastIndex((cell) => !isBlank(cell)) + 1;
}

/** Brings the lines to one length, or refuses. */
function equalizeLengths(input: Input, lines: VariableLine[]): VariableLine[] {
  const lengths = lines.map(filledLength).sort((a, b) => a - b);
  const shortest = lines.slice(1).reduce((least, { rest }) => Math.min(least, rest.length), Infinity);
  const length = Math.max(lengths[lengths.length >> 1], Math.min(shortest, lengths.at(-1)!));
  return lines.map((variable, index) => {
    const { line, lead, rest } = variable;
    if (rest.length === length) return variable;
    if (rest.length > length && filledLength(variable) <= length) return { line, lead, rest: rest.slice(0, length) };
    const cells = [lead, ...rest];
    // R leaves out the corner cell.
    if (index === 0 && cells.length === length && cells.every(isWord)) return { line, lead: '', rest: cells };
    const filled = cells.filter((cell) => !isBlank(cell));
    if (filled.length === length + 1) return { line, lead: filled[0], rest: filled.slice(1) };
    throw new Refusal(
      `${input.name}, line ${line} has ${counted(cells.length, 'field')}, where other lines have ${length + 1}. ` +
        'With variables in rows, each line needs one value for each sample.',
      { place: { line } },
    );
  });
}

/** The same file with its rows as variables. */
export async function transposePreview(
  upright: FilePreview,
  header: boolean | undefined,
  sampleScale: number,
): Promise<FilePreview> {
  const { input, format, grid, details } = upright;
  if (!grid) throw new Refusal(`${input.name} names its own variables, so it cannot be read with variables in rows.`);
  const variables = equalizeLengths(input, await grid.all());
  const cellAt = ({ lead, rest }: VariableLine, field: number): VariableLine['lead'] =>
    field === 0 ? lead : rest[field - 1];
  const all = Array.from({ length: variables[0].rest.length + 1 }, (_, field) => field);
  const fields = all.filter((field) => variables.some((variable) => !isBlank(cellAt(variable, field))));
  if (fields.length === 0) throw emptyFile(input);
  const first = fields
    .slice(0, HEADING_SAMPLES)
    .map((field) => ({ cells: variables.map((variable) => cellAt(variable, field)), line: field + 1 }));
  const heading = findHeading(first, variables.length, header);
  const kept = fields.slice(heading.firstData);
  const isAllButLead = kept[0] === 1 && kept.length === all.length - 1;
  const storage: MemoryTable = {
    inMemory: true,
    columns: variables.map((variable) => (isAllButLead ? variable.rest : kept.map((field) => cellAt(variable, field)))),
    lines: kept.map((field) => field + 1),
    columnLines: variables.map(({ line }) => line),
  };
  const dialect = details?.dialect && {
    ...details.dialect,
    header: heading.header !== null,
    headerLines: variables[0].line - 1,
  };
  return {
    ...previewColumns(input, format, heading.header, storage, sampleScale),
    layout: [...upright.layout, 'variables in rows'],
    stamp: upright.stamp,
    source: upright.source,
    className: upright.className,
    notices: upright.notices,
    decimal: upright.decimal,
    details: { ...details, ...(dialect && { dialect }) },
  };
}
