import { csvCell } from '../../contract/csv';
import { METHOD_TRAITS } from '../../contract/methods';
import { axisName } from '../../contract/phrases';
import { hasTypicality } from '../../lda/methods/table';
import { typicalities, type Remoteness } from '../../lda/typicality';
import { textAt, type Block } from '../../table/read/block';
import { columnsNeeded } from '../../transforms/table';
import type { RowJob, Rows } from '../data/rows';
import type { Predicted, PredictJob } from '../predict/predict';
import { startTally, type Tallied } from '../predict/tally';
import { bytesOf, CsvBytes } from './csv-bytes';

export interface CsvJob extends PredictJob {
  classNames: string[];
  /** Rows start with their own cells where blocks have an echo. Otherwise with their file, line, name, group and class. */
  files: string[] | null;
  named: boolean;
  grouped?: boolean;
}

export interface CsvPart extends Tallied {
  bytes: Uint8Array;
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
  const tally = startTally(job);
  const inputs = columnsNeeded(job.classifier.transforms, job.classifier.model.features).length;
  const out = new CsvBytes();
  const classCells = job.classNames.map(cell);
  const blanks = ','.repeat(predictionHeader(job).length - 1);
  const remotenessIn = hasTypicality(job.classifier.model)
    ? typicalities()
    : ({ squared }: Remoteness) => squared.map(Math.sqrt);

  function writeStart({ echo, file, lines, names, labels, groups }: Block, row: number): void {
    if (echo) return out.raw(echo.bytes, row === 0 ? 0 : echo.ends[row - 1], echo.ends[row]);
    const cells = [
      ...(job.files ? [csvCell(job.files[file])] : []),
      lines[row],
      ...(job.named ? [names ? csvCell(textAt(names, row)) : ''] : []),
      ...(job.grouped ? [csvCell(groups?.texts[groups.codes[row]] ?? '')] : []),
      csvCell(labels.texts[labels.codes[row]] ?? ''),
    ];
    out.raw(bytesOf(cells.join(',')));
  }

  function writePrediction(batch: Predicted, remoteness: Float64Array, row: number): void {
    out.raw(classCells[batch.predicted[row]]);
    const { posteriors, scores } = batch;
    out.numbers(posteriors.data, row * posteriors.columns, (row + 1) * posteriors.columns);
    out.numbers(scores.data, row * scores.columns, (row + 1) * scores.columns);
    if (Number.isNaN(remoteness[row])) out.raw(BLANK);
    else out.numbers(remoteness, row, row + 1);
    const used = batch.valuesUsed?.[row] ?? inputs;
    out.raw(used < inputs ? bytesOf(`,${used} of ${inputs} values\n`) : END);
  }

  return (rows) => {
    const { block } = rows;
    // A row that is neither used nor dropped has the code -1.
    const endings = ['a weight of 0', ...block.dropped.texts].map((reason) =>
      bytesOf(`${blanks},${csvCell(reason)}\n`),
    );
    let next = 0;
    const writeDroppedUpTo = (place: number): void => {
      for (; next < place; next++) {
        writeStart(block, next);
        out.raw(endings[block.dropped.codes[next] + 1]);
      }
    };
    const tallied = tally(rows, (batch) => {
      const remoteness = remotenessIn(batch);
      for (let row = 0; row < batch.places.length; row++) {
        // A weighted row is written once.
        if (batch.places[row] < next) continue;
        writeDroppedUpTo(batch.places[row]);
        writeStart(block, next++);
        writePrediction(batch, remoteness, row);
      }
    });
    writeDroppedUpTo(block.rows);
    return { ...tallied, bytes: out.take() };
  };
}

export const CSV_ROWS: RowJob<CsvJob, CsvPart> = {
  name: 'csv rows',
  start: startCsvRows,
  movable: ({ bytes }) => [bytes.buffer as ArrayBuffer],
};
