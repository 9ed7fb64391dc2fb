import { type Notice, Refusal } from '../../contract/notice';
import type { ReadingOptions } from '../../contract/reading-options';
import type { Column, IdentifierCause, ReadingCause } from '../../contract/reading';
import { explainColumn } from '../diagnostics/reasons';
import type { StackedTable } from '../layout/stack';
import type { PlanCorrections } from '../plan';
import { NameIndex } from '../values/names';
import { hasFewValues } from './class-column';
import { classRank, isTelling } from './header-words';
import { identifierCause, isDate, isFreeText } from './identifiers';
import { InconclusiveSample } from './inconclusive';
import { checkLabel, chooseLabel } from './label';
import { isMostlyEmpty, type Profile, profileColumns } from './profile';
import { replicateNotices } from './replicates';

/** The columns that the options name, by number. */
export interface NamedColumns {
  label: number;
  group: number;
  weights: number;
  features: Set<number> | null;
  ignore: Set<number>;
  include: Set<number>;
}

export function resolveNamedColumns(names: string[], options: ReadingOptions): NamedColumns {
  const index = new NameIndex(names);
  const one = (reference: string | undefined): number => (reference === undefined ? -1 : index.resolve(reference));
  const many = (references: string[] = []): Set<number> => new Set(references.map(one));
  return {
    label: options.classPerFile ? -1 : one(options.label),
    group: one(options.group),
    weights: one(options.weights),
    features: options.features ? many(options.features) : null,
    ignore: many(options.ignore),
    include: many(options.include),
  };
}

export function isAskedFor({ features, include }: NamedColumns, field: number): boolean {
  return include.has(field) || features?.has(field) === true;
}

export function profileStack({ names, sample, previews }: StackedTable, named: NamedColumns | null): Profile[] {
  const nominal = new Set(previews[0].nominal);
  const declared = new Set([...nominal, ...(previews[0].classColumns ?? [])]);
  const floats = new Set(previews.flatMap((preview) => [...(preview.floats ?? [])]));
  const isChosen = (field: number): boolean => field === named?.label || field === named?.group;
  const profiles = profileColumns(
    names,
    sample,
    (field) => isChosen(field) || declared.has(names[field]) || isTelling(names[field]),
    floats,
  );
  // Codes that are declared to be categories have no order, unless there are only two.
  for (const profile of nominal.size > 0 ? profiles : [])
    if (nominal.has(profile.name) && profile.counts.size > 2) profile.kind = 'text';
  return profiles;
}

/** Why a column that has no other role is not a feature; null if it is one. */
function unusedCause(column: Profile, sparse: boolean | undefined): ReadingCause | null {
  const { kind, cells, missing, numbers } = column;
  if (isDate(column)) return 'dates';
  if (kind === 'text') return isFreeText(column) ? 'free text' : column.counts.size === 1 ? 'constant text' : 'text';
  if (column.isMixed) return 'mixed';
  if (!(sparse ?? isMostlyEmpty(cells.length, missing, cells.length - numbers.length))) return null;
  return kind === 'empty' && !sparse ? 'empty' : 'mostly empty';
}

export function columnOf(profile: Profile, role: Column['role'], cause?: ReadingCause): Column {
  const column: Column = { name: profile.name, kind: profile.kind, role };
  if (cause) Object.assign(column, explainColumn(cause));
  if (hasFewValues(profile)) column.couldBeClass = true;
  return column;
}

export function identifierCauses(
  { previews, header, coverage }: StackedTable,
  profiles: Profile[],
): (IdentifierCause | null)[] {
  const leading = profiles.findIndex(({ kind }) => kind !== 'empty');
  const { adjacent } = previews[0];
  return profiles.map((profile, field) => {
    if (profile.name === previews[0].rowNames) return 'id header';
    if (previews[0].classColumns?.length === 1 && profile.name === previews[0].classColumns[0]) return null;
    const cause = identifierCause(profile, {
      leading: field === leading,
      last: field === profiles.length - 1,
      nameless: header?.[field] === '',
      adjacent,
    });
    if (cause === null || classRank(profile.name) < 2) return cause;
    // Under a header such as "class", a small sample of many classes only looks distinct.
    return !profile.isNearlyDistinct || (coverage !== 'all' && profile.counts.size < profile.filled) ? null : cause;
  });
}

