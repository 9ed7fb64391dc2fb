import { listed } from '../../contract/phrases';
import type { Column } from '../../contract/reading';
import type { ReadingOptions } from '../../contract/reading-options';
import { fileClassNames } from '../layout/file-classes';
import { stack, type StackedTable } from '../layout/stack';
import type { Plan, PlanCorrections } from '../plan';
import { cutSegments } from '../read/segment';
import { naIsValue } from '../values/labels';
import { featuresOf } from './features';
import { checkUnits, describeSchema, labelRules, planFile, totalsLabel } from './file-plan';
import { assignRoles, isAskedFor, profileStack, resolveNamedColumns } from './roles';

/** Gives the table's columns their roles. `columns` is filled with what is known of them, even where this refuses. */
export function planTable(
  table: StackedTable,
  options: ReadingOptions,
  corrections: PlanCorrections | null,
  columns: Column[],
): Plan {
  const { previews, names, fields, unshared } = table;
  const inputs = previews.map(({ input }) => input);
  const named = resolveNamedColumns(names, {
    ...options,
    ignore: options.ignore?.filter((name) => !unshared.includes(name)),
  });
  const declared = names.indexOf(previews[0].weight ?? '');
  if (named.weights < 0 && !named.ignore.has(declared) && !isAskedFor(named, declared)) named.weights = declared;
  const profiles = profileStack(table, named);
  const notices = assignRoles(table, profiles, named, options, corrections, columns);
  if (unshared.length > 0)
    notices.push({ level: 'info', message: `Not every file has ${listed(unshared)}, so it was left out.` });
  const [label, group, weight, id] = (['class', 'group', 'weight', 'id'] as const).map((wanted) =>
    columns.findIndex(({ role }) => role === wanted),
  );
  const features = profiles.flatMap((profile, column) =>
    columns[column].role === 'feature' ? featuresOf(profile, corrections?.levels.get(profile.name)) : [],
  );
  // Features are in the order of their columns.
  let column = 0;
  const featureColumns = features.map((feature) => (column = names.indexOf(feature.column, column)));
  const tentative = table.coverage !== 'all' && corrections === null;
  const isWatched = ({ role, cause }: Column): boolean =>
    role === 'unused' && (cause === 'empty' || cause === 'mostly empty');
  const watched = tentative ? [...columns.keys()].filter((column) => isWatched(columns[column])) : [];
  const classNames = label < 0 ? fileClassNames(previews) : [];

  const files = previews.map((preview, file) => {
    const fieldOf = (column: number): number => fields[file][column] ?? -1;
    const fieldRoles = {
      features,
      featureFields: featureColumns.map(fieldOf),
      labelField: fieldOf(label),
      groupField: fieldOf(group),
      weightField: fieldOf(weight),
      idField: fieldOf(id),
      watched: watched.map(fieldOf),
      className: classNames[file] ?? null,
    };
    const own = previews.length === 1 ? profiles : profileStack(stack([preview]), null);
    const planned = planFile(preview, own, fieldRoles, options.decimal, corrections?.decimalCommas ? ',' : '.');
    // Corrections and messages go by the first file's spelling.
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
    setup: describeSchema({ ...previews[0], header: table.header }, columns, label < 0, files[0]),
    label: names[label] ?? null,
    group: names[group] ?? null,
    weights: names[weight] ?? null,
    features,
    keepsIncomplete: options.incomplete === 'fill',
    segments: cutSegments(inputs, files, features.length),
    estimatedRows: previews.reduce((sum, { estimatedRows }) => sum + estimatedRows, 0),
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
