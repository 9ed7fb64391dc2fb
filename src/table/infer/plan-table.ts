import { isDeepStrictEqual } from 'node:util';
import { Refusal } from '../../contract/notice';
import { listed } from '../../contract/phrases';
import type { Column, Feature } from '../../contract/reading';
import type { ReadingOptions } from '../../contract/reading-options';
import { sum } from '../../kernels/dense';
import { fileClassNames } from '../layout/file-classes';
import { withLateKeys } from '../layout/late-keys';
import { stack, type StackedTable } from '../layout/stack';
import type { Evidence, Plan } from '../plan';
import { cutSegments } from '../read/segment';
import { noEvidence, withPass } from './evidence';
import { declaredCodes, featuresOf } from './features';
import { describeSchema, planFile, skippedLinesOf } from './file-plan';
import { classRank } from './header-words';
import { labelRules, planLabels } from './label-rules';
import type { Profile } from './profile';
import {
  asDeclared,
  assignRoles,
  columnOf,
  isAskedFor,
  profileStack,
  resolveNamedColumns,
  type NamedColumns,
} from './roles';
import { marksByField, sampledSummaryMarks, summaryMarks, withoutSummaryRows } from './summary-rows';
import { checkSameUnit } from './units';
import { mayHideIndex, watchedColumns } from './watch';
/** Each pass can show something that the one before hid. After this many, the plan stands. */
const MOST_PASSES = 8;

/** A table's sample without its summary rows, profiled as a whole and file by file. */
interface Sampled {
  table: StackedTable;
  marks: Map<string, Set<string>>;
  profiles: Profile[];
  ofFiles: Profile[][];
}

function namedColumns({ names, unshared, previews }: StackedTable, options: ReadingOptions): NamedColumns {
  const named = resolveNamedColumns(names, {
    ...options,
    ignore: options.ignore?.filter((name) => !unshared.includes(name)),
  });
  const declared = names.indexOf(previews[0].weight ?? '');
  if (named.weights < 0 && !named.ignore.has(declared) && !isAskedFor(named, declared)) named.weights = declared;
  return named;
}

function profileSample(whole: StackedTable, marks: Sampled['marks'], named: NamedColumns): Sampled {
  const table = withoutSummaryRows(whole, marks);
  const profiles = profileStack(table, named);
  const { previews } = table;
  // Files of one sample each share their names, and their numbers are already read.
  const areOne = previews.every(({ names }) => names === previews[0].names);
  const ofFiles = previews.map((preview) => (areOne ? profiles : profileStack(stack([preview]), null)));
  return { table, marks, profiles, ofFiles };
}

