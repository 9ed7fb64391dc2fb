import { Refusal, type Notice } from '../../contract/notice';
import { counted, listed } from '../../contract/phrases';
import type { Feature, IdentifierCause, Input } from '../../contract/reading';
import type { ReadingOptions } from '../../contract/reading-options';
import { codeFinder, rangesOf } from '../diagnostics/ranges';
import { layOutForModel } from '../layout/lay-out';
import type { StackedTable } from '../layout/stack';
import type { Plan } from '../plan';
import { cutSegments } from '../read/segment';
import { NameIndex, positionOf } from '../values/names';
import { declaredCodes } from './features';
import { describeSchema, planFile, skippedLinesOf } from './file-plan';
import { classRank } from './header-words';
import { modelLabelRules } from './label-rules';
import type { Profile } from './profile';
import { profileColumns } from './profile';
import { columnOf, identifierCauses, namingColumn } from './roles';
import { marksByField, sampledSummaryMarks, withoutSummaryRows } from './summary-rows';
import { checkUnit } from './units';

/** The columns of a fitted model. */
export interface ModelColumns {
  features: Feature[];
  label: string | null;
  classes: string[];
  echo: boolean;
  /** A file that holds the rows' classes. */
  labels?: Input;
}

/** Fewer rows than this do not show what is far outside a column. */
const JUDGED_ROWS = 10;

function holdsClasses({ counts, filled }: Profile, classes: string[]): boolean {
  return 2 * classes.reduce((sum, name) => sum + (counts.get(name) ?? 0), 0) > filled;
}

/** Each feature's field and the class's, at the places that they had in the model's own file. */
function atSamePlaces(profiles: Profile[], { features, label, classes }: ModelColumns): [number[], number] {
  const fields = features.map(({ column }) => positionOf(column));
  const at = positionOf(label);
  if (!(at < profiles.length)) return [fields, -1];
  const fits = fields.every((field) => field < profiles.length);
  const isLast = fields.every((field) => field < at);
  if (fits && (isLast || profiles[at].kind !== 'number' || holdsClasses(profiles[at], classes))) return [fields, at];
  return [fields.map((field) => (field > at ? field - 1 : field)), -1];
}

/** Where the model was fitted on a file without a header. An identifier that only this file has shifts the others. */
function byPosition(
  table: StackedTable,
  profiles: Profile[],
  identifiers: (IdentifierCause | null)[],
  model: ModelColumns,
): [number[], number] {
  const [fields, label] = atSamePlaces(profiles, model);
  const [{ numbers }] = profiles;
  // A few rows are too few to show an identifier by the usual rules.
  const countsRows =
    numbers.length > 1 && numbers.every((value, row) => value === numbers[0] + row) && profiles[0].isWhole;
  const isIdentifier = (field: number): boolean => Boolean(identifiers[field]) || (field === 0 && countsRows);
  const clash = fields.find(isIdentifier);
  if (clash === undefined || (label >= 0 && holdsClasses(profiles[label], model.classes) && !identifiers[clash]))
    return [fields, label];
  const others = [...profiles.keys()].filter((field) => !isIdentifier(field));
  const [shifted, at] = atSamePlaces(
    others.map((field) => profiles[field]),
    model,
  );
  if (
    shifted.every((place) => place < others.length) &&
    (at < 0 || !(label >= 0 && holdsClasses(profiles[label], model.classes)))
  )
    return [shifted.map((place) => others[place]), others[at] ?? -1];
  if (identifiers[clash] !== 'id header' && identifiers[clash] !== 'distinct text') return [fields, label];
  const column = profiles[clash].name;
  throw new Refusal(
    `The model's file had no header, so columns go by position. In ${table.title}, a feature's place is taken by "${column}", which is an identifier.`,
    { place: { column } },
  );
}

function positionNotice({ title, names }: StackedTable, features: Feature[], fields: number[]): Notice {
  const moved = features.findIndex(({ column }, feature) => names[fields[feature]] !== column);
  const example = moved < 0 ? '' : `: "${names[fields[moved]]}" was taken for "${features[moved].column}", and so on`;
  return {
    level: 'info',
    assumed: true,
    message: `The model's file had no header, so the columns of ${title} were matched by position${example}.`,
  };
}

