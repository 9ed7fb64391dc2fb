import { Refusal, type Notice, type Remedy } from '../../contract/notice';
import { grouped, listed } from '../../contract/phrases';
import type { ReadingOptions } from '../../contract/reading-options';
import type { StackedTable } from '../layout/stack';
import { cleanText } from '../values/cells';
import { guessClass, hasFewValues, namesSamples, type ClassGuess } from './class-column';
import { classRank, idHeader } from './header-words';
import { InconclusiveSample } from './inconclusive';
import type { Profile } from './profile';

/** The class column; -1 where each file is a class. */
export interface ClassColumn {
  field: number;
  notice?: Notice;
}

const MOST_REMEDIES = 12;
const FEW_ROWS = 40;
const PER_FILE: Remedy = { title: 'Each file is one class', options: { classPerFile: true } };
const BECAUSE = {
  hint: 'named like one',
  sole: 'the only column with few values',
  text: 'the only text column with few values',
  last: 'the last column',
  first: 'the first column',
};

function asClass({ name }: Profile): Remedy {
  return { title: `Use "${name}" as the class`, options: { label: name } };
}

export function identifierAsClass(
  name: string,
  distinct: string,
  isMeasured: boolean,
  remedies: Remedy[],
): InconclusiveSample {
  const likeness = isMeasured ? 'a measurement or an identifier' : 'an identifier';
  return new InconclusiveSample(
    `Column "${name}" looks like ${likeness}, not a class: it has ${distinct}. Choose a column with a few repeated values.`,
    {
      place: { column: name },
      remedies,
    },
  );
}

/** Refuses a class column in which nearly every row has a value of its own. */
export function checkLabel(columns: Profile[], field: number, { coverage }: StackedTable): void {
  const column = columns[field];
  const { name, distinct: size, filled } = column;
  const others = (): Remedy[] =>
    columns
      .filter((other) => other !== column && hasFewValues(other))
      .slice(0, MOST_REMEDIES)
      .map(asClass);
  if (coverage === 'all' && column.kind === 'empty') {
    throw new Refusal(`Column "${name}" is empty, so no row has a class.`, {
      place: { column: name },
      remedies: others(),
    });
  }
  if (size === filled ? filled >= 3 : coverage === 'all' && filled >= 10 && column.isNearlyDistinct) {
    const distinct = `${grouped(size)} different values in ${grouped(filled)} ${coverage === 'all' ? '' : 'sampled '}rows`;
    throw identifierAsClass(name, distinct, column.kind === 'number' && !column.isWhole, others());
  }
}

function isConstantPerFile({ previews, fields }: StackedTable, column: number): boolean {
  return previews.every(
    ({ sample }, file) => new Set(sample.map((row) => cleanText(row[fields[file][column]]))).size === 1,
  );
}

function noClassColumn(table: StackedTable, columns: Profile[], { fields }: ClassGuess): Refusal {
  const question = 'Which column holds the class?';
  const perFile = table.previews.length > 1 ? [PER_FILE] : [];
  if (fields.length > 0) {
    const names = listed(fields.map((field) => columns[field].name));
    const candidates = fields.length > 1 ? `It could be any of ${names}` : `It could be ${names}`;
    return new InconclusiveSample(
      `The class column of ${table.title} is not clear. ${candidates}. Say which column holds the class.`,
      {
        question,
        remedies: [...fields.slice(0, MOST_REMEDIES).map((field) => asClass(columns[field])), ...perFile],
      },
    );
  }
  const misnamed = columns.findIndex(({ name, skimmed }) => !skimmed && classRank(name) === 3);
  if (misnamed >= 0) checkLabel(columns, misnamed, table);
  const repeating = [...columns.keys()].filter(
    (field) =>
      !columns[field].skimmed && columns[field].counts.size > 1 && 2 * columns[field].distinct <= columns[field].filled,
  );
  repeating.sort((a, b) => columns[a].counts.size - columns[b].counts.size);
  const remedies = repeating.slice(0, MOST_REMEDIES).map((field) => asClass(columns[field]));
  const inRows = { title: 'The variables are in rows', options: { transpose: true } };
  if (table.previews[0].grid && table.previews[0].estimatedRows < columns.length) {
    const message = `No column of ${table.title} looks like a class, and it has more columns than rows. If its variables are in rows, say so; otherwise say which column holds the class.`;
    return new InconclusiveSample(message, {
      question: 'Where are the classes?',
      remedies: [inRows, ...remedies],
      needsLabels: true,
    });
  }
  return new InconclusiveSample(
    `No column of ${table.title} looks like a class, which has a few repeated values. ` +
      'Say which column holds the class, or select one file for each class.',
    { remedies, needsLabels: true, ...(repeating.length > 0 && { question }) },
  );
}

