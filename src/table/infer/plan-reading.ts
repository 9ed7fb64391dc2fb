import { Refusal } from '../../contract/notice';
import type { ReadingOptions } from '../../contract/options';
import { listed } from '../../contract/phrases';
import type { Column, Input } from '../../contract/reading';
import { type Stamp, stampOf } from '../io/bytes';
import { featuresOf } from './features';
import { checkUnits, labelRules, planFile, setupOf, totalsLabel } from './file-plan';
import { glimpseFile } from '../formats/glimpse';
import { transposed } from '../formats/transposed';
import { InconclusiveSample } from './doubt';
import { haveVariablesInRows } from './orientation';
import { assignRoles, columnOf, EMPTY, MOSTLY_EMPTY, profileStack, resolveChoices } from './roles';
import { naIsValue } from '../values/labels';
import type { PlanCorrections, Plan } from '../plan';
import { cutSegments } from '../segments';
import type { FilePreview } from '../source';
import { checkShape, fileClassNames, stack, type Stack } from './stack';
import { isSummaryHeader, readSummaries, type Summaries } from '../summaries';

/** How much more is sampled before a doubt becomes a refusal. */
const SECOND_EFFORT = 16;

async function glimpseAll(
  inputs: Input[],
  stamps: Stamp[],
  options: ReadingOptions,
  effort: number,
): Promise<FilePreview[]> {
  const glimpses: FilePreview[] = [];
  for (const [file, input] of inputs.entries()) glimpses.push(await glimpseFile(input, stamps[file], options, effort));
  if (!(options.transpose ?? haveVariablesInRows(glimpses))) return glimpses;
  for (const [file, glimpse] of glimpses.entries()) glimpses[file] = await transposed(glimpse, options.header, effort);
  return glimpses;
}

/** `columns` is filled with what is known of them, even where this refuses. */
function planStack(
  table: Stack,
  stamps: Stamp[],
  options: ReadingOptions,
  corrections: PlanCorrections | null,
  columns: Column[],
): Plan {
  const { glimpses, names, fields, unshared } = table;
  const inputs = glimpses.map(({ input }) => input);
  const choices = resolveChoices(names, {
    ...options,
    ignore: options.ignore?.filter((name) => !unshared.includes(name)),
  });
  const profiles = profileStack(table, choices);
  const notices = assignRoles(table, profiles, choices, options, corrections, columns);
  if (unshared.length > 0)
    notices.push({ level: 'info', message: `Not every file has ${listed(unshared)}, so it was left out.` });
  const [label, group, id] = (['class', 'group', 'id'] as const).map((wanted) =>
    columns.findIndex(({ role }) => role === wanted),
  );
  const features = profiles.flatMap((profile, column) =>
    columns[column].role === 'feature' ? featuresOf(profile, corrections?.levels.get(profile.name)) : [],
  );
  // Features are in the order of their columns.
  let column = 0;
  const featureColumns = features.map((feature) => (column = names.indexOf(feature.column, column)));
  const tentative = table.reach !== 'all' && corrections === null;
  const isWatched = ({ role, reason }: Column): boolean =>
    role === 'unused' && (reason === EMPTY || reason === MOSTLY_EMPTY);
  const watched = tentative ? [...columns.keys()].filter((column) => isWatched(columns[column])) : [];
  const classNames = label < 0 ? fileClassNames(inputs) : [];

  const files = glimpses.map((glimpse, file) => {
    const fieldOf = (column: number): number => fields[file][column] ?? -1;
    const uses = {
      features,
      featureFields: featureColumns.map(fieldOf),
      labelField: fieldOf(label),
      groupField: fieldOf(group),
      idField: fieldOf(id),
      watched: watched.map(fieldOf),
      className: classNames[file] ?? null,
    };
    const own = glimpses.length === 1 ? profiles : profileStack(stack([glimpse]), null);
    const planned = planFile(glimpse, stamps[file], own, uses, options.decimal, corrections?.decimalCommas ? ',' : '.');
    // Findings and messages go by the first file's spelling.
    planned.names = [...planned.names];
    fields[file].forEach((field, column) => (planned.names[field] = names[column]));
    return planned;
  });
  checkUnits(inputs, files, options);
  const literal = label < 0 ? classNames : naIsValue(profiles[label].counts.keys()) ? ['NA'] : [];
  return {
    kind: 'rows',
    inputs,
    options,
    setup: setupOf({ ...glimpses[0], header: table.header }, columns, label < 0, files[0]),
    label: names[label] ?? null,
    group: names[group] ?? null,
    features,
    segments: cutSegments(inputs, files, features.length),
    estimatedRows: glimpses.reduce((sum, { estimatedRows }) => sum + estimatedRows, 0),
    files,
    labelRules: labelRules(
      options,
      [...literal, ...(options.classes ?? [])],
      label < 0 ? null : totalsLabel(profiles[label]),
    ),
    echo: false,
    echoHeader: [],
    notices,
    tentative: tentative || (corrections === null && profiles.some(({ skimmed }) => skimmed)),
  };
}

/** Looks at the files and decides how to read them. `corrections` overrule what a sample suggests. */
export async function planReading(
  inputs: Input[],
  options: ReadingOptions,
  corrections: PlanCorrections | null = null,
): Promise<Plan | Summaries> {
  if (inputs.length === 0) throw new Refusal('There is no file to analyze.');
  const stamps = inputs.map(stampOf);
  for (let effort = 1; ; effort *= SECOND_EFFORT) {
    const glimpses = await glimpseAll(inputs, stamps, options, effort);
    glimpses.forEach(checkShape);
    const table = stack(glimpses, options.ignore);
    if (isSummaryHeader(table.names)) {
      return readSummaries(
        table.reach === 'all' ? table : stack(await glimpseAll(inputs, stamps, options, 2 ** 10)),
        options,
      );
    }
    const columns: Column[] = [];
    try {
      return planStack(table, stamps, options, corrections, columns);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error instanceof InconclusiveSample && table.reach !== 'all' && effort === 1) continue;
      const known =
        columns.length > 0 ? columns : profileStack(table, null).map((profile) => columnOf(profile, 'unused'));
      error.refused.setup = setupOf(glimpses[0], known, options.classPerFile ?? false);
      throw error;
    }
  }
}