/** The model's features, with the codes for a missing value that the options or this file's sample add. */
function withMissingCodes(features: Feature[], columns: Profile[], options: ReadingOptions): Feature[] {
  const declared = declaredCodes(options);
  const rows = options.asTyped?.includes('codes') ? 0 : columns[0].cells.length;
  const values = new Float64Array(rows >= JUDGED_ROWS ? rows * columns.length : 0).fill(NaN);
  // A skimmed column has too few numbers to show its range.
  columns.forEach(
    ({ numbers, skimmed }, index) =>
      skimmed || numbers.forEach((value, row) => (values[row * columns.length + index] = value)),
  );
  const codesOf = codeFinder(rangesOf(values, values.length / columns.length, columns.length));
  return features.map((feature, index) => {
    const found = codesOf(index).missing;
    const missing = [...(feature.missing ?? []), ...declared, ...found];
    return missing.length > 0 && feature.level === undefined ? { ...feature, missing } : feature;
  });
}

/** Plans to read a file for a model that exists: a test file, or rows to classify. */
export async function planMatching(input: Input, options: ReadingOptions, model: ModelColumns): Promise<Plan> {
  const { classes, echo } = model;
  const columnNames = [...new Set(model.features.map(({ column }) => column))];
  const whole = await layOutForModel(input, options, columnNames, model);
  const marks = options.asTyped?.includes('summaries') ? new Map<string, Set<string>>() : sampledSummaryMarks(whole);
  for (const texts of marks.values()) for (const name of classes) texts.delete(name);
  const table = withoutSummaryRows(whole, marks);
  const {
    names,
    sample,
    previews: [preview],
  } = table;
  const index = new NameIndex(names);
  const named = model.label === null ? -1 : index.find(model.label);
  const profiles = profileColumns(
    names,
    sample,
    (field) => field === named || field === positionOf(model.label),
    preview.floats,
  );

  profiles.forEach((profile, field) => (profile.unitAbove = preview.units?.[field] || undefined));
  const identifiers = identifierCauses(table, profiles);

  const positional = columnNames.every((name) => positionOf(name) >= 0);
  const [featureFields, found] = positional
    ? byPosition(table, profiles, identifiers, model)
    : [model.features.map(({ column }) => index.find(column)), named];
  const missing = new Set(
    model.features.filter((_, feature) => !(featureFields[feature] in names)).map(({ column }) => column),
  );
  if (missing.size > 0) {
    const present = preview.header
      ? `Its columns are ${listed(names)}`
      : `It has ${counted(names.length, 'column')} and no header`;
    throw new Refusal(`${input.name} lacks ${listed([...missing])}, which the model needs. ${present}.`, {
      place: { column: [...missing][0] },
    });
  }
  const featureColumns = featureFields.map((field) => profiles[field]);
  const features = withMissingCodes(model.features, featureColumns, options);
  features.forEach(({ unit }, feature) => checkUnit(preview, featureColumns[feature], unit, "the model's data"));
  const used = new Set(featureFields);
  // A model from one file per class has no name for the class column.
  const mayBeLabel = (profile: Profile, field: number): boolean =>
    !used.has(field) &&
    profile.name !== 'predicted' &&
    (profile.kind === 'text' || classRank(profile.name) > 1) &&
    holdsClasses(profile, classes);
  const isNamedApart = positional && !(positionOf(model.label) >= 0);
  const declared = isNamedApart && !used.has(named) ? named : found;
  const labelField = declared < 0 && (model.label === null || isNamedApart) ? profiles.findIndex(mayBeLabel) : declared;

  const idField = echo
    ? -1
    : namingColumn(
        profiles,
        [...names.keys()].filter((field) => identifiers[field] && !used.has(field) && field !== labelField),
      );
  const fieldRoles = {
    features,
    featureFields,
    labelField,
    groupField: -1,
    weightField: -1,
    idField,
    watched: [],
    summaryMarks: marksByField(names, marks),
    className: null,
  };
  const file = planFile(preview, profiles, fieldRoles, options.decimal);
  const columns = profiles.map((profile, field) =>
    columnOf(
      profile,
      used.has(field) ? 'feature' : field === labelField ? 'class' : field === idField ? 'id' : 'unused',
    ),
  );
  return {
    kind: 'rows',
    inputs: [input],
    options,
    setup: describeSchema(preview, columns, false, file),
    label: names[labelField] ?? null,
    group: null,
    weights: null,
    features,
    keepsIncomplete: true,
    segments: cutSegments([input], [file], features.length),
    estimatedRows: preview.estimatedRows,
    files: [file],
    labelRules: modelLabelRules(options, classes),
    echo,
    echoHeader: echo ? names.map((name, field) => preview.header?.[field] ?? name) : [],
    notices: [...(preview.notices ?? []), ...(positional ? [positionNotice(table, features, featureFields)] : [])],
    skippedLines: skippedLinesOf([preview]),
    gathers: false,
  };
}
