import { Refusal } from '../contract/notice';
import { grouped } from '../contract/phrases';
import { fromRows, rowOf, toRows, zeros, type Dense } from '../kernels/dense';
import { partsOf, type Model } from '../lda/methods/table';
import type { Axes, PrecisionFactor } from '../lda/model';
import type { PortableClassifier } from './classifier';
import { checkModel } from './model-check';
import { MODEL_FORMAT, type StoredAxes, type StoredCovariance, type StoredModel } from './model-schema';
import { parseStored, readableJson } from './stored-json';

/** At up to 26 characters each, more would pass the longest string that JavaScript allows. */
const MOST_NUMBERS = 20_000_000;

function storeAxes({ eigenvalues, weights, centroids }: Axes): StoredAxes {
  return { eigenvalues, weights: toRows(weights), centroids: toRows(centroids) };
}

function loadAxes({ eigenvalues, weights, centroids }: StoredAxes): Axes {
  return { eigenvalues, weights: fromRows(weights), centroids: fromRows(centroids) };
}

function storeCovariance({ factors, diagonal, logDeterminant }: PrecisionFactor): StoredCovariance {
  if (diagonal) return { form: 'low-rank', logDeterminant, diagonal: [...diagonal], correction: toRows(factors) };
  return { form: 'triangular', logDeterminant, whitening: toRows(factors).map((row, at) => row.slice(0, at + 1)) };
}

function loadCovariance(stored: StoredCovariance, width: number): PrecisionFactor {
  const rows = stored.form === 'triangular' ? stored.whitening : stored.correction;
  const factors = zeros(rows.length, width);
  rows.forEach((row, at) => rowOf(factors, at).set(row));
  const diagonal = stored.form === 'triangular' ? null : Float64Array.from(stored.diagonal);
  return { factors, diagonal, logDeterminant: stored.logDeterminant };
}

/** About how many numbers the file will hold. */
function numberCount(model: Model): number {
  const { means, axes } = model;
  const { pooled, classPrecisions, classAxes } = partsOf(model);
  const size = (matrix?: Dense): number => matrix?.data.length ?? 0;
  const sizes = [
    size(means),
    ...[axes, ...(classAxes ?? [])].map((entry) => size(entry?.weights) + size(entry?.centroids)),
    ...[pooled, ...(classPrecisions ?? [])].map(
      (precision) => size(precision?.factors) / (precision?.diagonal ? 1 : 2),
    ),
  ];
  return Math.ceil(sizes.reduce((sum, count) => sum + count));
}

export function modelFileText({ model, rule, features, classes, label, reading }: PortableClassifier): string {
  if (numberCount(model) > MOST_NUMBERS) {
    throw new Refusal(
      `This model has ${grouped(numberCount(model))} numbers, and a model file holds up to ${grouped(MOST_NUMBERS)}. ` +
        'Use fewer features or classes.',
    );
  }
  const { pooled, classPrecisions, classAxes } = partsOf(model);
  const stored: StoredModel = {
    format: MODEL_FORMAT.id,
    version: MODEL_FORMAT.version,
    method: model.method,
    shrinkage: model.shrinkage,
    labels: { column: label, merge: reading.merge ?? [], unknown: reading.unknown ?? [] },
    features,
    classes: classes.map((name, at) => {
      const precision = classPrecisions?.[at];
      const axes = classAxes?.[at];
      return {
        name,
        count: model.counts[at],
        prior: rule.priors[at],
        mean: [...rowOf(model.means, at)],
        covariance: precision ? storeCovariance(precision) : undefined,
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
    pooledCovariance: pooled ? storeCovariance(pooled) : undefined,
  };
  return `${readableJson(stored)}\n`;
}

/** `name` is the file's, for messages. */
export function parseModelFile(name: string, text: string): PortableClassifier {
  const stored = parseStored(name, text, MODEL_FORMAT);
  checkModel(name, stored);
  const { method, shrinkage, labels, features, classes, decision } = stored;
  const precisionOf = (covariance?: StoredCovariance): PrecisionFactor | null =>
    covariance ? loadCovariance(covariance, features.length) : null;
  const names = classes.map((entry) => entry.name);
  return {
    transforms: [],
    ranges: null,
    model: {
      method,
      isClassical: shrinkage === 0,
      features: [...features.keys()],
      counts: classes.map(({ count }) => count),
      means: fromRows(classes.map(({ mean }) => mean)),
      centre: Float64Array.from(stored.centre),
      shrinkage,
      axes: loadAxes(stored.axes),
      pooled: precisionOf(stored.pooledCovariance),
      ...(classes[0].covariance && { classPrecisions: classes.map(({ covariance }) => precisionOf(covariance)) }),
      ...(classes[0].axes && { classAxes: classes.map(({ axes }) => (axes ? loadAxes(axes) : null)) }),
      // checkModel has seen to it that these are the parts of the method.
    } as Model,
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
