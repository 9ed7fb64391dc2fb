import { type Notice, Refusal } from '../../contract/notice';
import type { ReadingOptions } from '../../contract/options';
import type { Column } from '../../contract/reading';
import { NameIndex } from '../values/names';
import type { PlanCorrections } from '../plan';
import type { Stack } from './stack';
import { hasFewValues } from './class-column';
import { InconclusiveSample } from './doubt';
import { classRank, isTelling } from './header-words';
import { identifierReason, isDate, isFreeText, RUNNING_NUMBER } from './identifiers';
import { checkLabel, chooseLabel } from './label';
import { isMostlyEmpty, type Profile, profileColumns } from './profile';
import { replicateNotices } from './replicates';

export const BY_CHOICE = 'left out by choice';
export const MOSTLY_EMPTY = 'mostly empty';
export const EMPTY = 'empty';
export const TEXT = 'text';

/** The columns that the options name, by number. */
export interface Choices {
  label: number;
  group: number;
  features: Set<number> | null;
  ignore: Set<number>;
  include: Set<number>;
}

export function resolveChoices(names: string[], options: ReadingOptions): Choices {
  const index = new NameIndex(names);
  const one = (reference: string | undefined): number => (reference === undefined ? -1 : index.resolve(reference));
  const many = (references: string[] = []): Set<number> => new Set(references.map(one));
  return {
    label: options.classPerFile ? -1 : one(options.label),
    group: one(options.group),
    features: options.features ? many(options.features) : null,
    ignore: many(options.ignore),
    include: many(options.include),
  };
}

function isAskedFor({ features, include }: Choices, field: number): boolean {
  return include.has(field) || features?.has(field) === true;
}

export function profileStack({ names, sample, glimpses }: Stack, choices: Choices | null): Profile[] {
  const nominal = new Set(glimpses[0].nominal);
  const floats = new Set(glimpses.flatMap((glimpse) => [...(glimpse.floats ?? [])]));
  const isChosen = (field: number): boolean => field === choices?.label || field === choices?.group;
  const profiles = profileColumns(
    names,
    sample,
    (field) => isChosen(field) || nominal.has(names[field]) || isTelling(names[field]),
    floats,
  );
  // Codes that are declared to be categories have no order, unless there are only two.
  for (const profile of nominal.size > 0 ? profiles : [])
    if (nominal.has(profile.name) && profile.counts.size > 2) profile.kind = 'text';
  return profiles;
}

/** Why a column that has no other role is not a feature; null if it is one. */
function unusedReason(column: Profile, sparse: boolean | undefined): string | null {
  const { kind, cells, gaps, numbers } = column;
  if (isDate(column)) return 'dates';
  if (kind === 'text')
    return isFreeText(column) ? 'free text' : column.counts.size === 1 ? 'the same text in every row' : TEXT;
  if (column.isMixed) return 'a mix of numbers and text';
  if (!(sparse ?? isMostlyEmpty(cells.length, gaps, cells.length - numbers.length))) return null;
  return kind === 'empty' && !sparse ? EMPTY : MOSTLY_EMPTY;
}

export function columnOf(profile: Profile, role: Column['role'], reason?: string | null): Column {
  const column: Column = { name: profile.name, kind: profile.kind, role };
  if (reason) column.reason = reason;
  if (hasFewValues(profile)) column.couldBeClass = true;
  return column;
}

export function identifierReasons({ glimpses, header, reach }: Stack, profiles: Profile[]): (string | null)[] {
  const leading = profiles.findIndex(({ kind }) => kind !== 'empty');
  const { adjacent } = glimpses[0];
  return profiles.map((profile, field) => {
    const reason = identifierReason(profile, {
      leading: field === leading,
      last: field === profiles.length - 1,
      nameless: header?.[field] === '',
      adjacent,
    });
    if (reason === null || classRank(profile.name) < 2) return reason;
    // Under a header such as "class", a small sample of many classes only looks distinct.
    return !profile.isNearlyDistinct || (reach !== 'all' && profile.counts.size < profile.filled) ? null : reason;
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
  table: Stack,
  profiles: Profile[],
  choices: Choices,
  options: ReadingOptions,
  corrections: PlanCorrections | null,
  columns: Column[],
): Notice[] {
  const identifiers = identifierReasons(table, profiles);
  profiles.forEach((profile, field) => {
    const reason = identifiers[field] ?? unusedReason(profile, corrections?.sparse.get(profile.name));
    const isFeature =
      !choices.ignore.has(field) && (isAskedFor(choices, field) || (reason === null && !choices.features));
    if (field === choices.group) columns[field] = columnOf(profile, 'group');
    else if (isFeature) columns[field] = columnOf(profile, 'feature');
    else columns[field] = columnOf(profile, 'unused', choices.ignore.has(field) ? BY_CHOICE : (reason ?? BY_CHOICE));
  });
  if (!profiles.some(({ kind }, field) => kind === 'number' || isAskedFor(choices, field)))
    throw noNumbers(table, columns);

  const open = [...profiles.keys()].filter(
    (field) =>
      !identifiers[field] &&
      profiles[field].kind !== 'empty' &&
      field !== choices.group &&
      !choices.ignore.has(field) &&
      !isAskedFor(choices, field) &&
      !isDate(profiles[field]),
  );
  const { field: label, notice } =
    choices.label >= 0 || options.classPerFile
      ? { field: choices.label, notice: undefined }
      : chooseLabel(table, profiles, open, options);
  if (label >= 0) {
    if (label === choices.group)
      throw new Refusal(`Column "${profiles[label].name}" cannot be both the class and the group.`);
    columns[label] = columnOf(profiles[label], 'class');
    checkLabel(profiles, label, table);
  }

  if (!columns.some(({ role }) => role === 'feature')) {
    // A table's only numbers are its data, however they look.
    const only = columns.filter(
      ({ kind, role, reason }) =>
        kind === 'number' && role === 'unused' && (reason === MOSTLY_EMPTY || reason === RUNNING_NUMBER),
    );
    if (only.length === 0 || choices.features) throw noNumbers(table, columns);
    const field = columns.indexOf(only[only.length - 1]);
    columns[field] = columnOf(profiles[field], 'feature');
  }
  const unusedIdentifiers = [...profiles.keys()].filter(
    (field) => identifiers[field] && columns[field].role === 'unused',
  );
  const naming = namingColumn(profiles, unusedIdentifiers);
  if (naming >= 0) columns[naming].role = 'id';
  const mayGroup = unusedIdentifiers.filter((field) => !choices.ignore.has(field)).map((field) => profiles[field]);
  return [
    ...(notice ? [notice] : []),
    ...(label >= 0 && choices.group < 0 ? replicateNotices(mayGroup, profiles[label]) : []),
  ];
}

function noNumbers({ title }: Stack, columns: Column[]): Refusal {
  const leftOut = columns.filter(({ kind, role }) => kind === 'number' && role === 'unused');
  if (leftOut.length > 0) {
    const causes = leftOut.slice(0, 5).map(({ name, reason }) => `"${name}" (${reason})`);
    return new Refusal(`No numeric column of ${title} is left to analyze. Not used: ${causes.join(', ')}.`);
  }
  const besides = columns.some(({ kind }) => kind === 'number') ? ' besides the class' : '';
  const advice =
    columns.length === 1
      ? 'It was read as a single column: check what separates its fields.'
      : 'Discriminant analysis needs measurements, or text columns switched on as features.';
  return new InconclusiveSample(`There is no numeric column in ${title}${besides}. ${advice}`);
}
