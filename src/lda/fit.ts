import type { MethodName } from '../contract/methods';
import { rowOf, sum, valuesAt, type Dense } from '../kernels/dense';
import { centred, copyOf, gather, pick, rowSquares, type View } from '../kernels/view';
import { discriminantAxes } from './axes';
import { fullCovariance, wideCovariance, type Covariance } from './covariance';
import { methodOf, type Model } from './methods/table';
import type { Axes } from './model';
import { betweenRows, degreesOf, equallyPooled, grandMeanOf, sortIntoBuckets, type Moments } from './moments';
import { diagonalOf, weightedScatter, type Scatter } from './scatter';
import { explainDependence, isFlat, screenFeature, type LeftOut } from './screening';
import { knownFourthPowers, ledoitWolf, standardize, type StandardizedCovariance } from './standardized';
import { selectStepwise, type StepwiseSelection, type StepwiseThresholds } from './stepwise';

/** How to fit. Every fold follows it from the start. */
export interface ModelSpec {
  method: MethodName;
  shrinkage: 'auto' | number;
  pooling: 'size' | 'equal';
  stepwise: StepwiseThresholds | null;
  /** The pooled covariance's share in each class's; null unless the method blends. */
  blend: number | null;
  /** The columns that may be used; unset for all. */
  candidates?: number[];
}

export function needsClassScatters({ method, pooling }: Pick<ModelSpec, 'method' | 'pooling'>): boolean {
  return methodOf({ method }).needsClassScatters || pooling === 'equal';
}

/** A fit up to the point where automatic shrinkage needs another pass over the rows. */
export interface PartialFit {
  spec: ModelSpec;
  moments: Moments;
  features: number[];
  leftOut: LeftOut[];
  selection: StepwiseSelection | null;
  /** Pooled by class size. */
  standardized: StandardizedCovariance;
}

export interface ModelFit {
  model: Model;
  leftOut: LeftOut[];
  selection: StepwiseSelection | null;
  /** Sw of all columns, pooled as the spec says, and the shrunk covariance of the model's features. */
  within: Scatter;
  covariance: Covariance;
  /** Classes whose own covariance, which the method needs, is singular. The model never predicts them. */
  singularClasses: number[];
}

function deviationsOf(scatter: Scatter, degrees: number): Float64Array {
  return diagonalOf(scatter).map((squares) => Math.sqrt(squares / Math.max(degrees, 1)));
}

/** Sets aside the candidates that are constant or restate the class by themselves. */
export function screenCandidates(
  { counts, means, within }: Moments,
  candidates = Array.from({ length: means.columns }, (_, feature) => feature),
): { usable: number[]; leftOut: LeftOut[]; deviations: Float64Array } {
  const deviations = deviationsOf(within, degreesOf(counts));
  const findings = candidates.map((feature) => screenFeature(feature, deviations[feature], counts, means));
  return {
    usable: candidates.filter((_, index) => !findings[index]),
    leftOut: findings.filter((finding) => finding !== null),
    deviations,
  };
}

export function startFit(moments: Moments, spec: ModelSpec): PartialFit {
  const { usable, leftOut, deviations } = screenCandidates(moments, spec.candidates);
  const selection = spec.stepwise && selectStepwise(moments, usable, spec.stepwise);
  const features = selection?.features ?? usable;
  const standardized = standardize(
    moments.within,
    features,
    valuesAt(deviations, features),
    degreesOf(moments.counts),
    spec.shrinkage !== 0,
  );
  return { spec, moments, features, leftOut, selection, standardized };
}

/** What `fourthPowers` needs, as plain data. */
export interface Standardizer {
  features: number[];
  means: Dense;
  weights: Float64Array;
}

/** Null where the fit can be finished without the rows. */
export function standardizerOf({ spec, moments, features, standardized }: PartialFit): Standardizer | null {
  if (spec.shrinkage !== 'auto' || standardized.residuals) return null;
  return {
    features,
    means: copyOf(pick(moments.means, null, features)),
    weights: standardized.deviations.map((deviation) => deviation ** -2),
  };
}

/** The sum of |z|⁴ over the rows whose class is not negative, for their standardized residuals z. */
export function fourthPowers({ features, means, weights }: Standardizer, rows: View, classes: Int32Array): number {
  const { order } = sortIntoBuckets(classes, means.rows);
  const squares = rowSquares(centred(pick(rows, order, features), means.data, gather(classes, order)), weights);
  return sum(squares.map((value) => value * value));
}

/** A class's scatter, with the divisor that makes it a covariance and a bound on its rank. */
export interface ClassScatter {
  scatter: Scatter;
  degrees: number;
  rank: number;
}

