import * as z from 'zod/mini';
import { option } from './option';

const names = z.array(z.string());

/** How files become rows. A column is given by its name, or else by its 1-based number. */
export const readingOptions = z.strictObject({
  label: option(z.string(), 'The class column.'),
  classPerFile: option(z.boolean(), 'Each file is one class, named after the file.'),
  labels: option(z.string(), 'The classes, and other columns about the samples, are in this file.'),
  fillDown: option(z.boolean(), 'A blank class cell repeats the label above it.'),
  features: option(names, 'Use only these columns.'),
  ignore: option(names, 'Leave these columns out.'),
  include: option(names, 'Also use these columns, which would be left out. Text is dummy-coded.'),
  group: option(z.string(), 'Rows that share a value in this column stay in one fold.'),
  weights: option(z.string(), 'Each row counts as many times as this column says.'),
  missing: option(names, 'These values are missing, in every feature.'),
  asTyped: option(
    z.array(z.enum(['labels', 'codes', 'limits', 'summaries'])),
    'Do not merge labels, take codes for missing, fill in detection limits or drop summary rows: labels, codes, limits or summaries.',
  ),
  incomplete: option(
    z.enum(['auto', 'drop', 'fill']),
    'What the fit does with rows that have missing values: auto, drop or fill.',
  ),
  unknown: option(names, 'Rows with these labels are classified instead of fitted.'),
  classes: option(names, 'Analyze only these classes.'),
  merge: option(z.array(z.strictObject({ from: z.string(), to: z.string() })), 'Read one label as another.'),
  transpose: option(z.boolean(), 'Variables are in rows and samples in columns.'),
  header: option(z.boolean(), 'The table starts with the names of its variables.'),
  delimiter: option(
    z.enum(['comma', 'semicolon', 'tab', 'pipe', 'space']),
    'What separates the fields: comma, semicolon, tab, pipe or space.',
  ),
  decimal: option(z.enum(['point', 'comma']), 'The decimal mark: point or comma.'),
  encoding: option(z.string(), 'The encoding of text without a byte-order mark, such as windows-1252.'),
  sheet: option(z.string(), 'The sheet of a workbook.'),
});
export type ReadingOptions = z.infer<typeof readingOptions>;

/** A kind of guess that the user can switch off. */
export type Guess = NonNullable<ReadingOptions['asTyped']>[number];
