import { axisName } from '../../contract/phrases';
import { csvCell } from '../../contract/csv';
import type { Model } from '../../lda/model';
import { distanceAt, typicalityAt } from '../../lda/typicality';
import { textAt, type Block } from '../../table/read/block';
import { bytesOf, CsvBytes } from '../export/csv-bytes';
import { startJudging, type Judged, type Judging } from './judge';

export interface CsvJob extends Judging {
  /** Rows start with their own cells where blocks have an echo. Otherwise with their file, line, name and class. */
  files: string[] | null;
  named: boolean;
}

export interface CsvPart {
  bytes: Uint8Array;
  verdicts: Pick<Judged, 'classes' | 'predicted'>[];
}

function hasTypicality({ method, shrinkage }: Model): boolean {
  return method !== 'class-dependent' && shrinkage === 0;
}

/** The names of the cells that follow a row's own. */
export function verdictHeader({ model, classNames }: Judging): string[] {
  return [
    'predicted',
    ...(model.method === 'class-dependent' ? [] : classNames.map((name) => `P(${name})`)),
    ...model.axes.eigenvalues.map((_, axis) => axisName(axis)),
    hasTypicality(model) ? 'typicality' : 'distance',
    'note',
  ];
}

const cell = (text: string): Uint8Array => bytesOf(`,${csvCell(text)}`);
const [BLANK, END] = [bytesOf(','), bytesOf(',\n')];

/** Every row of a block as CSV, in order. One that cannot be classified stays in place with its reason. */
export function csvRows(job: CsvJob): (block: Block, ordinal: number) => CsvPart {
  const judge = startJudging(job);
  const out = new CsvBytes();
  const classCells = job.classNames.map(cell);
  const blanks = ','.repeat(verdictHeader(job).length - 1);
  const typical = hasTypicality(job.model);

  function writeStart({ echo, file, lines, names, labels }: Block, row: number): void {
    if (echo) return out.raw(echo.bytes, row === 0 ? 0 : echo.ends[row - 1], echo.ends[row]);
    const cells = [
      ...(job.files ? [csvCell(job.files[file])] : []),
      lines[row],
      ...(job.named ? [names ? csvCell(textAt(names, row)) : ''] : []),
      csvCell(labels.texts[labels.codes[row]] ?? ''),
    ];
    out.raw(bytesOf(cells.join(',')));
  }

  function writeVerdict(judged: Judged, row: number): void {
    out.raw(classCells[judged.predicted[row]]);
    for (const { columns, data } of [judged.posteriors, judged.scores]) {
      for (let at = row * columns; at < (row + 1) * columns; at++) out.number(data[at]);
    }
    const remoteness = typical ? typicalityAt(judged, row) : distanceAt(judged, row);
    if (remoteness === null) out.raw(BLANK);
    else out.number(remoteness);
    out.raw(END);
  }

  return (block, ordinal) => {
    const endings = block.dropped.texts.map((reason) => bytesOf(`${blanks},${csvCell(reason)}\n`));
    const verdicts: CsvPart['verdicts'] = [];
    let next = 0;
    const writeDroppedUpTo = (place: number): void => {
      for (; next < place; next++) {
        writeStart(block, next);
        out.raw(endings[block.dropped.codes[next]]);
      }
    };
    for (const judged of judge(block, ordinal)) {
      verdicts.push({ classes: judged.classes, predicted: judged.predicted });
      for (let row = 0; row < judged.places.length; row++) {
        writeDroppedUpTo(judged.places[row]);
        writeStart(block, next++);
        writeVerdict(judged, row);
      }
    }
    writeDroppedUpTo(block.rows);
    return { bytes: out.take(), verdicts };
  };
}
