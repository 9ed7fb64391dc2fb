import { METHOD_TRAITS } from '../../contract/methods';
import { Refusal } from '../../contract/notice';
import type { Result } from '../../contract/result';
import type { Transform } from '../../transforms/table';
import type { Classifier } from '../classifier';
import { readingLines, readingObstacle } from './r-reading';
import { rPlaces, rVector } from './r-text';

/** Why MASS cannot reproduce the fit, as the end of "this analysis ...". */
function fitObstacle({ method, shrinkage, settings, reading, robustness }: Result): string | null {
  if (!METHOD_TRAITS[method].isLinear) return 'uses a covariance per class';
  if (shrinkage > 0) return 'uses shrinkage';
  if (settings.pooling === 'equal') return 'pools the covariances equally';
  if (robustness) return 'is a robust fit';
  if (reading.incomplete.filled && reading.incomplete.rows > 0) return 'fills in missing values';
  return reading.columns.some(({ role }) => role === 'weight') ? 'has frequency weights' : null;
}

function transformLines(transform: Transform): string[] {
  const part = `x[, ${rPlaces(transform.columns)}]`;
  const block = `x[, ${rPlaces(transform.columns)}, drop = FALSE]`;
  switch (transform.kind) {
    case 'log':
      return [
        '# The logarithm. A zero counts as half the smallest positive value of its column.',
        `${part} <- log(sweep(${block}, 2, ${rVector(transform.floors)}, pmax))`,
      ];
    case 'asinh':
      return [`${part} <- asinh(sweep(${block}, 2, ${rVector(transform.scales)}, "/"))`];
    case 'centre':
      return [`${part} <- ${block} - rowMeans(${block})`];
    case 'snv':
      return [`${part} <- t(apply(${block}, 1, function(row) if (sd(row) > 0) scale(row) else 0 * row))`];
    case 'derivative': {
      const [{ window }, count] = [transform, transform.columns.length];
      return [
        '# The Savitzky-Golay first derivative of order 2.',
        `${part} <- sapply(1:${count}, function(at) {`,
        `  near <- min(max(at - ${window >> 1}, 1), ${count - window + 1}) + 0:${window - 1}`,
        `  qr.solve(outer(near - at, 0:2, "^"), t(${part}[, near]))[2, ]`,
        '})',
      ];
    }
    case 'pca':
      return [`x <- prcomp(${block}, rank. = ${transform.loadings.rows})$x`];
  }
}

const LEAVE_ONE_OUT = [
  'held_out <- lda(x, y, prior = priors, CV = TRUE, tol = tolerance)$posterior',
  '# MASS gives NaN for a row that is far from every class, or alone in its own. Those are refitted.',
  'for (row in which(!is.finite(rowSums(held_out)))) {',
  '  others <- droplevels(y[-row])',
  '  known <- levels(y) %in% others',
  '  try({',
  '    refit <- lda(x[-row, , drop = FALSE], others, tol = tolerance)',
  '    found <- predict(refit, x[row, , drop = FALSE], prior = priors[known] / sum(priors[known]))$posterior',
  '    held_out[row, ] <- replace(0 * priors, known, found)',
  '  })',
  '}',
];

/** A script that fits the same rows and columns with MASS, prints its tables, and stops if it disagrees. */
export function rScript(result: Result, { transforms, model }: Classifier, path: string): string {
  const reason = readingObstacle(result) ?? fitObstacle(result);
  if (reason)
    throw new Refusal(`The R script reproduces a plain LDA of one delimited file, and this analysis ${reason}.`);

  const { classes, eigenvalues, costs, options, selection, preparation, tuning } = result;
  const wasChosen = selection || preparation?.top || tuning;
  return [
    '# Reproduces an analysis of LDA Workbench with MASS. Run it with Rscript.',
    'library(MASS)',
    '',
    ...readingLines(result, path),
    ...transforms.flatMap(transformLines),
    ...(transforms.length > 0 ? [`x <- x[, ${rPlaces(model.features)}, drop = FALSE]`] : []),
    '',
    '# MASS calls a feature constant where its deviation is below the tolerance, whatever its units.',
    'tolerance <- min(1e-4, apply(x, 2, function(column) sd(column - ave(column, y))) / 10)',
    '# MASS weights the axes by the priors, so they are given only to predict().',
    'fit <- lda(x, y, tol = tolerance)',
    `priors <- ${rVector(classes.map(({ prior }) => prior))}`,
    `eigenvalues <- fit$svd[1:${eigenvalues.length}]^2 * (nlevels(y) - 1) / (nrow(x) - nlevels(y))`,
    `stopifnot(all.equal(eigenvalues, ${rVector(eigenvalues)}, tolerance = 1e-6))`,
    'cat("Eigenvalues, which agree with LDA Workbench:", eigenvalues, "\\n")',
    'cat("Canonical weights; the sign of an axis is arbitrary:\\n")',
    'print(fit$scaling)',
    '',
    ...(costs || options.threshold !== undefined
      ? ['cat("These tables ignore the costs and threshold of the analysis.\\n")']
      : []),
    'confusion <- function(posterior) {',
    '  table(true = y, predicted = factor(max.col(posterior, "first"), 1:nlevels(y), levels(y)), useNA = "ifany")',
    '}',
    `posterior <- predict(fit, x, prior = priors, dimen = ${result.axesUsed})$posterior`,
    'cat("Training rows:\\n")',
    'print(confusion(posterior))',
    ...LEAVE_ONE_OUT,
    'cat("Leave-one-out, by row and on all axes:\\n")',
    'print(confusion(held_out))',
    ...(wasChosen ? ['cat("That flatters: the features or settings were chosen with all rows in view.\\n")'] : []),
    '',
  ].join('\n');
}
