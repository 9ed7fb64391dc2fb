import { CAPS } from '../../contract/limits';
import { listed } from '../../contract/phrases';
import type { Tests } from '../../contract/statistics';
import { columnSquares, viewOf } from '../../kernels/view';
import { classCovariance, finishFit, startFit, type ModelSpec } from '../../lda/fit';
import { centroidDistances } from '../../lda/leave-one-out';
import { partsOf, type Model } from '../../lda/methods/table';
import { betweenRows, degreesOf } from '../../lda/moments';
import { diagonalOf } from '../../lda/scatter';
import {
  axisTests,
  boxM,
  distanceTests,
  multivariateTests,
  univariateTests,
  type Design,
} from '../../lda/significance';
import type { Dataset } from '../data/dataset';

/** Plain LDA of the same features, on which every test rests; null where its covariance is singular. */
function classicalModel({ moments }: Dataset, model: Model, spec: ModelSpec): Model | null {
  const { features } = model;
  if (partsOf(model).pooled && spec.pooling === 'size') return model;
  if (degreesOf(moments.counts) < features.length) return null;
  const plain = finishFit(
    startFit(moments, { method: 'lda', shrinkage: 0, pooling: 'size', stepwise: null, candidates: features }),
  ).model;
  return plain.features.length === features.length && plain.axes.eigenvalues.length > 0 ? plain : null;
}

function boxTest({ moments, classNames }: Dataset, model: Model, design: Design): Tests['boxM'] {
  const { features } = model;
  const tooSmall = classNames.filter((_, index) => moments.counts[index] <= features.length);
  if (!moments.perClass && tooSmall.length === 0)
    return { absent: "Box's M needs a matrix for each class, so at this size it is given only on request." };
  const logDeterminants =
    tooSmall.length > 0
      ? []
      : classNames.map(
          (_, index) => classCovariance(moments, index, features, new Float64Array(), 0)?.precision().logDeterminant,
        );
  const singular =
    tooSmall.length > 0 ? tooSmall : classNames.filter((_, index) => logDeterminants[index] === undefined);
  if (singular.length > 0)
    return {
      absent: `Box's M does not hold: the covariance of ${listed(singular)} is singular, with too few rows or a feature that does not vary.`,
    };
  return boxM(
    design,
    logDeterminants.map((value) => value ?? 0),
    partsOf(model).pooled?.logDeterminant ?? 0,
  );
}

export function testsOf(dataset: Dataset, model: Model, spec: ModelSpec): Tests {
  const { counts, features, means } = model;
  const withheld = spec.stepwise
    ? 'No p-values are given: the features were selected on these same rows, which would make them far too small.'
    : spec.pooling === 'equal'
      ? 'No p-values are given: the tests assume pooling by class size, and their statistics are for that pooling.'
      : null;
  const design = { counts, features: features.length, pValues: withheld === null };
  const diagonal = diagonalOf(dataset.moments.within);
  const between = Array.from(columnSquares(viewOf(betweenRows(counts, means, 1))));
  const univariate = univariateTests(
    design,
    features.map((feature) => diagonal[feature]),
    between,
  );
  const classical = classicalModel(dataset, model, spec);
  if (!classical) {
    const singular = { absent: 'This does not hold: without shrinkage the within-class covariance is singular.' };
    return { withheld, univariate, axes: singular, multivariate: singular, distances: singular, boxM: singular };
  }
  return {
    withheld,
    univariate,
    axes: axisTests(design, classical.axes.eigenvalues),
    multivariate: multivariateTests(design, classical.axes.eigenvalues),
    distances:
      counts.length <= CAPS.pairedClasses
        ? distanceTests(design, centroidDistances(classical))
        : { absent: `Pairs of centroids are compared for up to ${CAPS.pairedClasses} classes.` },
    boxM: boxTest(dataset, classical, design),
  };
}
