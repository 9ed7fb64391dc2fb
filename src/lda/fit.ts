import type { MethodName } from '../contract/methods';
import { entryAt, sum, type Dense } from '../kernels/dense';
import { centred, copyOf, gather, pick, rowSquares, type View } from '../kernels/view';
import { discriminantAxes } from './axes';
import { fullCovariance, wideCovariance, type Covariance } from './covariance';
import type { Model } from './model';
import { betweenRows, degreesOf, equallyPooled, grandMeanOf, sortIntoBuckets, type Moments } from './moments';
import { diagonalOf, type Scatter } from './scatter';
import { explainDependence, isFlat, screenFeature, type LeftOut } from './screening';
import { knownFourthPowers, ledoitWolf, spreadOf, type Spread } from './spread';
import { selectStepwise, type Step, type Thresholds } from './stepwise';

/** How to fit. Every fold follows the same recipe from the start. */
export interface Recipe {
  method: MethodName;
  shrinkage: 'auto' | number;
  pooling: 'size' | 'equal';
  stepwise: Thresholds | null;
  /** The columns that may be used. */
  candidates: number[];
}

export function needsClassScatters({ method, pooling }: Pick<Recipe, 'method' | 'pooling'>): boolean {
  return method !== 'lda' || pooling === 'equal';
}

/** A fit up to the point where automatic shrinkage needs another look at the rows. */
export interface Draft {
  recipe: Recipe;
  moments: Moments;
  features: number[];
  leftOut: LeftOut[];
  steps: Step[];
  /** Pooled by class size. */
  spread: Spread;
}

export interface Fit {
  model: Model;
  leftOut: LeftOut[];
  steps: Step[];
  /** Sw of all columns, pooled as the recipe says, and the shrunk covariance of the model's features. */
  within: Scatter;
  covariance: Covariance;
  /** Classes too small or flat for the covariance of their own that the method needs. The model never predicts them. */
  singularClasses: number[];
}

function deviationsOf(scatter: Scatter, degrees: number): Float64Array {
  return diagonalOf(scatter).map((squares) => Math.sqrt(squares / Math.max(degrees, 1)));
}

const ofFeatures = (values: Float64Array, features: number[]): Float64Array =>
  Float64Array.from(features, (feature) => values[feature]);

/** Sets aside the candidates that are constant or restate the class by themselves. */
export function screenCandidates(
  { counts, means, within }: Moments,
  candidates: number[],
): { usable: number[]; leftOut: LeftOut[]; deviations: Float64Array } {
  const deviations = deviationsOf(within, degreesOf(counts));
  const verdicts = candidates.map((feature) => screenFeature(feature, deviations[feature], counts, means));
  return {
    usable: candidates.filter((_, index) => !verdicts[index]),
    leftOut: verdicts.filter((verdict) => verdict !== null),
    deviations,
  };
}

export function draftFit(moments: Moments, recipe: Recipe): Draft {
  const { usable, leftOut, deviations } = screenCandidates(moments, recipe.candidates);
  const { features, steps } = recipe.stepwise
    ? selectStepwise(moments, usable, recipe.stepwise)
    : { features: usable, steps: [] };
  const spread = spreadOf(
    moments.within,
    features,
    ofFeatures(deviations, features),
    degreesOf(moments.counts),
    recipe.shrinkage !== 0,
  );
  return { recipe, moments, features, leftOut, steps, spread };
}

/** What `fourthPowers` needs, as plain data. */
export interface Standardizer {
  features: number[];
  means: Dense;
  weights: Float64Array;
}

/** Null where the draft can be finished without the rows. */
export function standardizerOf({ recipe, moments, features, spread }: Draft): Standardizer | null {
  if (recipe.shrinkage !== 'auto' || spread.residuals) return null;
  return {
    features,
    means: copyOf(pick(moments.means, null, features)),
    weights: spread.deviations.map((deviation) => deviation ** -2),
  };
}

