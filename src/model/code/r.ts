import { METHOD_TRAITS } from '../../contract/methods';
import { Refusal } from '../../contract/notice';
import type { DetectedSchema, Feature } from '../../contract/reading';
import type { Result } from '../../contract/result';
import { NO_GROUP, usedRows } from '../used-rows';

/** MASS calls a feature constant where its deviation is below this, whatever its units. */
const MASS_TOLERANCE = 1e-4;

/** In ASCII, so that the script reads the same in every locale. */
function text(value: string): string {
  const escaped = (character: string): string => `\\U{${character.codePointAt(0)?.toString(16)}}`;
  return `"${value.replace(/["\\]/g, '\\$&').replace(/[^ -~]/gu, escaped)}"`;
}

function vector(items: (string | number)[]): string {
  return `c(${items.join(', ')})`;
}

function obstacle({ method, shrinkage, settings, reading, files, fromSummaries }: Result): string | null {
  if (!METHOD_TRAITS[method].isLinear) return 'uses a covariance per class';
  if (shrinkage > 0) return 'uses shrinkage';
  if (settings.pooling === 'equal') return 'pools the covariances equally';
  if (fromSummaries) return 'is of class summaries';
  if (files.length > 1) return 'is of several files';
  if (reading.transposed) return 'is of a file with variables in rows';
  if (reading.reshaped) return 'is of a table whose classes are not one whole column of its file';
  return reading.format === 'delimited' ? null : 'is of a file in another format';
}

function withoutDoubledTabs(width: number): string[] {
  return [
    '# In a row with too many fields, tabs were doubled to line the columns up.',
    `long <- lengths(strsplit(lines, "\\t")) > ${width}`,
    'lines[long] <- gsub("\\t+", "\\t", lines[long])',
  ];
}

function readingLines(path: string, { dialect, columns }: DetectedSchema): string[] {
  if (!dialect) return [];
  const { delimiter, decimal, headerLines, encoding } = dialect;
  const [thousands, mark] = decimal === '.' ? [',', '.'] : ['.', ','];
  const connection = `file(${text(path)}, encoding = ${text(/^utf-?8$/i.test(encoding) ? 'UTF-8-BOM' : encoding)})`;
  return [
    `lines <- readLines(${connection}, warn = FALSE)`,
    `lines <- lines[seq_along(lines) > ${headerLines}]`,
    ...(delimiter === '\t' ? withoutDoubledTabs(columns.length) : []),
    '# Columns go by position. The extra one catches rows with too many fields.',
    `cells <- read.table(text = lines, sep = ${text(delimiter.trim() === '' && delimiter !== '\t' ? '' : delimiter)}, ` +
      `quote = "\\"", comment.char = "", colClasses = "character",`,
    `  na.strings = character(), col.names = paste0("V", 1:${columns.length + 1}), fill = TRUE, flush = TRUE)`,
    `cells <- cells[trimws(cells[[${columns.length + 1}]]) == "" & !grepl("^\\\\s*#(\\\\s|$)", cells[[1]]), ]`,
    'word <- function(at) sub("^\'(.*)\'$", "\\\\1", trimws(cells[[at]]))',
    'number <- function(at) {',
    `  plain <- gsub(${text(`[${thousands}](?=[0-9]{3}($|[^0-9]))|[%$ ]`)}, "", word(at), perl = TRUE)`,
    `  suppressWarnings(as.numeric(chartr(${text(`${mark}−`)}, ".-", plain)))`,
    '}',
  ];
}

/** A script that fits the same rows and columns with MASS, prints its tables, and stops if it disagrees. */
export function rScript(result: Result, path: string): string {
  const reason = obstacle(result);
  if (reason)
    throw new Refusal(`The R script reproduces a plain LDA of one delimited file, and this analysis ${reason}.`);

  const { reading, classes, deviations, eigenvalues, rowsUsed, costs, options } = result;
  const { features, others, group, unknown, merges } = usedRows(result);
  const positions = new Map(reading.columns.map(({ name }, at) => [name, at + 1]));
  const forms = (names: string[]): string =>
    vector([...new Set(names.flatMap((name) => [name, name.normalize('NFD')]))].map(text));
  const value = ({ column, level, levels = [] }: Feature): string => {
    if (level === undefined) return `number(${positions.get(column)})`;
    const word = `word(${positions.get(column)})`;
    return `ifelse(${word} %in% ${forms(levels)}, as.numeric(${word} %in% ${forms([level])}), NA)`;
  };
  const labels = classes.flatMap(({ name }, at) =>
    [name, ...merges.filter(({ to }) => to === name).map(({ from }) => from)]
      .filter((typed) => !unknown.includes(typed))
      .flatMap((typed) => [...new Set([typed, typed.normalize('NFD')])].map((form) => ({ form, number: at + 1 }))),
  );
  const smallest = deviations.reduce((least, deviation) => Math.min(least, deviation));
  const tolerance = smallest < 10 * MASS_TOLERANCE ? `, tol = ${(smallest / 10).toExponential(0)}` : '';
  const needed = others.length > 0 ? `cbind(x, ${others.map(value).join(', ')})` : 'x';
  const axes = `1:${eigenvalues.length}`;

  return [
    '# Reproduces an analysis of LDA Workbench with MASS. Run it with Rscript.',
    'library(MASS)',
    '',
    ...readingLines(path, reading),
    '',
    `x <- cbind(${features.map(value).join(', ')})`,
    `colnames(x) <- ${vector(features.map(({ name }) => text(name)))}`,
    `typed <- match(trimws(gsub("\\u00a0", " ", word(${positions.get(result.label ?? '')}))), ${vector(labels.map(({ form }) => text(form)))})`,
    `y <- factor(${vector(labels.map(({ number }) => number))}[typed], 1:${classes.length}, ` +
      `${vector(classes.map(({ name }) => text(name)))})`,
    `used <- !is.na(y) & rowSums(!is.finite(${needed})) == 0`,
    ...(group === null ? [] : [`used <- used & !word(${positions.get(group)}) %in% ${forms(NO_GROUP)}`]),
    `if (sum(used) != ${rowsUsed}) stop("R reads ", sum(used), " usable rows, and LDA Workbench read ${rowsUsed}.")`,
    'x <- x[used, , drop = FALSE]',
    'y <- y[used]',
    '',
    '# MASS weights the axes by the priors, so they are given only to predict().',
    `fit <- lda(x, y${tolerance})`,
    `priors <- ${vector(classes.map(({ prior }) => prior))}`,
    `eigenvalues <- fit$svd[${axes}]^2 * (nlevels(y) - 1) / (nrow(x) - nlevels(y))`,
    `stopifnot(all.equal(eigenvalues, ${vector(eigenvalues)}, tolerance = 1e-6))`,
    'cat("Eigenvalues, which agree with LDA Workbench:", eigenvalues, "\\n")',
    'cat("Canonical weights; the sign of an axis is arbitrary:\\n")',
    'print(fit$scaling)',
    '',
    ...(costs || options.threshold !== undefined ? ['# These ignore the costs and threshold of the analysis.'] : []),
    'confusion <- function(posterior) table(true = y, predicted = factor(max.col(posterior, "first"), ' +
      '1:nlevels(y), levels(y)))',
    `posterior <- predict(fit, x, prior = priors, dimen = ${result.axesUsed})$posterior`,
    'cat("Training rows:\\n")',
    'print(confusion(posterior))',
    'cat("Leave-one-out, on all axes and these features:\\n")',
    `print(confusion(lda(x, y, prior = priors, CV = TRUE${tolerance})$posterior))`,
    '',
  ].join('\n');
}
