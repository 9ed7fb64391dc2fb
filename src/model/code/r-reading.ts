import {
  BELOW_SIGNS,
  PLAIN_NUMBER,
  STATED_LIMIT,
  UNSTATED_LIMIT,
  WITH_COMMA,
  WITH_POINT,
} from '../../contract/cell-patterns';
import type { DetectedSchema, DropCause, Feature, ReadReport } from '../../contract/reading';
import type { Result } from '../../contract/result';
import { sum } from '../../kernels/dense';
import { NO_GROUP, usedRows, type UsedRows } from '../used-rows';
import { patternOf } from './pattern';
import { rText, rVector } from './r-text';

type TextDialect = NonNullable<DetectedSchema['dialect']>;

/** Causes for which a whole line is passed over, whatever its cells hold. */
const LINE_CAUSES: DropCause[] = ['totals', 'field count', 'unclosed quote'];

/** The lines below the header that hold no row of the table. */
function linesPassedOver({ skippedLines, problems }: ReadReport, { headerLines }: TextDialect): number[] {
  const whole = [...skippedLines, ...problems.filter(({ place }) => place.column === undefined)];
  return [...new Set(whole.map(({ place }) => place.line ?? 0))].filter((line) => line > headerLines);
}

/** Why R could not read the rows that the analysis read, as the end of "this analysis ...". */
export function readingObstacle({ reading, files, fromSummaries, candidates }: Result): string | null {
  const { dialect, dropped, classNames } = reading;
  if (fromSummaries) return 'is of class summaries';
  if (files.length > 1) return 'is of several files';
  if (reading.transposed) return 'is of a file with variables in rows';
  if (reading.reshaped || reading.labelsFrom) return 'is of a table whose classes are not one whole column of its file';
  if (!dialect) return 'is of a file in another format';
  const words = [...classNames, ...candidates.flatMap(({ levels = [] }) => levels)];
  if (dialect.delimiter === ' ' && words.some((word) => word.includes(' ')))
    return 'is of a file with spaces both between its cells and inside them';
  const passedOver = sum(dropped.filter(({ cause }) => LINE_CAUSES.includes(cause)).map(({ count }) => count));
  return passedOver > linesPassedOver(reading, dialect).length ? 'passes over too many lines to list' : null;
}

function withoutDoubledTabs(width: number): string[] {
  return [
    '# In a row with too many fields, tabs were doubled to line the columns up.',
    `long <- lengths(strsplit(lines, "\\t")) > ${width}`,
    'lines[long] <- gsub("\\t+", "\\t", lines[long])',
  ];
}

function tableLines(path: string, reading: ReadReport, dialect: TextDialect): string[] {
  const { delimiter, headerLines, encoding } = dialect;
  const width = reading.columns.length;
  const passedOver = linesPassedOver(reading, dialect);
  const connection = `file(${rText(path)}, encoding = ${rText(/^utf-?8$/i.test(encoding) ? 'UTF-8-BOM' : encoding)})`;
  return [
    `lines <- readLines(${connection}, warn = FALSE)`,
    ...(passedOver.length > 0 ? [`lines[${rVector(passedOver)}] <- "" # summaries, comments and broken rows`] : []),
    `lines <- lines[seq_along(lines) > ${headerLines}]`,
    ...(delimiter === '\t' ? withoutDoubledTabs(width) : []),
    '# Columns go by position.',
    `cells <- read.table(text = lines, sep = ${rText(delimiter === ' ' ? '' : delimiter)}, ` +
      `quote = "\\"", comment.char = "", colClasses = "character",`,
    `  na.strings = character(), col.names = paste0("V", 1:${width + 1}), fill = TRUE, flush = TRUE)`,
    'cells <- cells[!grepl("^\\\\s*#(\\\\s|$)", cells[[1]]), ]',
    `word <- function(at) sub("^'(.*)'$", "\\\\1", trimws(cells[[at]], whitespace = ${rText('[\\h\\v\u200b]')}))`,
  ];
}

const pattern = (expression: RegExp): string => rText(patternOf(expression));