/** The sum of |z|⁴ over the rows whose class is not negative, for their standardized residuals z. */
export function fourthPowers({ features, means, weights }: Standardizer, rows: View, classes: Int32Array): number {
  const { order } = sortIntoBuckets(classes, means.rows);
  const squares = rowSquares(centred(pick(rows, order, features), means.data, gather(classes, order)), weights);
  return sum(squares.map((value) => value * value));
}

/** One class's own covariance, or null where it is singular. Shrinkage lends it the pooled variance where it has none. */
export function classCovariance(
  moments: Moments,
  index: number,
  features: number[],
  pooled: Float64Array,
  shrinkage: number,
): Covariance | null {
  const scatter = moments.perClass?.[index];
  const degrees = moments.counts[index] - 1;
  if (!scatter || degrees < (shrinkage > 0 ? 0 : features.length)) return null;
  const own = ofFeatures(deviationsOf(scatter, degrees), features);
  const flat = (place: number): boolean => isFlat(own[place], entryAt(moments.means, index, features[place]));
  if (shrinkage === 0 && features.some((_, place) => flat(place))) return null;
  const deviations = own.map((deviation, place) => (flat(place) ? pooled[place] : deviation));
  const spread = spreadOf(scatter, features, deviations, Math.max(degrees, 1), shrinkage > 0);
  if (spread.residuals) return wideCovariance(spread, spread.residuals, shrinkage);
  const { covariance, dependent } = fullCovariance(spread, shrinkage);
  return dependent.length > 0 ? null : covariance;
}

function pooledAsAsked({ recipe, moments, features, spread }: Draft): { within: Scatter; spread: Spread } {
  if (recipe.pooling === 'size' || !moments.perClass || spread.degrees === 0) return { within: moments.within, spread };
  const within = equallyPooled(moments.counts, moments.perClass, moments.means.columns);
  const deviations = ofFeatures(deviationsOf(within, spread.degrees), features);
  return { within, spread: spreadOf(within, features, deviations, spread.degrees, recipe.shrinkage !== 0) };
}

/** `rowPowers` is `fourthPowers` over all training rows, where the draft has a standardizer. */
export function finishFit(draft: Draft, rowPowers = 0): Fit {
  const { recipe, moments, steps } = draft;
  const { method } = recipe;
  const shrinkage =
    recipe.shrinkage === 'auto'
      ? ledoitWolf(draft.spread, sum(moments.counts), knownFourthPowers(draft.spread) ?? rowPowers)
      : recipe.shrinkage;
  const { within, spread } = pooledAsAsked(draft);
  const meansOf = (features: number[]): Dense => copyOf(pick(moments.means, null, features));

  let { features, leftOut } = draft;
  let { deviations } = spread;
  let covariance: Covariance;
  if (spread.residuals) {
    covariance = wideCovariance(spread, spread.residuals, shrinkage);
  } else {
    const full = fullCovariance(spread, shrinkage);
    const between = betweenRows(moments.counts, meansOf(features), spread.degrees);
    leftOut = [...leftOut, ...explainDependence(full, features, deviations, between)];
    features = full.independent.map((place) => draft.features[place]);
    deviations = ofFeatures(deviations, full.independent);
    covariance = full.covariance;
  }

  const means = meansOf(features);
  const axesUnder = (each: Covariance): Model['axes'] => discriminantAxes(each, spread.degrees, moments.counts, means);
  const own =
    method === 'lda'
      ? []
      : moments.counts.map((_, index) => classCovariance(moments, index, features, deviations, shrinkage));
  const singularClasses = [...own.keys()].filter((index) => !own[index] && moments.counts[index] > 0);
  const model: Model = {
    method,
    features,
    counts: moments.counts.map((count, index) => (singularClasses.includes(index) ? 0 : count)),
    means,
    centre: grandMeanOf(moments.counts, means),
    shrinkage,
    axes: axesUnder(covariance),
    pooled: method === 'lda' && shrinkage === 0 ? covariance.metric() : null,
    classMetrics: method === 'qda' ? own.map((each) => each && each.metric()) : null,
    classAxes: method === 'class-dependent' ? own.map((each) => each && axesUnder(each)) : null,
  };
  return { model, leftOut, steps, within, covariance, singularClasses };
}