/** (1 - blend) · the class's covariance + blend · the pooled one, of which `within` is the scatter. */
export function blendedScatter(
  { counts, means, perClass }: Moments,
  index: number,
  within: Scatter,
  blend: number,
): ClassScatter | null {
  const [own, degrees, pooledDegrees] = [perClass?.[index], counts[index] - 1, degreesOf(counts)];
  if (!own || degrees < 0) return null;
  if (blend === 0) return { scatter: own, degrees, rank: degrees };
  if (blend === 1 || degrees === 0) return { scatter: within, degrees: pooledDegrees, rank: pooledDegrees };
  const scatter = weightedScatter([own, within], [(1 - blend) / degrees, blend / pooledDegrees], means.columns);
  return { scatter, degrees: 1, rank: pooledDegrees };
}

/** One class's own covariance, or null where it is singular. Shrinkage lends it the pooled variance where it has none. */
export function classCovariance(
  ofClass: ClassScatter | null,
  mean: Float64Array,
  features: number[],
  pooled: Float64Array,
  shrinkage: number,
): Covariance | null {
  if (!ofClass || (shrinkage === 0 && ofClass.rank < features.length)) return null;
  const { scatter, degrees } = ofClass;
  const own = valuesAt(deviationsOf(scatter, degrees), features);
  const flat = (place: number): boolean => isFlat(own[place], mean[features[place]]);
  if (shrinkage === 0 && features.some((_, place) => flat(place))) return null;
  const deviations = own.map((deviation, place) => (flat(place) ? pooled[place] : deviation));
  const standardized = standardize(scatter, features, deviations, Math.max(degrees, 1), shrinkage > 0);
  if (standardized.residuals) return wideCovariance(standardized, standardized.residuals, shrinkage);
  const { covariance, dependent } = fullCovariance(standardized, shrinkage);
  return dependent.length > 0 ? null : covariance;
}

function pooledAsAsked({ spec, moments, features, standardized }: PartialFit): {
  within: Scatter;
  standardized: StandardizedCovariance;
} {
  if (spec.pooling === 'size' || !moments.perClass || standardized.degrees === 0)
    return { within: moments.within, standardized };
  const within = equallyPooled(moments.counts, moments.perClass, moments.means.columns);
  const deviations = valuesAt(deviationsOf(within, standardized.degrees), features);
  return {
    within,
    standardized: standardize(within, features, deviations, standardized.degrees, spec.shrinkage !== 0),
  };
}

/** `rowPowers` is `fourthPowers` over all training rows, where the fit has a standardizer. */
export function finishFit(partial: PartialFit, rowPowers = 0): ModelFit {
  const { spec, moments, selection } = partial;
  const method = methodOf(spec);
  const shrinkage =
    spec.shrinkage === 'auto'
      ? ledoitWolf(
          partial.standardized,
          partial.features.length,
          sum(moments.counts),
          knownFourthPowers(partial.standardized) ?? rowPowers,
        )
      : spec.shrinkage;
  const { within, standardized } = pooledAsAsked(partial);
  const meansOf = (features: number[]): Dense => copyOf(pick(moments.means, null, features));

  let { features, leftOut } = partial;
  let { deviations } = standardized;
  let covariance: Covariance;
  if (standardized.residuals) {
    covariance = wideCovariance(standardized, standardized.residuals, shrinkage);
  } else {
    const full = fullCovariance(standardized, shrinkage);
    const between = betweenRows(moments.counts, meansOf(features), standardized.degrees);
    leftOut = [...leftOut, ...explainDependence(full, features, deviations, between)];
    features = full.independent.map((place) => partial.features[place]);
    deviations = valuesAt(deviations, full.independent);
    covariance = full.covariance;
  }

  const means = meansOf(features);
  const axesUnder = (each: Covariance): Axes => discriminantAxes(each, standardized.degrees, moments.counts, means);
  const ofClasses = method.needsClassScatters
    ? moments.counts.map((_, index) =>
        classCovariance(
          blendedScatter(moments, index, within, spec.blend ?? 0),
          rowOf(moments.means, index),
          features,
          deviations,
          shrinkage,
        ),
      )
    : [];
  const singularClasses = [...ofClasses.keys()].filter((index) => !ofClasses[index] && moments.counts[index] > 0);
  const base = {
    features,
    counts: moments.counts.map((count, index) => (singularClasses.includes(index) ? 0 : count)),
    means,
    centre: grandMeanOf(moments.counts, means),
    shrinkage,
    isClassical: shrinkage === 0 && !selection && !spec.blend,
    axes: axesUnder(covariance),
  };
  const model = method.fit(base, { pooled: covariance, ofClasses, axesUnder });
  return { model, leftOut, selection, within, covariance, singularClasses };
}

/** The model with the covariance that rows with missing values need, which a shrunk one does not keep by itself. */
export function readyForMissing({ model, covariance }: Pick<ModelFit, 'model' | 'covariance'>): Model {
  return 'pooled' in model && !model.pooled ? { ...model, pooled: covariance.precision() } : model;
}
