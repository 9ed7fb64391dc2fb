import { LIMITS } from '../contract/limits';
import { Refusal } from '../contract/notice';
import { counted, grouped } from '../contract/phrases';
import type { Result } from '../contract/result';
import { SUMMARY_HEADERS } from '../contract/summaries';
import {
  booleanSpellings,
  chained,
  cleanTextOf,
  DIALECTS,
  double,
  featureValue,
  INPUT,
  refuseCaseTwins,
  select,
  SOURCE,
  spellings,
  type Dialect,
  type Engine,
} from './code/sql-dialect';
import { NO_GROUP, usedRows, type UsedRows } from './used-rows';

const PLAIN_NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
/** What a class column holds for "no class", in lower case. */
const NO_CLASS = ['', '?', '.', 'na', 'n/a', '#n/a', '<na>', 'nan', 'null', '\\n'];

/** A row's class, or NULL. The table may be larger than the file, so a class that the file lacks is kept. */
function classExpression(dialect: Dialect, column: string, result: Result, { unknown, merges }: UsedRows): string {
  const text = `TRIM(REPLACE(${cleanTextOf(dialect, column)}, CHR(160), ' '))`;
  const known = result.reading.classNames;
  const isOdd = (name: string): boolean => NO_CLASS.includes(name.toLowerCase()) || name !== name.normalize('NFD');
  const renames = [
    ...merges,
    ...booleanSpellings(known),
    ...known.filter(isOdd).map((name) => ({ from: name, to: name })),
  ];
  const isClass = (name: string): boolean =>
    !unknown.includes(name) && (known.includes(name) || !NO_CLASS.includes(name.toLowerCase()));
  // A column of numbers spells 1 as 1.0, and 01 as 1, so its labels are matched by value.
  const cell = `${INPUT}.${dialect.name(column)}`;
  const isNumeric = `LOWER(TYPEOF(${cell})) <> ${dialect.text(dialect.textType.toLowerCase())}`;
  const byValue = [...new Set([...unknown, ...merges.map(({ from }) => from), ...known])]
    .filter((name) => PLAIN_NUMBER.test(name) && Number.isFinite(Number(name)))
    .map((name) => {
      const to = unknown.includes(name) ? name : (merges.find(({ from }) => from === name)?.to ?? name);
      return `WHEN ${isNumeric} AND TRY_CAST(${text} AS DOUBLE) = ${double(Number(name))} THEN ${isClass(to) ? dialect.text(to) : 'NULL'}`;
    });
  const branches = [
    ...byValue,
    ...(unknown.length > 0 ? [`WHEN ${text} IN ${spellings(dialect, unknown)} THEN NULL`] : []),
    ...renames.map(
      ({ from, to }) => `WHEN ${text} IN ${spellings(dialect, [from])} THEN ${isClass(to) ? dialect.text(to) : 'NULL'}`,
    ),
    `WHEN LOWER(${text}) NOT IN ${spellings(dialect, NO_CLASS)} THEN ${text}`,
  ];
  return `CASE\n      ${branches.join('\n      ')}\n    END`;
}

/** The aggregates that summarize a class. */
interface Aggregates {
  count: string;
  mean(x: string): string;
  covariance(x: string, y: string): string;
}

const UNWEIGHTED: Aggregates = {
  count: 'COUNT(*)',
  mean: (x) => `AVG(${x})`,
  covariance: (x, y) => `COVAR_SAMP(${x}, ${y})`,
};

/** Products are of deviations from the class mean, which keeps their digits. A bad weight spoils the count, so that the summary is refused. */
const WEIGHTED: Aggregates = {
  count: 'CASE WHEN MIN(w) > 0 AND MAX(w - FLOOR(w)) = 0 THEN SUM(w) ELSE -1 END',
  mean: (x) => `SUM(w * ${x}) / SUM(w)`,
  covariance: (x, y) => `SUM(w * d${x} * d${y}) / NULLIF(SUM(w) - 1, 0)`,
};

/** The one GROUP BY query whose result, saved as a file, can be analyzed in place of the rows. */
export function summaryQuery(result: Result, engine: Engine): string {
  if (result.fromSummaries)
    throw new Refusal('This table already holds class summaries. Analyze a sample of the rows.');
  const dialect = DIALECTS[engine];
  const used = usedRows(result);
  const { features, others, group } = used;
  const width = 2 + (features.length * (features.length + 3)) / 2;
  if (width > LIMITS.columns) {
    throw new Refusal(
      `The summary of ${counted(features.length, 'feature')} would have ${grouped(width)} columns, ` +
        `and up to ${grouped(LIMITS.columns)} can be read. Use fewer features.`,
    );
  }
  const label = result.label ?? SUMMARY_HEADERS.class;
  const needed = [...features, ...others];
  const weight = result.reading.columns.find(({ role }) => role === 'weight')?.name;
  const { count, mean, covariance } = weight === undefined ? UNWEIGHTED : WEIGHTED;
  refuseCaseTwins([label, ...needed.map(({ column }) => column), ...(weight === undefined ? [] : [weight])]);

  const read = [
    `${classExpression(dialect, label, result, used)} AS label`,
    ...needed.map((feature, at) => `${featureValue(dialect, feature)} AS x${at + 1}`),
    ...(weight === undefined ? [] : [`${featureValue(dialect, { name: weight, column: weight })} AS w`]),
  ];
  const isGrouped =
    group === null ? '' : `\n  WHERE ${cleanTextOf(dialect, group)} NOT IN ${spellings(dialect, NO_GROUP)}`;
  const summaries = [
    `label AS ${dialect.name(SUMMARY_HEADERS.class)}`,
    `${count} AS ${dialect.name(SUMMARY_HEADERS.count)}`,
    ...features.map(({ name }, at) => `${mean(`x${at + 1}`)} AS ${dialect.name(SUMMARY_HEADERS.mean(name))}`),
    ...features.flatMap((first, row) =>
      features.slice(row).map((second, past) => {
        const header = dialect.name(SUMMARY_HEADERS.covariance(first.name, second.name));
        return `${covariance(`x${row + 1}`, `x${row + past + 1}`)} AS ${header}`;
      }),
    ),
  ];
  const names = result.classes.map(({ name }) => name);
  const conditions = [
    result.options.classes ? `label IN ${spellings(dialect, names)}` : 'label IS NOT NULL',
    ...needed.map((_, at) => `x${at + 1} IS NOT NULL`),
    ...(weight === undefined ? [] : ['w <> 0']),
  ];
  const where = `WHERE ${chained(conditions, 'AND')}`;
  const deviations = features.map(
    (_, at) => `x${at + 1} - SUM(w * x${at + 1}) OVER lda_class / SUM(w) OVER lda_class AS dx${at + 1}`,
  );
  const centred = `, lda_centred AS (\n${select(['*', ...deviations], 'lda_rows', '  ')}\n  ${where}\n  WINDOW lda_class AS (PARTITION BY label)\n)`;
  return [
    `-- Class summaries for LDA Workbench, on ${dialect.title}. Replace your_table with your own.`,
    '-- Save the result as CSV or Parquet, and analyze that file.',
    ...(result.label === null ? [`-- The table needs a column named "${label}" that holds each row's class.`] : []),
    `WITH lda_rows AS (\n${select(read, SOURCE, '  ')}${isGrouped}\n)${weight === undefined ? '' : centred}`,
    weight === undefined ? `${select(summaries, 'lda_rows')}\n${where}` : select(summaries, 'lda_centred'),
    'GROUP BY label\n',
  ].join('\n');
}
