import { Refusal } from '../../contract/notice';
import type { ReadingOptions } from '../../contract/options';
import { counted, listed } from '../../contract/phrases';
import type { Feature, Input } from '../../contract/reading';
import { stampOf } from '../io/bytes';
import { isNoLabel } from '../values/cells';
import { labelRules, planFile, setupOf, totalsLabel } from './file-plan';
import { glimpseFile } from '../formats/glimpse';
import { transposed } from '../formats/transposed';
import { classRank } from './header-words';
import { showsVariablesInRows } from './orientation';
import { type Profile, profileColumns } from './profile';
import { columnOf, identifierReasons, namingColumn } from './roles';
import { NameIndex } from '../values/names';
import type { Plan } from '../plan';
import { cutSegments } from '../segments';
import type { FilePreview } from '../source';
import { checkShape, stack } from './stack';

/** The columns of a fitted model. */
export interface Wanted {
  features: Feature[];
  label: string | null;
  classes: string[];
  echo: boolean;
}

/** The field that a name such as "column 3" stands for; NaN for any other name. */
function positionOf(name: string | null): number {
  return Number(/^column (\d+)$/.exec(name ?? '')?.[1]) - 1;
}

function holdsClasses({ counts, filled }: Profile, classes: string[]): boolean {
  return 2 * classes.reduce((sum, name) => sum + (counts.get(name) ?? 0), 0) > filled;
}

function hasVariablesInRows(glimpse: FilePreview, columns: string[]): boolean {
  const { grid, names, header, estimatedRows, reach } = glimpse;
  if (!grid) return false;
  if (columns.every((name) => positionOf(name) >= 0)) {
    const isLong = !header && reach === 'all' && estimatedRows === columns.length && names.length > columns.length + 2;
    return isLong || showsVariablesInRows(glimpse);
  }
  const leads = new NameIndex(grid.sampled.map(({ cells }) => String(cells[0])));
  return new NameIndex(names).find(columns[0]) < 0 && (leads.find(columns[0]) >= 0 || showsVariablesInRows(glimpse));
}

/** Each feature's field and the class's, where the model was fitted on a file without a header. */
function byPosition(profiles: Profile[], { features, label, classes }: Wanted): [number[], number] {
  const fields = features.map(({ column }) => positionOf(column));
  const at = positionOf(label);
  if (!(at < profiles.length)) return [fields, -1];
  const fits = fields.every((field) => field < profiles.length);
  const isLast = fields.every((field) => field < at);
  if (fits && (isLast || profiles[at].kind !== 'number' || holdsClasses(profiles[at], classes))) return [fields, at];
  return [fields.map((field) => (field > at ? field - 1 : field)), -1];
}

/** Plans to read a file for a model that exists: a test file, or rows to classify. */
export async function planMatching(input: Input, options: ReadingOptions, wanted: Wanted): Promise<Plan> {
  const { features, classes, echo } = wanted;
  const stamp = stampOf(input);
  const columnNames = [...new Set(features.map(({ column }) => column))];
  let glimpse = await glimpseFile(input, stamp, options, 1);
  if (glimpse.grid && (options.transpose ?? hasVariablesInRows(glimpse, columnNames)))
    glimpse = await transposed(glimpse, options.header, 1);
  checkShape(glimpse);
  const { names, sample } = glimpse;
  const index = new NameIndex(names);
  const named = wanted.label === null ? -1 : index.find(wanted.label);
  const profiles = profileColumns(
    names,
    sample,
    (field) => field === named || field === positionOf(wanted.label),
    glimpse.floats,
  );

  const positional = columnNames.every((name) => positionOf(name) >= 0);
  const [featureFields, found] = positional
    ? byPosition(profiles, wanted)
    : [features.map(({ column }) => index.find(column)), named];
  const missing = new Set(
    features.filter((_, feature) => !(featureFields[feature] in names)).map(({ column }) => column),
  );
  if (missing.size > 0) {
    const present = glimpse.header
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
  const labelField = wanted.label === null ? profiles.findIndex(mayBeLabel) : found;

  const identifiers = identifierReasons(stack([glimpse]), profiles);
  const idField = echo
    ? -1
    : namingColumn(
        profiles,
        [...names.keys()].filter((field) => identifiers[field] && !used.has(field) && field !== labelField),
      );
  const uses = { features, featureFields, labelField, groupField: -1, idField, watched: [], className: null };
  const file = planFile(glimpse, stamp, profiles, uses, options.decimal);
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
    setup: setupOf(glimpse, columns, false, file),
    label: names[labelField] ?? null,
    group: null,
    features,
    segments: cutSegments([input], [file], features.length),
    estimatedRows: glimpse.estimatedRows,
    files: [file],
    labelRules: labelRules(
      options,
      classes.filter(isNoLabel),
      totals !== null && classes.includes(totals) ? null : totals,
    ),
    echo,
    echoHeader: echo ? names.map((name, field) => glimpse.header?.[field] ?? name) : [],
    notices: [],
    tentative: false,
  };
}
