import { CAPS } from '../../contract/limits';
import type { Column, DetectedSchema, Feature, Problem } from '../../contract/reading';
import type { ReadingOptions } from '../../contract/reading-options';
import { numberingOf } from '../formats/formats';
import type { FilePreview } from '../formats/preview';
import type { Category, FilePlan } from '../plan';
import { rawText } from '../values/cells';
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
  summaryMarks: FilePlan['summaryMarks'];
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
  const units = new Map<number, string>();
  features.forEach(({ unit }, feature) => unit !== undefined && units.set(featureFields[feature], unit));
  profiles.forEach(({ unit }, field) => unit !== undefined && units.set(field, unit));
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
    units,
    categories: [...categories.values()],
    ...roles,
  };
}

const LONGEST_SHOWN = 80;

export function skippedLinesOf(previews: FilePreview[]): Problem[] {
  return previews.flatMap((preview) =>
    (preview.skippedRows ?? []).slice(0, CAPS.problems).map(({ line, cells }) => {
      const text = cells.map(rawText).filter(Boolean).join(', ');
      const shown = text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text;
      const message = `${preview.input.name}, ${numberingOf(preview).rowName} ${line}: "${shown}" was skipped, as it stands above the data.`;
      return { message, place: { file: preview.source, line } };
    }),
  );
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
    ...(details?.dialect && { dialect: { ...details.dialect, decimal, otherDecimal: file?.otherDecimal } }),
    transposed: storage.inMemory && storage.columnLines !== undefined,
    classPerFile,
    columns,
    classNames: [],
  };
}