/** Several files are the classes unless a column is. Null where one is; a question where one may be. */
function filesAsClasses(
  table: StackedTable,
  columns: Profile[],
  open: number[],
  { fields, rule }: ClassGuess,
): ClassColumn | null {
  const candidates = fields.slice(0, MOST_REMEDIES).map((field) => columns[field]);
  const [best] = candidates;
  if (
    best === undefined ||
    best.counts.size < 2 ||
    ((rule === 'none' || rule === 'sole') && candidates.every(({ kind }) => kind !== 'text'))
  )
    return { field: -1 };
  const areSamples = classRank(best.name) === 0 && rule !== 'declared' && candidates.every(namesSamples);
  if (areSamples && idHeader(best.name)) return { field: -1 };
  if (fields.length === 1 && rule !== 'none' && !(areSamples && best.kind === 'text')) {
    const byPlaceAlone = best.kind !== 'text' && (rule === 'last' || rule === 'first');
    if (!byPlaceAlone || isConstantPerFile(table, fields[0])) return null;
    // In a few rows, or among columns like it, a column of few values is no sign of a class.
    const measured = open.filter((field) => columns[field].kind === 'number' && !hasFewValues(columns[field]));
    if (table.sample.length < FEW_ROWS || 2 * measured.length < open.length - 1) {
      const message = `Each file was taken as one class, and "${best.name}" as a measurement.`;
      return { field: -1, notice: { level: 'info', assumed: true, message, remedies: [asClass(best)] } };
    }
  }
  const names = listed(candidates.map(({ name }) => name));
  throw new InconclusiveSample(`The classes could be the files themselves, or the values of ${names}. Say which.`, {
    question: 'Where are the classes?',
    remedies: [PER_FILE, ...candidates.map(asClass)],
  });
}

/** Guesses where the classes are: in one of the `open` columns, or in the files' names. */
export function chooseLabel(
  table: StackedTable,
  columns: Profile[],
  open: number[],
  options: ReadingOptions,
): ClassColumn {
  const { previews, coverage, names, header } = table;
  const { classColumns } = previews[0];
  if (classColumns) open = open.filter((field) => classColumns.includes(names[field]));
  if (classColumns?.length === 1 && open.length === 1) return { field: open[0] };
  const declared = new Set(previews[0].nominal);
  const nominal = new Set(open.filter((field) => declared.has(names[field])));
  const guess = guessClass(columns, { open, nominal, coverage, headed: header !== null });
  const { fields, rule, rivals = [] } = guess;
  const [field] = fields;

  const perFile =
    previews.length > 1 && options.classPerFile === undefined && filesAsClasses(table, columns, open, guess);
  if (perFile) return perFile;
  if (fields.length !== 1 || rule === 'none') throw noClassColumn(table, columns, guess);
  if (rule === 'header' || rule === 'declared') return { field };
  const remedies = [
    ...(previews.length > 1 ? [PER_FILE] : []),
    ...rivals.slice(0, 3).map((other) => asClass(columns[other])),
  ];
  if (remedies.length === 0) return { field };
  const message = `"${names[field]}" was taken as the class, as it is ${BECAUSE[rule]}.`;
  return { field, notice: { level: 'info', assumed: true, message, place: { column: names[field] }, remedies } };
}