/** Of the identifiers, the one that names the rows best: distinct before repeated, and text before numbers. */
export function namingColumn(profiles: Profile[], fields: number[]): number {
  const merit = (field: number): number =>
    2 * Number(profiles[field].isNearlyDistinct) + Number(profiles[field].kind === 'text');
  return fields.reduce((best, field) => (best < 0 || merit(field) > merit(best) ? field : best), -1);
}

/** Gives each column its role. `columns` is filled as far as it is known even where this refuses. */
export function assignRoles(
  table: StackedTable,
  profiles: Profile[],
  named: NamedColumns,
  options: ReadingOptions,
  corrections: PlanCorrections | null,
  columns: Column[],
): Notice[] {
  if (named.group >= 0 && named.group === named.weights)
    throw new Refusal(`Column "${profiles[named.group].name}" cannot be both the group and the weights.`);
  const identifiers = identifierCauses(table, profiles);
  const annotations = new Set(table.previews[0].annotations);
  profiles.forEach((profile, field) => {
    const cause =
      identifiers[field] ??
      unusedCause(profile, corrections?.sparse.get(profile.name)) ??
      (annotations.has(profile.name) ? 'annotation' : null);
    const isFeature = !named.ignore.has(field) && (isAskedFor(named, field) || (cause === null && !named.features));
    if (field === named.group) columns[field] = columnOf(profile, 'group');
    else if (field === named.weights) columns[field] = columnOf(profile, 'weight');
    else if (isFeature) columns[field] = columnOf(profile, 'feature');
    else columns[field] = columnOf(profile, 'unused', named.ignore.has(field) ? 'by choice' : (cause ?? 'by choice'));
  });
  if (!profiles.some(({ kind }, field) => kind === 'number' || isAskedFor(named, field)))
    throw noNumbers(table, columns);

  const open = [...profiles.keys()].filter(
    (field) =>
      !identifiers[field] &&
      profiles[field].kind !== 'empty' &&
      field !== named.group &&
      field !== named.weights &&
      !named.ignore.has(field) &&
      !isAskedFor(named, field) &&
      !isDate(profiles[field]),
  );
  const { field: label, notice } =
    named.label >= 0 || options.classPerFile
      ? { field: named.label, notice: undefined }
      : chooseLabel(table, profiles, open, options);
  if (label >= 0) {
    if (label === named.group)
      throw new Refusal(`Column "${profiles[label].name}" cannot be both the class and the group.`);
    if (label === named.weights)
      throw new Refusal(`Column "${profiles[label].name}" cannot be both the class and the weights.`);
    columns[label] = columnOf(profiles[label], 'class');
    checkLabel(profiles, label, table);
  }

  if (!columns.some(({ role }) => role === 'feature')) {
    // A table's only numbers are its data, however they look.
    const only = columns.filter(
      ({ kind, role, cause }) =>
        kind === 'number' && role === 'unused' && (cause === 'mostly empty' || cause === 'running number'),
    );
    if (only.length === 0 || named.features) throw noNumbers(table, columns);
    const field = columns.indexOf(only[only.length - 1]);
    columns[field] = columnOf(profiles[field], 'feature');
  }
  const unusedIdentifiers = [...profiles.keys()].filter(
    (field) => identifiers[field] && columns[field].role === 'unused',
  );
  const naming = namingColumn(profiles, unusedIdentifiers);
  if (naming >= 0) columns[naming].role = 'id';
  const mayGroup = unusedIdentifiers.filter((field) => !named.ignore.has(field)).map((field) => profiles[field]);
  return [
    ...(notice ? [notice] : []),
    ...(label >= 0 && named.group < 0 ? replicateNotices(mayGroup, profiles[label]) : []),
  ];
}

function noNumbers({ title }: StackedTable, columns: Column[]): Refusal {
  const leftOut = columns.filter(({ kind, role }) => kind === 'number' && role === 'unused');
  if (leftOut.length > 0) {
    const reasons = leftOut.slice(0, 5).map(({ name, reason }) => `"${name}" (${reason})`);
    return new Refusal(`No numeric column of ${title} is left to analyze. Not used: ${reasons.join(', ')}.`);
  }
  const besides = columns.some(({ kind }) => kind === 'number') ? ' besides the class' : '';
  const advice =
    columns.length === 1
      ? 'It was read as a single column: check what separates its fields.'
      : 'Discriminant analysis needs measurements, or text columns switched on as features.';
  return new InconclusiveSample(`There is no numeric column in ${title}${besides}. ${advice}`);
}
