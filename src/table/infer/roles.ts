import { Refusal, type Notice } from '../../contract/notice';
import type { Column, DetectedSchema, IdentifierCause, ReadingCause } from '../../contract/reading';
import type { ReadingOptions } from '../../contract/reading-options';
import { explainColumn } from '../diagnostics/reasons';
import type { StackedTable } from '../layout/stack';
import type { Evidence } from '../plan';
import { NameIndex } from '../values/names';
import { hasFewValues } from './class-column';
import { doubtfulFeatureNotices, findFrequencies } from './doubtful-features';
import { classRank, isTelling } from './header-words';
import { dealtCause, identifierCause, isDate, isFreeText } from './identifiers';
import { InconclusiveSample } from './inconclusive';
import { checkLabel, chooseLabel } from './label';
import { restatesClass } from './leaks';
import type { Profile } from './profile';
import { isMostlyEmpty, profileColumns } from './profile';
import { findReplicates, replicateNotice } from './replicates';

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

/** Codes that are declared to be categories have no order, unless there are only two. */
export function asDeclared(profile: Profile, { previews }: StackedTable): Profile {
  if (previews[0].nominal?.includes(profile.name) && profile.counts.size > 2) profile.kind = 'text';
  return profile;
}

export function profileStack(table: StackedTable, named: NamedColumns | null): Profile[] {
  const { names, sample, previews } = table;
  const declared = new Set([...(previews[0].nominal ?? []), ...(previews[0].classColumns ?? [])]);
  const floats = new Set(previews.flatMap((preview) => [...(preview.floats ?? [])]));
  const isChosen = (field: number): boolean => field === named?.label || field === named?.group;
  const matters = (field: number): boolean => isChosen(field) || declared.has(names[field]) || isTelling(names[field]);
  const profiles = profileColumns(names, sample, matters, floats);
  profiles.forEach((profile, field) => {
    if (declared.has(profile.name)) asDeclared(profile, table);
    profile.unitAbove = previews[0].units?.[table.fields[0][field]] || undefined;
  });
  return profiles;
}

/** Why a column that has no other role is not a feature; null if it is one. */
function unusedCause(column: Profile, isSparse: boolean): ReadingCause | null {
  const { kind } = column;
  if (isDate(column)) return 'dates';
  if (kind === 'text') return isFreeText(column) ? 'free text' : column.counts.size === 1 ? 'constant text' : 'text';
  if (kind === 'empty') return 'empty';
  if (column.isMixed) return 'mixed';
  if (isSparse) return 'mostly empty';
  if (!column.hasGaps) return null;
  const { rows, missing, numbers } = column.statistics;
  return isMostlyEmpty(rows, missing, rows - numbers) ? 'mostly empty' : null;
}

export function columnOf(profile: Profile, role: Column['role'], cause?: ReadingCause): Column {
  const column: Column = { name: profile.name, kind: profile.kind, role };
  if (cause) Object.assign(column, explainColumn(cause));
  if (hasFewValues(profile)) column.couldBeClass = true;
  return column;
}

/** Whether a column names the rows of each file, though the files share those names. */
function isDistinctPerFile({ previews, fields }: StackedTable, column: number): boolean {
  return previews.every(
    ({ sample }, file) =>
      sample.length > 2 && new Set(sample.map((row) => row[fields[file][column]])).size === sample.length,
  );
}

/** `indexes` are the skimmed columns that a pass found to be an index. */
export function identifierCauses(
  table: StackedTable,
  profiles: Profile[],
  indexes?: Set<string>,
): (IdentifierCause | null)[] {
  const { previews, header, coverage } = table;
  const leading = profiles.findIndex(({ kind }) => kind !== 'empty');
  // Genotypes and ratings repeat too much ever to pass for an index.
  const wholeColumns = profiles.filter(
    (column) => !column.skimmed && column.isWhole && 2 * column.distinct > column.filled,
  ).length;
  const causes = profiles.map((profile, field): IdentifierCause | null => {
    if (profile.name === previews[0].rowNames) return 'id header';
    if (indexes?.has(profile.name)) return 'row numbers';
    if (previews[0].classColumns?.length === 1 && profile.name === previews[0].classColumns[0]) return null;
    const cause = identifierCause(profile, {
      leading: field === leading,
      last: field === profiles.length - 1,
      nameless: header?.[field] === '',
      headed: header !== null,
      wholeColumns,
    });
    if (
      cause === null &&
      previews.length > 1 &&
      profile.kind === 'text' &&
      classRank(profile.name) < 3 &&
      isDistinctPerFile(table, field)
    )
      return 'distinct text';
    if (cause === null || cause === 'fold' || classRank(profile.name) < 2) return cause;
    // Under a header such as "class", a small sample of many classes only looks distinct.
    return !profile.isNearlyDistinct || (coverage !== 'all' && profile.distinct < profile.filled) ? null : cause;
  });
  // A table has an index or two. Where most of its columns look like one, they are ranks.
  const isIndex = (field: number): boolean => causes[field] === 'row numbers' && header?.[field] !== '';
  const count = [...causes.keys()].filter(isIndex).length;
  const areRanks = count > 2 && 2 * count >= profiles.filter(({ kind }) => kind === 'number').length;
  return causes.map((cause, field) => (areRanks && isIndex(field) ? null : cause));
}

/** Of the identifiers, the one that names the rows best: distinct before repeated, and text before numbers. */
export function namingColumn(profiles: Profile[], fields: number[]): number {
  const merit = (field: number): number =>
    2 * Number(profiles[field].isNearlyDistinct) + Number(profiles[field].kind === 'text');
  return fields.reduce((best, field) => (best < 0 || merit(field) > merit(best) ? field : best), -1);
}

