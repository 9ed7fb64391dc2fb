import { Refusal } from '../contract/notice';
import type { ReadingOptions } from '../contract/options';
import { grouped } from '../contract/phrases';
import type { Feature } from '../contract/reading';
import { fromRows, rowOf, toRows, zeros, type Dense } from '../kernels/dense';
import type { Axes, Metric, Model, Rule } from '../lda/model';
import { checkModel } from './model-check';
import { MODEL_FORMAT, type StoredAxes, type StoredCovariance, type StoredModel } from './model-schema';
import { parseStored, readableJson } from './stored-json';

/** All that classifying a new file needs. */
export interface Trained {
  model: Model;
  rule: Rule;
  /** One per feature of the model, so that `model.features` is 0, 1, 2 and so on. */
  features: Feature[];
  classes: string[];
  label: string | null;
  reading: Pick<ReadingOptions, 'merge' | 'unknown'>;
}

/** At up to 26 characters each, more would pass the longest string that JavaScript allows. */
const MOST_NUMBERS = 20_000_000;

function storeAxes({ eigenvalues, weights, centroids }: Axes): StoredAxes {
  return { eigenvalues, weights: toRows(weights), centroids: toRows(centroids) };
}

function loadAxes({ eigenvalues, weights, centroids }: StoredAxes): Axes {
  return { eigenvalues, weights: fromRows(weights), centroids: fromRows(centroids) };
}

function storeCovariance({ factors, diagonal, logDeterminant }: Metric): StoredCovariance {
  if (diagonal) return { form: 'low-rank', logDeterminant, diagonal: [...diagonal], correction: toRows(factors) };
  return { form: 'triangular', logDeterminant, whitening: toRows(factors).map((row, at) => row.slice(0, at + 1)) };
}

function loadCovariance(stored: StoredCovariance, width: number): Metric {
  const rows = stored.form === 'triangular' ? stored.whitening : stored.correction;
  const factors = zeros(rows.length, width);
  rows.forEach((row, at) => rowOf(factors, at).set(row));
  const diagonal = stored.form === 'triangular' ? null : Float64Array.from(stored.diagonal);
  return { factors, diagonal, logDeterminant: stored.logDeterminant };
}

/** About how many numbers the file will hold. */
function numberCount({ means, axes, pooled, classMetrics, classAxes }: Model): number {
  const size = (matrix?: Dense): number => matrix?.data.length ?? 0;
  const sizes = [
    size(means),
    ...[axes, ...(classAxes ?? [])].map((entry) => size(entry?.weights) + size(entry?.centroids)),
    ...[pooled, ...(classMetrics ?? [])].map((metric) => size(metric?.factors) / (metric?.diagonal ? 1 : 2)),
  ];
  return Math.ceil(sizes.reduce((sum, count) => sum + count));
}

export function modelFileText({ model, rule, features, classes, label, reading }: Trained): string {
  if (numberCount(model) > MOST_NUMBERS) {
    throw new Refusal(
      `This model has ${grouped(numberCount(model))} numbers, and a model file holds up to ${grouped(MOST_NUMBERS)}. ` +
        'Use fewer features or classes.',
    );
  }
  const stored: StoredModel = {
    format: MODEL_FORMAT.id,
    version: MODEL_FORMAT.version,
    method: model.method,
    shrinkage: model.shrinkage,
    labels: { column: label, merge: reading.merge ?? [], unknown: reading.unknown ?? [] },
    features: features.map(({ name, column, level, levels }) => ({ name, column, level, levels })),
    classes: classes.map((name, at) => {
      const metric = model.classMetrics?.[at];
      const axes = model.classAxes?.[at];
      return {
        name,
        count: model.counts[at],
        prior: rule.priors[at],
        mean: [...rowOf(model.means, at)],
        covariance: metric ? storeCovariance(metric) : undefined,
        axes: axes ? storeAxes(axes) : undefined,
      };
    }),
    decision: {
      axes: rule.axes,
      costs: rule.costs,
      positive: classes.length === 2 ? classes[rule.positive] : null,
      threshold: classes.length === 2 ? rule.threshold : null,
    },
    centre: [...model.centre],
    axes: storeAxes(model.axes),
    pooledCovariance: model.pooled ? storeCovariance(model.pooled) : undefined,
  };
  return `${readableJson(stored)}\n`;
}

/** `name` is the file's, for messages. */
export function parseModelFile(name: string, text: string): Trained {
  const stored = parseStored(name, text, MODEL_FORMAT);
  checkModel(name, stored);
  const { method, shrinkage, labels, features, classes, decision } = stored;
  const metricOf = (covariance?: StoredCovariance): Metric | null =>
    covariance ? loadCovariance(covariance, features.length) : null;
  const names = classes.map((entry) => entry.name);
  return {
    model: {
      method,
      features: [...features.keys()],
      counts: classes.map(({ count }) => count),
      means: fromRows(classes.map(({ mean }) => mean)),
      centre: Float64Array.from(stored.centre),
      shrinkage,
      axes: loadAxes(stored.axes),
      pooled: metricOf(stored.pooledCovariance),
      classMetrics: method === 'qda' ? classes.map(({ covariance }) => metricOf(covariance)) : null,
      classAxes: method === 'class-dependent' ? classes.map(({ axes }) => (axes ? loadAxes(axes) : null)) : null,
    },
    rule: {
      priors: classes.map(({ prior }) => prior),
      costs: decision.costs,
      axes: decision.axes,
      positive: decision.positive === null ? 0 : names.indexOf(decision.positive),
      threshold: decision.threshold,
    },
    features,
    classes: names,
    label: labels.column,
    reading: { merge: labels.merge, unknown: labels.unknown },
  };
}
