import { LIMITS } from '../contract/limits';
import { Refusal, type Notice } from '../contract/notice';
import { readingOptions, type Options, type ReadingOptions } from '../contract/options';
import { grouped } from '../contract/phrases';
import type { Feature, Input, ReadReport, DetectedSchema } from '../contract/reading';
import { same } from '../contract/same';
import { fromRows, tabulate, sum } from '../kernels/dense';
import type { PerClass } from '../lda/moments';
import { summedScatter } from '../lda/scatter';
import { sortClasses } from '../table/values/natural-order';
import { planReading } from '../table/infer/plan-reading';
import type { Plan } from '../table/plan';
import { describeReading, verifyPlan } from '../table/diagnostics/verify';
import type { Summaries } from '../table/summaries';
import { FirstPass, mayBeWide, type Labelled } from './labelled';
import { narrowed, stillHolds } from './narrowing';
import { FileRows } from './rows/file-rows';
import type { Work } from '../runtime/context';

/** The user's files, read once. */
export interface Dataset {
  inputs: Input[];
  options: ReadingOptions;
  labelled: Labelled;
  /** Null for class summaries. */
  rows: FileRows | null;
  /** One for each value of a row, and which of them the options ask for. */
  features: Feature[];
  candidates: number[];
  label: string | null;
  group: string | null;
  reading: ReadReport;
  notices: Notice[];
}

/** A table of up to this many values (64 MB) is kept in memory. A larger one is read again for each pass. */
const KEPT_VALUES = 2 ** 23;

export function readingOptionsOf(options: Options): ReadingOptions {
  const keys = Object.keys(readingOptions.shape) as (keyof ReadingOptions)[];
  return Object.fromEntries(keys.filter((key) => options[key] !== undefined).map((key) => [key, options[key]]));
}

/** Lets the panel show its form beside any refusal. */
export function withSetup(error: unknown, setup: DetectedSchema): unknown {
  return error instanceof Refusal ? new Refusal(error.message, { setup, ...error.refused }) : error;
}

class TallAfterAll extends Error {}

async function readOnce(
  work: Work,
  plan: Plan,
  wish: PerClass,
  hold: boolean,
): Promise<{ rows: FileRows; first: FirstPass }> {
  const width = plan.features.length;
  const rows = new FileRows(plan, hold ? Infinity : KEPT_VALUES);
  const first = new FirstPass(width, wish, hold);
  try {
    await rows.pass(work, 'summarize', first.job, (summary) => {
      first.add(summary);
      if (Math.min(first.rows, width) > LIMITS.shorterSide) {
        throw new Refusal(
          `There are ${grouped(width)} features and more than ${grouped(LIMITS.shorterSide)} rows. ` +
            `The smaller of the two can be at most ${grouped(LIMITS.shorterSide)}: use fewer features or fewer rows.`,
        );
      }
      if (hold && !mayBeWide(first.rows / 2, width)) throw new TallAfterAll();
    });
    return { rows, first };
  } catch (error) {
    if (error instanceof TallAfterAll) return readOnce(work, plan, wish, false);
    throw withSetup(error, plan.setup);
  }
}

async function readRows(work: Work, guessed: Plan, wish: PerClass): Promise<Omit<Dataset, 'inputs' | 'options'>> {
  const read = (plan: Plan): ReturnType<typeof readOnce> =>
    readOnce(work, plan, wish, mayBeWide(plan.estimatedRows, plan.features.length));
  let { rows, first } = await read(guessed);
  const revised = await verifyPlan(guessed, rows.statistics);
  if (revised) ({ rows, first } = await read(revised));
  const { features, label, group } = rows.plan;
  const described = describeReading(rows.plan, rows.statistics);
  return {
    labelled: await first.finish(work, rows),
    rows,
    features,
    candidates: [...features.keys()],
    label,
    group,
    ...described,
  };
}

function fromSummaries({ setup, features, classes }: Summaries): Omit<Dataset, 'inputs' | 'options'> {
  const classNames = sortClasses(classes.map(({ name }) => name));
  const sorted = classes.toSorted((first, second) => classNames.indexOf(first.name) - classNames.indexOf(second.name));
  const width = features.length;
  const counts = sorted.map(({ count }) => count);
  const perClass = sorted.map(({ count, covariance }) => ({
    lower: tabulate(width, width, (row, column) =>
      covariance && column <= row ? (count - 1) * covariance[row][column] : 0,
    ),
  }));
  const within = summedScatter(perClass, width);
  const moments = { counts, means: fromRows(sorted.map(({ mean }) => mean)), within, perClass };
  return {
    labelled: { width, classNames, source: null, moments, unknowns: 0, groups: new Map(), firstRanks: [] },
    rows: null,
    features: features.map((name) => ({ name, column: name })),
    candidates: [...features.keys()],
    label: setup.columns.find(({ role }) => role === 'class')?.name ?? null,
    group: null,
    reading: {
      ...setup,
      classNames,
      rows: sum(counts),
      used: sum(counts),
      unlabelled: 0,
      dropped: [],
      problems: [],
      problemCount: 0,
    },
    notices: [],
  };
}

/** Reads the files, unless the `last` dataset already holds what is needed. */
export async function loadDataset(
  work: Work,
  inputs: Input[],
  given: Options,
  wish: PerClass,
  last: Dataset | null,
): Promise<Dataset> {
  const options = readingOptionsOf(given);
  const usable =
    last && (wish !== 'always' || last.labelled.moments.perClass) && (await stillHolds(last, inputs)) ? last : null;
  if (usable && same(usable.options, options)) return usable;
  const plan = await planReading(inputs, options);
  if (plan.kind === 'summaries') return { inputs, options, ...fromSummaries(plan) };
  return (
    (usable && (await narrowed(usable, plan, options))) ?? { inputs, options, ...(await readRows(work, plan, wish)) }
  );
}
