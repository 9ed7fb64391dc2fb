import { csvCell } from '../../contract/csv';
import { METHOD_TRAITS } from '../../contract/methods';
import { axisName } from '../../contract/phrases';
import { hasTypicality } from '../../lda/methods/table';
import { distanceAt, typicalityAt } from '../../lda/typicality';
import { textAt, type Block } from '../../table/read/block';
import type { RowJob, Rows } from '../data/rows';
import { startPredicting, type Predicted, type PredictJob } from '../predict/predict';
import { bytesOf, CsvBytes } from './csv-bytes';

export interface CsvJob extends PredictJob {
  classNames: string[];
  /** Rows start with their own cells where blocks have an echo. Otherwise with their file, line, name and class. */
  files: string[] | null;
  named: boolean;
}

export interface CsvPart {
  bytes: Uint8Array;
  batches: Pick<Predicted, 'classes' | 'predicted'>[];
}

/** The names of the cells that follow a row's own. */
function predictionHeader({ classifier: { model }, classNames }: CsvJob): string[] {
  return [
    'predicted',
    ...(METHOD_TRAITS[model.method].hasPosteriors ? classNames.map((name) => `P(${name})`) : []),
    ...model.axes.eigenvalues.map((_, axis) => axisName(axis)),
    hasTypicality(model) ? 'typicality' : 'distance',
    'note',
  ];
}

/** A header for `own` cells followed by the predictions. One of its own that has the name of one of those gives way. */
export function csvHeader(own: string[], job: CsvJob): Uint8Array {
  const added = predictionHeader(job);
  const taken = new Set([...own, ...added]);
  const renamed = own.map((name) => {
    let free = name;
    while (added.includes(name) && taken.has(free)) free += ' (input)';
    return free;
  });
  return bytesOf(`${[...renamed, ...added].map(csvCell).join(',')}\n`);
}

const cell = (text: string): Uint8Array => bytesOf(`,${csvCell(text)}`);
const [BLANK, END] = [bytesOf(','), bytesOf(',\n')];

/** Every row of a block as CSV, in order. One that cannot be classified stays in place with its reason. */
function startCsvRows(job: CsvJob): (rows: Rows) => CsvPart {
  const predict = startPredicting(job);
  const out = new CsvBytes();
  const classCells = job.classNames.map(cell);
  const blanks = ','.repeat(predictionHeader(job).length - 1);
  const typical = hasTypicality(job.classifier.model);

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

  function writePrediction(batch: Predicted, row: number): void {
    out.raw(classCells[batch.predicted[row]]);
    for (const { columns, data } of [batch.posteriors, batch.scores]) {
      for (let at = row * columns; at < (row + 1) * columns; at++) out.number(data[at]);
    }
    const remoteness = typical ? typicalityAt(batch, row) : distanceAt(batch, row);
    if (remoteness === null) out.raw(BLANK);
    else out.number(remoteness);
    out.raw(END);
  }

  return (rows) => {
    const { block } = rows;
    const endings = block.dropped.texts.map((reason) => bytesOf(`${blanks},${csvCell(reason)}\n`));
    const batches: CsvPart['batches'] = [];
    let next = 0;
    const writeDroppedUpTo = (place: number): void => {
      for (; next < place; next++) {
        writeStart(block, next);
        out.raw(endings[block.dropped.codes[next]]);
      }
    };
    for (const batch of predict(rows)) {
      batches.push({ classes: batch.classes, predicted: batch.predicted });
      for (let row = 0; row < batch.places.length; row++) {
        writeDroppedUpTo(batch.places[row]);
        writeStart(block, next++);
        writePrediction(batch, row);
      }
    }
    writeDroppedUpTo(block.rows);
    return { bytes: out.take(), batches };
  };
}

export const CSV_ROWS: RowJob<CsvJob, CsvPart> = {
  name: 'csv rows',
  start: startCsvRows,
  movable: ({ bytes }) => [bytes.buffer as ArrayBuffer],
};
