import { Refusal } from '../../contract/notice';
import { listed } from '../../contract/phrases';
import type { Feature } from '../../contract/reading';

export type Engine = 'duckdb' | 'spark';

/** All that differs between the engines. */
export interface Dialect {
  title: string;
  name(identifier: string): string;
  text(value: string): string;
  textType: string;
  /** Every column of a table, as one value. */
  record(table: string): string;
}

export const DIALECTS: Record<Engine, Dialect> = {
  duckdb: {
    title: 'DuckDB',
    name: (identifier) => `"${identifier.replaceAll('"', '""')}"`,
    text: (value) => `'${value.replaceAll("'", "''")}'`,
    textType: 'VARCHAR',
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
    text: (value) => `'${value.replace(/['\\]/g, '\\$&').replaceAll('${', '\\u0024{')}'`,
    textType: 'STRING',
    record: (table) => `STRUCT(${table}.*)`,
  },
};

/** The placeholder for the user's table, and the alias by which the queries refer to it. */
export const DEFAULT_TABLE = 'your_table';
export const INPUT = 'lda_input';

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

/** A feature's value; NULL for a gap, a NaN, an infinity or an unseen category. */
export function featureValue(dialect: Dialect, { column, level, levels = [] }: Feature): string {
  if (level === undefined) {
    // Both engines order NaN above every number.
    const number = `TRY_CAST(${INPUT}.${dialect.name(column)} AS DOUBLE)`;
    return `CASE WHEN ABS(${number}) < 1e308 THEN ${number} END`;
  }
  const text = cleanTextOf(dialect, column);
  const [one, known] = [spellings(dialect, [level]), spellings(dialect, levels)];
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

export function select(columns: readonly string[], from: string, indent = ''): string {
  return `${indent}SELECT\n${columns.map((column) => `${indent}  ${column}`).join(',\n')}\n${indent}FROM ${from}`;
}
