import type { Classified } from '../../contract/analysis';
import { Refusal, type Notice } from '../../contract/notice';
import { counted, listed } from '../../contract/phrases';
import type { Input } from '../../contract/reading';
import type { ReadingOptions } from '../../contract/reading-options';
import type { Result } from '../../contract/result';
import { sum } from '../../kernels/dense';
import { performanceOf } from '../../lda/performance';
import { reliabilityOf } from '../../lda/reliability';
import type { Classifier, PortableClassifier } from '../../model/classifier';
import type { RunContext } from '../../runtime/context';
import { describeReading } from '../../table/diagnostics/verify';
import { planMatching } from '../../table/infer/matching';
import { FileReader } from '../data/file-reader';
import { fileSource, type RowSource } from '../data/row-source';
import { CSV_ROWS, csvHeader } from '../export/csv-rows';
import type { Sink } from '../export/sink';
import type { PredictJob } from './predict';
import { FileTally, TALLY } from './tally';

/** Another file, to be read once with the model's columns and coding. */
async function openMatching(
  { features, label, classes, reading }: PortableClassifier,
  file: Input,
  options: ReadingOptions,
  echo: boolean,
  labels?: Input,
): Promise<{ reader: FileReader; source: RowSource }> {
  const plan = await planMatching(file, { ...reading, ...options }, { features, label, classes, echo, labels });
  const reader = new FileReader(plan, -1);
  return { reader, source: fileSource(reader, { width: features.length, classNames: classes, withheld: [] }) };
}

/** The names stay behind, as every thread gets a copy of a job. */
function jobOf({ transforms, model, rule }: Classifier): PredictJob {
  return { classifier: { transforms, model, rule }, heldOut: 'new' };
}

function noticesOf({ plan, statistics }: FileReader, { classes }: PortableClassifier, tally: FileTally): Notice[] {
  const { reading, notices: read } = describeReading(plan, statistics);
  const all = [...tally.notices(), ...read];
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
  context: RunContext,
  classifier: PortableClassifier,
  file: Input,
  options: ReadingOptions,
  labels?: Input,
): Promise<Pick<Result, 'test' | 'reliability' | 'notices'>> {
  const { reader, source } = await openMatching(classifier, file, options, false, labels);
  const tally = new FileTally(classifier);
  await source.scan(context, TALLY, jobOf(classifier), (part) => tally.add(part));
  const { confusion, incomplete } = tally;
  if (sum(confusion.data) === 0) {
    const cause =
      reader.plan.label === null
        ? `has no class column${classifier.label === null ? '' : ` "${classifier.label}"`}`
        : `has no usable row of the classes ${listed(classifier.classes)}`;
    throw new Refusal(`The test file ${file.name} ${cause}, so the model cannot be tested on it.`);
  }
  const performance = performanceOf(confusion, classifier.rule.costs);
  // Places and remedies would be taken as the training files', so only the words are kept.
  const notices = noticesOf(reader, classifier, tally).map(({ level, message }) => ({
    level,
    message: `Test file: ${message}`,
  }));
  const skipped = reader.statistics.rows - performance.rows;
  return {
    test: { ...performance, file: file.name, incomplete, skipped },
    reliability: reliabilityOf(tally.reliability, confusion.rows),
    notices,
  };
}

/** Streams a file's rows, in their order, with the model's prediction for each. */
export async function classifyFile(
  context: RunContext,
  classifier: PortableClassifier,
  file: Input,
  options: ReadingOptions,
  write: Sink,
): Promise<Classified> {
  const { reader, source } = await openMatching(classifier, file, options, true);
  const { classes } = classifier;
  const settings = { ...jobOf(classifier), classNames: classes, files: null, named: false };
  const tally = new FileTally(classifier);
  await write(csvHeader(reader.plan.echoHeader, settings));
  await source.scan(context, CSV_ROWS, settings, (part) => {
    tally.add(part);
    return write(part.bytes);
  });
  const { confusion, predicted, incomplete } = tally;
  const performance = sum(confusion.data) > 0 ? performanceOf(confusion, classifier.rule.costs) : null;
  return {
    classes,
    rows: reader.statistics.rows,
    predicted,
    performance,
    incomplete,
    notices: noticesOf(reader, classifier, tally),
  };
}
