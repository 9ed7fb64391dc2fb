import { parseArgs } from 'node:util';
import { checkOptions } from '../contract/check-options';
import { Refusal } from '../contract/notice';
import type { Options } from '../contract/options';
import { FLAGS, OPTION_KEYS, optionHelp } from './flags';

/** The flags that are not options of the analysis: the name of the value, if any, and the help. */
const COMMAND_FLAGS = {
  test: ['FILE', 'Also test the model on this file, matched by column name.'],
  'test-labels': ['FILE', "The test rows' classes are in this file."],
  json: [null, 'Print the Result as JSON.'],
  markdown: [null, 'Print the report as Markdown.'],
  steps: [null, "Put the textbook's steps in the text or Markdown report."],
  code: ['LANGUAGE', 'Print code instead of the report: python, duckdb, spark or r.'],
  'summary-query': ['ENGINE', 'Print the query that makes class summaries: duckdb or spark.'],
  output: ['OUT', 'Write what would be printed to this file, as UTF-8.'],
  html: ['OUT', 'Write the whole report as one HTML file.'],
  rows: ['OUT', "Write every row's scores, posteriors and prediction as CSV."],
  'save-model': ['OUT', 'Write the model, for "classify".'],
  'save-analysis': ['OUT', 'Write the files and options as a *.lda.json.'],
  threads: ['N', 'Use this many threads on large files.'],
  help: [null, 'Print this help.'],
  version: [null, 'Print the version.'],
} as const;

export interface Arguments {
  positionals: string[];
  options: Options;
  flags: Partial<Record<keyof typeof COMMAND_FLAGS, string>>;
}

export function helpText(): string {
  const own = Object.entries(COMMAND_FLAGS).map(([name, [value, help]]) => [`--${name} ${value ?? ''}`, help]);
  const lines = (entries: string[][]): string =>
    entries.map(([usage, help]) => `  ${usage.padEnd(32)}${help}\n`).join('');
  return (
    'Usage: lda-workbench FILE... [FLAG]...     a table, a file per class, a folder, or a saved *.lda.json\n' +
    '       lda-workbench classify MODEL FILE   CSV on standard output\n\n' +
    `COL is a column's name or else its number, from 1. A flag with "..." can be repeated.\n\n${lines(optionHelp())}\n${lines(own)}`
  );
}

export function readArguments(args: string[]): Arguments {
  const takesValue = new Map([
    ...OPTION_KEYS.map((key) => [FLAGS[key].name, FLAGS[key].value !== undefined] as const),
    ...Object.entries(COMMAND_FLAGS).map(([name, [value]]) => [name, value !== null] as const),
  ]);
  const config = Object.fromEntries(
    [...takesValue].map(([name, value]) => [name, { type: value ? 'string' : 'boolean' } as const]),
  );
  // Strict parsing would refuse values that start with a minus, such as a threshold or a class.
  const { tokens, positionals } = parseArgs({
    args,
    options: { ...config, help: { type: 'boolean', short: 'h' } },
    strict: false,
    tokens: true,
  });
  const given = new Map<string, string[]>();
  for (const token of tokens) {
    if (token.kind !== 'option') continue;
    const name = token.name.replace(/^no-/, '');
    const negated = name !== token.name;
    if (!takesValue.has(name) || (negated && takesValue.get(name)))
      throw new Refusal(`There is no flag ${token.rawName}. See --help.`);
    const hasValue = token.value !== undefined && (token.inlineValue || !token.value.startsWith('--'));
    if (takesValue.get(name) !== hasValue)
      throw new Refusal(`${token.rawName} ${hasValue ? 'takes no' : 'needs a'} value. See --help.`);
    given.set(name, [...(given.get(name) ?? []), token.value ?? String(!negated)]);
  }
  const options = OPTION_KEYS.flatMap((key) => {
    const texts = given.get(FLAGS[key].name);
    return texts ? [[key, FLAGS[key].read(texts)]] : [];
  });
  const flags = Object.entries(COMMAND_FLAGS).map(([name, [value]]) => {
    const text = given.get(name)?.at(-1);
    return [name, value === null && text === 'false' ? undefined : text];
  });
  return { positionals, options: checkOptions(Object.fromEntries(options)), flags: Object.fromEntries(flags) };
}