export interface Roles {
  notices: Notice[];
  replicates?: DetectedSchema['replicates'];
}

function checkDistinctRoles(profiles: Profile[], label: number, { group, weights }: NamedColumns): void {
  const roles = Object.entries({ class: label, group, weights }).filter(([, field]) => field >= 0);
  for (const [role, field] of roles) {
    const other = roles.find(([each, same]) => each !== role && same === field);
    if (other) throw new Refusal(`Column "${profiles[field].name}" cannot be both the ${role} and the ${other[0]}.`);
  }
}

/**
 * Gives each column its role. `columns` is filled as far as it is known even where this refuses. Where a sample leaves
 * the class in doubt, no column gets that role, so that a pass over every row can settle it.
 */
export function assignRoles(
  table: StackedTable,
  profiles: Profile[],
  chosen: NamedColumns,
  options: ReadingOptions,
  evidence: Evidence,
  columns: Column[],
): Roles {
  const named = { ...chosen };
  const identifiers = identifierCauses(table, profiles, evidence.indexes);
  const annotations = new Set(table.previews[0].annotations);
  const isFree = (field: number): boolean =>
    field !== named.label &&
    field !== named.group &&
    field !== named.weights &&
    !named.ignore.has(field) &&
    !isAskedFor(named, field);
  const assign = (field: number, role: Column['role'], cause?: ReadingCause): void =>
    void (columns[field] = columnOf(profiles[field], role, cause));
  profiles.forEach((profile, field) => {
    const cause =
      identifiers[field] ??
      unusedCause(profile, evidence.sparse.has(profile.name)) ??
      (annotations.has(profile.name) ? 'annotation' : null);
    const isFeature = !named.ignore.has(field) && (isAskedFor(named, field) || (cause === null && !named.features));
    if (field === named.group) assign(field, 'group');
    else if (field === named.weights) assign(field, 'weight');
    else if (isFeature) assign(field, 'feature');
    else assign(field, 'unused', named.ignore.has(field) ? 'by choice' : (cause ?? 'by choice'));
  });
  if (!profiles.some(({ kind }, field) => kind === 'number' || isAskedFor(named, field)))
    throw noNumbers(table, columns);
  const examined = [...profiles.keys()].filter((field) => !profiles[field].skimmed);
  const guessedFeatures = (): number[] =>
    examined.filter((field) => columns[field].role === 'feature' && isFree(field));

  const notices: Notice[] = [];
  const frequencies = named.weights < 0 ? findFrequencies(profiles, guessedFeatures(), options) : null;
  if (frequencies) {
    assign((named.weights = frequencies.field), 'weight');
    notices.push(frequencies.notice);
  }
  if (named.label < 0 && !options.classPerFile) {
    const open = [...profiles.keys()].filter(
      (field) => isFree(field) && !identifiers[field] && profiles[field].kind !== 'empty' && !isDate(profiles[field]),
    );
    try {
      const { field, notice } = chooseLabel(table, profiles, open, options);
      named.label = field;
      if (notice) notices.push(notice);
      if (field >= 0) checkLabel(profiles, field, table);
    } catch (error) {
      if (
        !(error instanceof InconclusiveSample) ||
        table.coverage === 'all' ||
        !columns.some(({ role }) => role === 'feature')
      )
        throw error;
      return { notices: [] };
    }
  }
  const { label } = named;
  checkDistinctRoles(profiles, label, named);
  if (label >= 0) {
    assign(label, 'class');
    checkLabel(profiles, label, table);
  }

  // What the columns have to do with the classes is known only from a pass that read those classes.
  const pass = evidence.pass?.label === (profiles[label]?.name ?? null) ? evidence.pass.statistics : null;
  for (const field of guessedFeatures()) {
    const taken = pass?.columns.get(profiles[field].name);
    // Without merges the fit finds a restating column itself, at any width.
    const cause =
      dealtCause(profiles[field]) ?? (options.merge && taken && restatesClass(taken) ? 'restates class' : null);
    if (cause) assign(field, 'unused', cause);
  }
  if (!columns.some(({ role }) => role === 'feature')) {
    // A table's only numbers are its data, however they look.
    const only = columns.findLastIndex(
      ({ kind, role, cause }) =>
        kind === 'number' &&
        role === 'unused' &&
        ['mostly empty', 'running number', 'ordered numbers', 'row numbers'].includes(cause!),
    );
    if (only < 0 || named.features) throw noNumbers(table, columns);
    assign(only, 'feature');
  }
  const naming = namingColumn(
    profiles,
    [...profiles.keys()].filter(
      (field) => identifiers[field] && identifiers[field] !== 'fold' && columns[field].role === 'unused',
    ),
  );
  if (naming >= 0) columns[naming].role = 'id';

  const mayGroup = examined
    .filter((field) => isFree(field) && columns[field].cause !== 'fold')
    .map((field) => columns[field]);
  const known = mayGroup.some(({ name }) => name === evidence.replicates?.column) ? evidence.replicates : undefined;
  const replicates = named.group >= 0 ? undefined : (known ?? (pass ? findReplicates(mayGroup, pass) : undefined));
  if (replicates) {
    if (!replicates.byStem) assign(table.names.indexOf(replicates.column), 'group');
    if (!columns.some(({ role }) => role === 'feature')) throw noNumbers(table, columns);
    notices.push(replicateNotice(replicates));
  }
  const guessed = guessedFeatures().map((field) => profiles[field]);
  return { notices: [...notices, ...doubtfulFeatureNotices(guessed, pass, options)], replicates };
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
