import type { Classified } from '../contract/analysis';
import { csvCell } from '../contract/csv';
import { Refusal, type Notice } from '../contract/notice';
import type { ReadingOptions } from '../contract/options';
import { counted, listed } from '../contract/phrases';
import type { Input } from '../contract/reading';
import type { Result } from '../contract/result';
import { sum, zeros } from '../kernels/dense';
import { addToConfusion, performanceOf } from '../lda/performance';
import type { Trained } from '../model/model-file';
import { planMatching } from '../table/infer/matching';
import { describeReading } from '../table/diagnostics/verify';
import { bytesOf } from './export/csv-bytes';
import type { Sink } from './export/sink';
import { FileRows } from './rows/file-rows';
import { verdictHeader } from './tasks/csv-rows';
import type { Judging } from './tasks/judge';
import type { Work } from '../runtime/context';

/** Another file, read once with the model's columns and coding. */
async function matchingRows(trained: Trained, file: Input, options: ReadingOptions, echo: boolean): Promise<FileRows> {
  const { features, label, classes, reading } = trained;
  return new FileRows(await planMatching(file, { ...reading, ...options }, { features, label, classes, echo }), -1);
}

function judgingOf({ model, rule, features, classes }: Trained, heldOut: Judging['heldOut']): Judging {
  return { width: features.length, classNames: classes, model, rule, heldOut };
}

function noticesOf({ plan, statistics }: FileRows, { classes }: Trained): Notice[] {
  const { reading, notices: all } = describeReading(plan, statistics);
  // The model needs each of its columns, so leaving one out is no remedy.
  const notices = all.map(({ remedies = [], ...notice }) => ({
    ...notice,
    remedies: remedies.filter(({ options }) => !options.ignore && !options.features),
  }));
  const strangers = reading.classNames.filter((name) => !classes.includes(name));
  if (strangers.length === 0) return notices;
  const message = `${plan.inputs[0].name} has ${counted(strangers.length, 'class', 'classes')} that the model lacks: ${listed(strangers)}. Those rows are not counted in the accuracy.`;
  return [...notices, { level: 'warning', message }];
}

/** The model's performance on a separate file of labelled rows. */
export async function testOn(
  work: Work,
  trained: Trained,
  file: Input,
  options: ReadingOptions,
): Promise<{ test: Result['test']; notices: Notice[] }> {
  const rows = await matchingRows(trained, file, options, false);
  const confusion = zeros(trained.classes.length, trained.classes.length);
  await rows.pass(work, 'verdicts', { ...judgingOf(trained, 'training'), coordinates: [] }, (batches) => {
    for (const { classes, predicted } of batches) addToConfusion(confusion, classes, predicted);
  });
  if (sum(confusion.data) === 0) {
    const cause =
      rows.plan.label === null
        ? `has no class column${trained.label === null ? '' : ` "${trained.label}"`}`
        : `has no complete row of the classes ${listed(trained.classes)}`;
    throw new Refusal(`The test file ${file.name} ${cause}, so the model cannot be tested on it.`);
  }
  const performance = performanceOf(confusion, trained.rule.costs);
  // Places and remedies would be taken as the training files', so only the words are kept.
  const notices = noticesOf(rows, trained).map(({ level, message }) => ({ level, message: `Test file: ${message}` }));
  return { test: { ...performance, file: file.name, skipped: rows.statistics.rows - performance.rows }, notices };
}

/** A header for `own` cells followed by the verdicts. One of its own that has a verdict's name gives way. */
export function headerOf(own: string[], judging: Judging): Uint8Array {
  const added = verdictHeader(judging);
  const taken = new Set([...own, ...added]);
  const renamed = own.map((name) => {
    let free = name;
    while (added.includes(name) && taken.has(free)) free += ' (input)';
    return free;
  });
  return bytesOf(`${[...renamed, ...added].map(csvCell).join(',')}\n`);
}

/** Streams a file's rows, in their order, with the model's verdict on each. */
export async function classifyFile(
  work: Work,
  trained: Trained,
  file: Input,
  options: ReadingOptions,
  write: Sink,
): Promise<Classified> {
  const rows = await matchingRows(trained, file, options, true);
  const { classes } = trained;
  const judging = judgingOf(trained, 'new');
  const confusion = zeros(classes.length, classes.length);
  const predicted = classes.map(() => 0);
  await write(headerOf(rows.plan.echoHeader, judging));
  await rows.pass(work, 'csvRows', { ...judging, files: null, named: false }, (part) => {
    for (const verdicts of part.verdicts) {
      addToConfusion(confusion, verdicts.classes, verdicts.predicted);
      for (const index of verdicts.predicted) predicted[index]++;
    }
    return write(part.bytes);
  });
  const performance = sum(confusion.data) > 0 ? performanceOf(confusion, trained.rule.costs) : null;
  return { classes, rows: rows.statistics.rows, predicted, performance, notices: noticesOf(rows, trained) };
}
