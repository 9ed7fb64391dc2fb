import { Refusal } from '../../contract/notice';
import { counted, listed } from '../../contract/phrases';
import type { Feature, Input } from '../../contract/reading';
import type { ReadingOptions } from '../../contract/reading-options';
import { layOutForModel } from '../layout/lay-out';
import type { Plan } from '../plan';
import { cutSegments } from '../read/segment';
import { isNoLabel } from '../values/cells';
import { NameIndex, positionOf } from '../values/names';
import { describeSchema, labelRules, planFile, totalsLabel } from './file-plan';
import { classRank } from './header-words';
import { Profile, profileColumns } from './profile';
import { columnOf, identifierCauses, namingColumn } from './roles';

/** The columns of a fitted model. */
export interface ModelColumns {
  features: Feature[];
  label: string | null;
  classes: string[];
  echo: boolean;
  /** A file that holds the rows' classes. */
  labels?: Input;
}

function holdsClasses({ counts, filled }: Profile, classes: string[]): boolean {
  return 2 * classes.reduce((sum, name) => sum + (counts.get(name) ?? 0), 0) > filled;
}

/** Each feature's field and the class's, where the model was fitted on a file without a header. */
function byPosition(profiles: Profile[], { features, label, classes }: ModelColumns): [number[], number] {
  const fields = features.map(({ column }) => positionOf(column));
  const at = positionOf(label);
  if (!(at < profiles.length)) return [fields, -1];
  const fits = fields.every((field) => field < profiles.length);
  const isLast = fields.every((field) => field < at);
  if (fits && (isLast || profiles[at].kind !== 'number' || holdsClasses(profiles[at], classes))) return [fields, at];
  return [fields.map((field) => (field > at ? field - 1 : field)), -1];
}

/** Plans to read a file for a model that exists: a test file, or rows to classify. */
export async function planMatching(input: Input, options: ReadingOptions, model: ModelColumns): Promise<Plan> {
  const { features, classes, echo } = model;
  const columnNames = [...new Set(features.map(({ column }) => column))];
  const table = await layOutForModel(input, options, columnNames, model);
  const [preview] = table.previews;
  const { names, sample } = preview;
  const index = new NameIndex(names);
  const named = model.label === null ? -1 : index.find(model.label);
  const profiles = profileColumns(
    names,
    sample,
    (field) => field === named || field === positionOf(model.label),
    preview.floats,
  );

  const positional = columnNames.every((name) => positionOf(name) >= 0);
  const [featureFields, found] = positional
    ? byPosition(profiles, model)
    : [features.map(({ column }) => index.find(column)), named];
  const missing = new Set(
    features.filter((_, feature) => !(featureFields[feature] in names)).map(({ column }) => column),
  );
  if (missing.size > 0) {
    const present = preview.header
      ? `Its columns are ${listed(names)}`
      : `It has ${counted(names.length, 'column')} and no header`;
    throw new Refusal(`${input.name} lacks ${listed([...missing])}, which the model needs. ${present}.`, {
      place: { column: [...missing][0] },
    });
  }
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

  const identifiers = identifierCauses(table, profiles);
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
    className: null,
  };
  const file = planFile(preview, profiles, fieldRoles, options.decimal);
  const columns = profiles.map((profile, field) =>
    columnOf(
      profile,
      used.has(field) ? 'feature' : field === labelField ? 'class' : field === idField ? 'id' : 'unused',
    ),
  );
  const totals = labelField < 0 ? null : totalsLabel(profiles[labelField]);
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
    labelRules: labelRules(
      options,
      classes.filter(isNoLabel),
      totals !== null && classes.includes(totals) ? null : totals,
    ),
    echo,
    echoHeader: echo ? names.map((name, field) => preview.header?.[field] ?? name) : [],
    notices: preview.notices ?? [],
    tentative: false,
  };
}