/** As table/values/numbers.ts and limits.ts read a cell. */
const NUMBER_LINES = [
  'has <- function(pattern, text) grepl(pattern, text, perl = TRUE)',
  'swap <- function(text, from, to) gsub(from, to, text, perl = TRUE)',
  '# `mark` is the decimal mark. It decides only where both would fit, as in 1,234.',
  'spelled <- function(text, mark, unit) {',
  '  text <- ifelse(endsWith(text, unit) & has("^\\\\D", unit), substr(text, 1, nchar(text) - nchar(unit)), text)',
  `  text <- trimws(swap(swap(chartr(${rText('！-～')}, "!-~", text), ${rText('[−–]')}, "-"), "\\\\h", " "))`,
  `  text <- swap(swap(text, "^\\\\((.+)\\\\)$|^(.+)-$", "-\\\\1\\\\2"), ${rText('^([+-]?)[$€£¥₹₩] ?| ?[%$€£¥₹₩]$')}, "\\\\1")`,
  `  text <- swap(text, ${rText('(?i)(\\d\\.\\d*)d(?=[+-]\\d)')}, "\\\\1e")`,
  `  point <- ifelse(has(${pattern(PLAIN_NUMBER)}, text) |`,
  `    has(${pattern(WITH_POINT)}, text),`,
  `    swap(text, ${rText("[, '’]")}, ""), NA)`,
  `  comma <- ifelse(has(${pattern(WITH_COMMA)}, text),`,
  `    chartr(",", ".", swap(text, ${rText("[. '’]")}, "")), NA)`,
  '  as.numeric(ifelse(is.na(point) | (mark == "," & !is.na(comma)), comma, point))',
  '}',
  '# A value below a detection limit counts as half of it, and one above a limit as the limit.',
  'number <- function(at, mark, unit = "", codes = c(), below = NA, limits = TRUE) {',
  '  text <- word(at)',
  '  value <- spelled(text, mark, unit)',
  `  stated <- limits & has(${pattern(STATED_LIMIT)}, text)`,
  `  limit <- spelled(swap(text[stated], ${pattern(STATED_LIMIT)}, "\\\\2"), mark, unit)`,
  `  value[stated] <- limit / ifelse(limit > 0 & has(${rText(`^[${BELOW_SIGNS}]`)}, text[stated]), 2, 1)`,
  `  value[has(${pattern(UNSTATED_LIMIT)}, text)] <- below`,
  '  replace(value, value %in% codes, NA)',
  '}',
];

const forms = (names: string[]): string[] => [...new Set(names.flatMap((name) => [name, name.normalize('NFD')]))];
const anyOf = (names: string[]): string => rVector(forms(names).map(rText));

/** From the class column to the factor `y`. */
function classLines({ reading, classes }: Result, column: string, { unknown, merges }: UsedRows): string[] {
  const numberOf = (label: string): number | string => {
    const name = merges.find(({ from }) => from === label)?.to ?? label;
    return unknown.includes(label) ? 'NA' : classes.findIndex((entry) => entry.name === name) + 1 || 'NA';
  };
  const labels = [...new Set([...unknown, ...merges.map(({ from }) => from), ...reading.classNames])].flatMap((label) =>
    forms([label]).map((form) => ({ form, number: numberOf(label) })),
  );
  return [
    `labels <- ${rVector(labels.map(({ form }) => rText(form)))}`,
    `typed <- match(swap(${column}, "\\u00a0", " "), labels)`,
    `y <- factor(${rVector(labels.map(({ number }) => number))}[typed], 1:${classes.length}, ` +
      `${rVector(classes.map(({ name }) => rText(name)))})`,
  ];
}

/** Lines that leave the features in `x` and the classes in `y`, or stop if R finds other rows. */
export function readingLines(result: Result, path: string): string[] {
  const { reading, rowsUsed, options } = result;
  const dialect = reading.dialect!;
  const used = usedRows(result);
  const { features, others, group } = used;
  const positions = new Map(reading.columns.map(({ name }, at) => [name, at + 1]));
  const word = (column: string): string => `word(${positions.get(column)})`;
  const otherDecimal = new Set(dialect.otherDecimal?.map((field) => reading.columns[field].name));

  function value({ column, level, levels = [], unit, missing, belowLimit }: Feature): string {
    if (level !== undefined)
      return `ifelse(${word(column)} %in% ${anyOf(levels)}, as.numeric(${word(column)} %in% ${anyOf([level])}), NA)`;
    const given = [
      positions.get(column),
      otherDecimal.has(column) === (dialect.decimal === '.') ? '","' : '"."',
      unit && `unit = ${rText(unit)}`,
      missing && `codes = ${rVector(missing)}`,
      belowLimit !== undefined && `below = ${belowLimit}`,
      options.asTyped?.includes('limits') && 'limits = FALSE',
    ];
    return `number(${given.filter(Boolean).join(', ')})`;
  }
  const columns = (some: Feature[]): string => `cbind(\n  ${some.map(value).join(',\n  ')}\n)`;

  return [
    ...tableLines(path, reading, dialect),
    ...NUMBER_LINES,
    '',
    `x <- ${columns(features)}`,
    `colnames(x) <- ${rVector(features.map(({ name }) => rText(name)))}`,
    ...classLines(result, word(result.label ?? ''), used),
    'used <- !is.na(y) & rowSums(!is.finite(x)) == 0',
    ...(others.length > 0 ? [`used <- used & rowSums(!is.finite(${columns(others)})) == 0`] : []),
    ...(group === null ? [] : [`used <- used & !${word(group)} %in% ${anyOf(NO_GROUP)}`]),
    `if (sum(used) != ${rowsUsed}) stop("R reads ", sum(used), " usable rows, and LDA Workbench read ${rowsUsed}.")`,
    'x <- x[used, , drop = FALSE]',
    'y <- y[used]',
  ];
}