/** The plan that a sample and the evidence of earlier passes support. */
function planFrom(
  sampled: Sampled,
  named: NamedColumns,
  options: ReadingOptions,
  evidence: Evidence,
  columns: Column[],
): Plan {
  const table: StackedTable = evidence.pass ? { ...sampled.table, coverage: 'all' } : sampled.table;
  const { previews, names, fields, unshared } = table;
  const inputs = previews.map(({ input }) => input);
  const profiles = sampled.profiles.map((profile) => {
    const taken = evidence.columns.get(profile.name);
    return taken ? asDeclared(profile.withStatistics(taken), table) : profile;
  });
  const { notices, replicates } = assignRoles(table, profiles, named, options, evidence, columns);
  if (unshared.length > 0)
    notices.push({ level: 'info', message: `Not every file has ${listed(unshared)}, so it was left out.` });
  const [label, chosenGroup, weight, id] = (['class', 'group', 'weight', 'id'] as const).map((wanted) =>
    columns.findIndex(({ role }) => role === wanted),
  );
  const group = replicates ? names.indexOf(replicates.column) : chosenGroup;
  const codes = declaredCodes(options);
  const features: Feature[] = [];
  const featureColumns: number[] = [];
  profiles.forEach((profile, column) => {
    if (columns[column].role !== 'feature') return;
    for (const feature of featuresOf(profile, evidence, codes)) featureColumns[features.push(feature) - 1] = column;
  });
  const estimatedRows = sum(previews.map((preview) => preview.estimatedRows));
  const watched = watchedColumns(
    sampled.profiles,
    columns,
    estimatedRows,
    named.label >= 0 || classRank(names[label] ?? '') === 3,
  );
  const classNames = label < 0 ? fileClassNames(previews) : [];
  if (previews.length > 1) {
    for (const each of new Set(featureColumns))
      checkSameUnit(
        previews,
        sampled.ofFiles.map((own, file) => own[fields[file][each]]),
      );
  }

  const files = previews.map((preview, file) => {
    const fieldOf = (column: number): number => fields[file][column] ?? -1;
    // Evidence and messages go by the first file's spelling.
    const spelled = preview.names.slice();
    fields[file].forEach((field, column) => (spelled[field] = names[column]));
    const fieldRoles = {
      features,
      featureFields: featureColumns.map(fieldOf),
      labelField: fieldOf(label),
      groupField: fieldOf(group),
      weightField: fieldOf(weight),
      idField: fieldOf(id < 0 && replicates ? group : id),
      watched: watched.map(fieldOf),
      summaryMarks: marksByField(spelled, sampled.marks),
      className: classNames[file] ?? null,
    };
    return {
      ...planFile(preview, sampled.ofFiles[file], fieldRoles, options.decimal, evidence.decimalCommas ? ',' : '.'),
      names: spelled,
    };
  });
  const labels =
    label < 0 ? { rules: labelRules(options, classNames), notices: [] } : planLabels(profiles[label], options);
  return {
    kind: 'rows',
    inputs,
    options,
    setup: {
      ...describeSchema({ ...previews[0], header: table.header }, columns, label < 0, files[0]),
      ...(replicates && { replicates }),
    },
    label: names[label] ?? null,
    group: names[group] ?? null,
    weights: names[weight] ?? null,
    features,
    keepsIncomplete: options.incomplete === 'fill',
    segments: cutSegments(inputs, files, features.length),
    estimatedRows,
    files,
    labelRules: labels.rules,
    echo: false,
    echoHeader: [],
    notices: [...previews.flatMap((preview) => preview.notices ?? []), ...notices, ...labels.notices],
    skippedLines: skippedLinesOf(previews),
    gathers: true,
    possibleIndexes: [...features.keys()].filter((feature) =>
      mayHideIndex(sampled.profiles[featureColumns[feature]], estimatedRows),
    ),
  };
}

/** Proposes a plan from the table's sample. Each pass over the rows then gives `revise` the evidence for a better one. */
export function planTable(whole: StackedTable, options: ReadingOptions): Plan {
  const named = withColumns(whole, options, [], () => namedColumns(whole, options));
  const findsSummaries = !options.asTyped?.includes('summaries');

  function plan(sampled: Sampled, evidence: Evidence, passes: number): Plan {
    const columns: Column[] = [];
    const planned = withColumns(whole, options, columns, () => planFrom(sampled, named, options, evidence, columns));
    planned.revise = (statistics) => {
      if (passes === MOST_PASSES) return planned;
      const widened = withLateKeys(whole, [...statistics.unseenKeys]);
      if (widened) return planTable(widened, options);
      const profileOf = (field: number): Profile => {
        const taken = statistics.columns.get(whole.names[field]);
        return taken ? sampled.profiles[field].withStatistics(taken) : sampled.profiles[field];
      };
      const marks = findsSummaries ? summaryMarks(whole, statistics.marks, profileOf) : sampled.marks;
      // Summary rows that were read as data have spoilt every other statistic.
      if (passes < 3 && !isDeepStrictEqual(marks, sampled.marks))
        return plan(profileSample(whole, marks, named), evidence, passes + 1);
      return plan(
        sampled,
        { ...withPass(evidence, planned, statistics), replicates: planned.setup.replicates },
        passes + 1,
      );
    };
    return planned;
  }
  return plan(profileSample(whole, findsSummaries ? sampledSummaryMarks(whole) : new Map(), named), noEvidence(), 0);
}

/** Adds to any refusal what is known of the columns, so that the panel can show its form. */
function withColumns<T>(table: StackedTable, options: ReadingOptions, columns: Column[], action: () => T): T {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const known =
      columns.length > 0 ? columns : profileStack(table, null).map((profile) => columnOf(profile, 'unused'));
    error.refused.setup = describeSchema(table.previews[0], known, options.classPerFile ?? false);
    throw error;
  }
}
