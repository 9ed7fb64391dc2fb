import { Refusal } from '../contract/notice';
import { grouped } from '../contract/phrases';
import { fromRows, rowOf, toRows, zeros, type Dense } from '../kernels/dense';
import { partsOf, type Model } from '../lda/methods/table';
import type { Axes, PrecisionFactor } from '../lda/model';
import { splitTransforms, type Transform } from '../transforms/table';
import type { Classifier, PortableClassifier } from './classifier';
import { checkModel } from './model-check';
import { MODEL_FORMAT, type StoredAxes, type StoredCovariance, type StoredModel } from './model-schema';
import { parseStored, readableJson } from './stored-json';
import { loadTransform, storeTransform } from './transform-schema';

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
function numberCount({ transforms, model }: Classifier): number {
  const { means, axes } = model;
  const { pooled, classPrecisions, classAxes } = partsOf(model);
  const size = (matrix?: Dense): number => matrix?.data.length ?? 0;
  const sizes = [
    size(means),
    size(splitTransforms(transforms)[1]?.loadings),
    ...[axes, ...(classAxes ?? [])].map((entry) => size(entry?.weights) + size(entry?.centroids)),
    ...[pooled, ...(classPrecisions ?? [])].map(
      (precision) => size(precision?.factors) / (precision?.diagonal ? 1 : 2),
    ),
  ];
  return Math.ceil(sizes.reduce((sum, count) => sum + count));
}

/** The place of each value that the transforms leave. */
function everyInput(transforms: Transform[], features: unknown[]): number[] {
  return [...(splitTransforms(transforms)[1]?.variances ?? features).keys()];
}

export function modelFileText(classifier: PortableClassifier): string {
  const { transforms, model, rule, features, ranges, classes, label, reading } = classifier;
  if (numberCount(classifier) > MOST_NUMBERS) {
    throw new Refusal(
      `This model has ${grouped(numberCount(classifier))} numbers, and a model file holds up to ${grouped(MOST_NUMBERS)}. ` +
        'Use fewer features or classes.',
    );
  }
  const { pooled, classPrecisions, classAxes } = partsOf(model);
  const every = everyInput(transforms, features);
  const takesAll = every.length === model.features.length && every.every((input) => model.features[input] === input);
  const stored: StoredModel = {
    format: MODEL_FORMAT.id,
    version: MODEL_FORMAT.version,
    method: model.method,
    shrinkage: model.shrinkage,
    classical: model.isClassical,
    labels: { column: label, merge: reading.merge ?? [], unknown: reading.unknown ?? [] },
    features,
    ranges: ranges ?? undefined,
    transforms: transforms.length > 0 ? transforms.map(storeTransform) : undefined,
    inputs: takesAll ? undefined : model.features,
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
      calibration: rule.calibration,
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
  const transforms = stored.transforms?.map(loadTransform) ?? [];
  const inputs = stored.inputs ?? everyInput(transforms, features);
  const precisionOf = (covariance?: StoredCovariance): PrecisionFactor | null =>
    covariance ? loadCovariance(covariance, inputs.length) : null;
  const names = classes.map((entry) => entry.name);
  return {
    transforms,
    ranges: stored.ranges ?? null,
    model: {
      method,
      isClassical: stored.classical ?? shrinkage === 0,
      features: inputs,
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
      calibration: decision.calibration,
    },
    features,
    classes: names,
    label: labels.column,
    reading: { merge: labels.merge, unknown: labels.unknown },
  };
}
