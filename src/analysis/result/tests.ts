import { CAPS } from '../../contract/limits';
import { listed } from '../../contract/phrases';
import type { Tests } from '../../contract/statistics';
import { columnSquares } from '../../kernels/columns';
import { rowOf } from '../../kernels/dense';
import { viewOf } from '../../kernels/view';
import { blendedScatter, classCovariance, finishFit, startFit, type ModelSpec } from '../../lda/fit';
import { centroidDistances } from '../../lda/leave-one-out';
import { partsOf, type Model } from '../../lda/methods/table';
import { betweenRows, degreesOf, type Moments } from '../../lda/moments';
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
import { hasReplicates, type RowCounts } from '../data/summarize';
import type { Fit, FitSpec } from '../fit/fit';

/** Plain LDA of the same features, on which every test rests; null where its covariance is singular. */
function classicalModel(moments: Moments, model: Model, spec: ModelSpec): Model | null {
  const { features } = model;
  if (model.shrinkage === 0 && partsOf(model).pooled && spec.pooling === 'size') return model;
  if (degreesOf(moments.counts) < features.length) return null;
  const plain = finishFit(
    startFit(moments, {
      method: 'lda',
      shrinkage: 0,
      pooling: 'size',
      stepwise: null,
      blend: null,
      candidates: features,
    }),
  ).model;
  return plain.features.length === features.length && plain.axes.eigenvalues.length > 0 ? plain : null;
}

function boxTest(moments: Moments, classNames: string[], model: Model, design: Design): Tests['boxM'] {
  const { features } = model;
  const tooSmall = classNames.filter((_, index) => moments.counts[index] <= features.length);
  if (!moments.perClass && tooSmall.length === 0)
    return { absent: "Box's M needs a matrix for each class, so at this size it is given only on request." };
  const logDeterminants =
    tooSmall.length > 0
      ? []
      : classNames.map(
          (_, index) =>
            classCovariance(
              blendedScatter(moments, index, moments.within, 0),
              rowOf(moments.means, index),
              features,
              new Float64Array(),
              0,
            )?.precision().logDeterminant,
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

function whyWithheld({ stepwise, top, fill, robust, pooling }: FitSpec, counts: RowCounts): string | null {
  const reason = [
    (stepwise || top) && 'the features were selected on these same rows, which would make them far too small.',
    hasReplicates(counts) && 'the rows come in groups, and the tests would count them as independent.',
    fill && 'missing values were filled in, and the tests would count them as measured.',
    robust && 'rows were set aside for lying far out, which would make them too small.',
    pooling === 'equal' && 'the tests assume pooling by class size, and their statistics are for that pooling.',
  ].find(Boolean);
  return reason ? `No p-values are given: ${reason}` : null;
}

/** One-way tests are of the `shown` model's columns, and the others of what the model takes. */
export function testsOf({ model, moments, columnMoments, chosen: spec }: Fit, shown: Model, dataset: Dataset): Tests {
  const { counts, features } = model;
  const withheld = whyWithheld(spec, dataset.counts);
  const design = { counts, features: features.length, pValues: withheld === null };
  const diagonal = diagonalOf(columnMoments.within);
  const between = Array.from(columnSquares(viewOf(betweenRows(counts, shown.means, 1))));
  // A column that only a transform needs can be constant.
  const within = shown.features.map(
    (feature, place) => diagonal[feature] || Math.max(Number.EPSILON * between[place], Number.MIN_VALUE),
  );
  const univariate = univariateTests(design, within, between);
  const classical = classicalModel(moments, model, spec);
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
    boxM: boxTest(moments, dataset.classNames, classical, design),
  };
}
