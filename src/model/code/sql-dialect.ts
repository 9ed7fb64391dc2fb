import { UNSTATED_LIMIT } from '../../contract/cell-patterns';
import { Refusal } from '../../contract/notice';
import { listed } from '../../contract/phrases';
import type { Feature } from '../../contract/reading';
import { patternOf } from './pattern';

export type Engine = 'duckdb' | 'spark';

/** All that differs between the engines. */
export interface Dialect {
  title: string;
  name(identifier: string): string;
  /** For a column that the query makes, whose name may bend. */
  heading(title: string): string;
  text(value: string): string;
  textType: string;
  /** The function that tells whether a text matches a regular expression. */
  matches: string;
  /** Every column of a table, as one value. */
  record(table: string): string;
}

export const DIALECTS: Record<Engine, Dialect> = {
  duckdb: {
    title: 'DuckDB',
    name: (identifier) => `"${identifier.replaceAll('"', '""')}"`,
    heading: (title) => DIALECTS.duckdb.name(title),
    text: (value) => `'${value.replaceAll("'", "''")}'`,
    textType: 'VARCHAR',
    matches: 'REGEXP_MATCHES',
    record: (table) => table,
  },
  // Spark expands ${variables} anywhere in a query, before parsing it. Only in a string can they be escaped.
  spark: {
    title: 'Spark SQL',
    name: (identifier) => {
      if (identifier.includes('${')) {
        throw new Refusal(`Spark would read part of ${listed([identifier])} as a variable. Rename it without "\${".`);
      }
      return `\`${identifier.replaceAll('`', '``')}\``;
    },
    heading: (title) => DIALECTS.spark.name(title.replaceAll('${', '$ {')),
    text: (value) => `'${value.replace(/['\\]/g, '\\$&').replaceAll('${', '\\u0024{')}'`,
    textType: 'STRING',
    matches: 'REGEXP_LIKE',
    record: (table) => `STRUCT(${table}.*)`,
  },
};

/** The alias of the user's table, and the FROM in which they name it. */
export const INPUT = 'lda_input';
export const SOURCE = `your_table AS ${INPUT}`;

/** With an exponent, both engines read a literal as a double and not as a decimal. */
export function double(value: number): string {
  return value < 0 ? `(${value.toExponential()})` : value.toExponential();
}

export function cleanTextOf(dialect: Dialect, column: string): string {
  return `TRIM(CAST(${INPUT}.${dialect.name(column)} AS ${dialect.textType}))`;
}

/** For IN: each text with its accents in both Unicode forms, since Spark cannot normalize. */
export function spellings(dialect: Dialect, texts: readonly string[]): string {
  const forms = new Set(texts.flatMap((text) => [text, text.normalize('NFD')]));
  return `(${[...forms].map(dialect.text).join(', ')})`;
}

/** Engines load a column of yes and no, or T and F, as booleans, which then read "true" and "false". */
export function booleanSpellings(texts: readonly string[]): { from: string; to: string }[] {
  const [yes, no] = [/^(true|t|yes|y)$/i, /^(false|f|no|n)$/i].map((word) => texts.find((text) => word.test(text)));
  if (texts.length !== 2 || yes === undefined || no === undefined) return [];
  return [
    { from: 'true', to: yes },
    { from: 'false', to: no },
  ].filter(({ from, to }) => from !== to);
}

function numberOf(dialect: Dialect, { column, unit, missing = [], belowLimit }: Feature): string {
  const text = cleanTextOf(dialect, column);
  const plain = `TRY_CAST(${INPUT}.${dialect.name(column)} AS DOUBLE)`;
  const number = unit ? `COALESCE(${plain}, TRY_CAST(REPLACE(${text}, ${dialect.text(unit)}, '') AS DOUBLE))` : plain;
  // A column of single precision holds a code such as 999.9 only to 7 digits.
  const codes = missing.map((code) => `ABS(${number} - ${double(code)}) > ${double(1e-7 * Math.abs(code))}`);
  // Both engines order NaN above every number.
  const isUsable = [`ABS(${number}) < 1e308`, ...codes].join(' AND ');
  const isBelow = `${dialect.matches}(${text}, ${dialect.text(patternOf(UNSTATED_LIMIT))})`;
  const below = belowLimit === undefined ? '' : ` WHEN ${isBelow} THEN ${double(belowLimit)}`;
  return `CASE WHEN ${isUsable} THEN ${number}${below} END`;
}

/** A feature's value; NULL for a missing value or its code, an infinity, other text or an unseen category. */
export function featureValue(dialect: Dialect, feature: Feature): string {
  const { column, level, levels = [] } = feature;
  if (level === undefined) return numberOf(dialect, feature);
  const text = cleanTextOf(dialect, column);
  const aliases = booleanSpellings(levels);
  const [one, known] = [[level], levels].map((texts) =>
    spellings(dialect, [...texts, ...aliases.filter(({ to }) => texts.includes(to)).map(({ from }) => from)]),
  );
  return `CASE WHEN ${text} IN ${one} THEN 1e0 WHEN ${text} IN ${known} THEN 0e0 END`;
}

/** Both engines ignore case in names, so one column would be read in place of the other. */
export function refuseCaseTwins(columns: readonly string[]): void {
  const seen = new Map<string, string>();
  for (const column of columns) {
    const twin = seen.get(column.toLowerCase()) ?? column;
    if (twin !== column) throw new Refusal(`SQL cannot tell the columns ${listed([twin, column])} apart. Rename one.`);
    seen.set(column.toLowerCase(), column);
  }
}

const LONGEST_CHAIN = 16;

/** Joins by an operator, bracketing long chains as a tree: parsers limit how deep an expression may be. */
export function chained(terms: readonly string[], operator: string): string {
  if (terms.length <= LONGEST_CHAIN) return terms.join(` ${operator} `);
  const half = Math.ceil(terms.length / 2);
  return `(${chained(terms.slice(0, half), operator)})\n      ${operator} (${chained(terms.slice(half), operator)})`;
}

/** One column to a line, but for those that are only passed on. */
export function select(columns: readonly string[], from: string, indent = ''): string {
  const isBare = (column = ' '): boolean => !column.includes(' ');
  const placed = columns.map(
    (column, at) => (isBare(column) && isBare(columns[at - 1]) ? ' ' : `\n${indent}  `) + column,
  );
  return `${indent}SELECT${placed.join(',')}\n${indent}FROM ${from}`;
}
