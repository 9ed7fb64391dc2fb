import { Refusal } from '../../contract/notice';
import type { ReadingOptions } from '../../contract/reading-options';
import type { Column, DetectedSchema, Feature, Input } from '../../contract/reading';
import { numberingOf } from '../formats/formats';
import type { FilePreview } from '../formats/preview';
import type { Category, FilePlan } from '../plan';
import { labelText } from '../values/cells';
import type { LabelRules } from '../values/labels';
import type { DecimalMark } from '../values/numbers';
import { guessMarks } from './decimal';
import type { Profile } from './profile';

export interface FieldRoles {
  features: Feature[];
  /** For each feature, the file's field. */
  featureFields: number[];
  labelField: number;
  groupField: number;
  weightField: number;
  idField: number;
  watched: number[];
  className: string | null;
}

/** `profiles` are the file's own, by field. */
export function planFile(
  preview: FilePreview,
  profiles: Profile[],
  fieldRoles: FieldRoles,
  decimal: ReadingOptions['decimal'],
  fallback: DecimalMark = '.',
): FilePlan {
  const { features, featureFields, ...roles } = fieldRoles;
  const slots = new Int32Array(preview.names.length).fill(-1);
  const categories = new Map<number, Category>();
  features.forEach(({ level, levels }, feature) => {
    const field = featureFields[feature];
    if (level === undefined) slots[field] = feature;
    else {
      if (!categories.has(field))
        categories.set(field, { field, features: new Map(levels?.map((each) => [each, -1])) });
      categories.get(field)!.features.set(level, feature);
    }
  });
  const numeric = profiles.filter((_, field) => slots[field] >= 0);
  const marks = guessMarks(preview.input.name, numeric, preview.decimal ?? decimal, fallback);
  return {
    source: preview.source,
    format: preview.format,
    storage: preview.storage,
    stamp: preview.stamp,
    names: preview.names,
    slots,
    decimal: marks.decimal,
    otherDecimal:
      marks.others.size > 0 ? [...profiles.keys()].filter((field) => marks.others.has(profiles[field].name)) : [],
    tentativeDecimal: marks.tentative && preview.coverage !== 'all',
    units: new Map(profiles.flatMap(({ unit }, field) => (unit === undefined ? [] : [[field, unit]]))),
    categories: [...categories.values()],
    ...roles,
  };
}

/** Refuses files that write different units in the cells of one column. */
export function checkUnits(inputs: Input[], files: FilePlan[], { ignore, features }: ReadingOptions): void {
  const seen = new Map<string, string>();
  files.forEach(({ units, names, slots, source }, file) => {
    for (const [field, unit] of units) {
      const [column, earlier = unit] = [names[field], seen.get(names[field])];
      seen.set(column, unit);
      if (earlier === unit || ignore?.includes(column) || (features && slots[field] < 0)) continue;
      const message = `Column "${column}" is in ${unit} in ${inputs[file].name}, but in ${earlier} in another file. Convert one of them.`;
      throw new Refusal(message, { place: { file: source, column } });
    }
  });
}

export function labelRules(options: ReadingOptions, literal: string[], totals: string | null): LabelRules {
  return {
    merge: new Map(options.merge?.map(({ from, to }) => [labelText(from), labelText(to)])),
    unknown: new Set(options.unknown?.map(labelText)),
    only: options.classes ? new Set(options.classes.map(labelText)) : null,
    literal: new Set(literal),
    totals,
  };
}

/** The last row's label, where it marks a row of totals. */
export function totalsLabel({ cells, counts }: Profile): string | null {
  const label = labelText(cells.at(-1));
  return /^(?:grand )?(?:totals?|sum):?$/i.test(label) && counts.get(label) === 1 ? label : null;
}

export function describeSchema(
  preview: FilePreview,
  columns: Column[],
  classPerFile: boolean,
  file?: FilePlan,
): DetectedSchema {
  const { format, layout, skipped, header, details, storage } = preview;
  const decimal = file?.decimal ?? '.';
  return {
    format,
    hasLines: numberingOf(preview).hasLines,
    layout: [
      ...layout,
      ...(skipped ? [skipped] : []),
      ...(header ? [] : ['no header']),
      ...(decimal === ',' ? ['decimal commas'] : []),
      ...(classPerFile ? ['one file per class'] : []),
    ],
    ...details,
    ...(details?.dialect && { dialect: { ...details.dialect, decimal } }),
    transposed: storage.inMemory && storage.columnLines !== undefined,
    classPerFile,
    columns,
    classNames: [],
  };
}
