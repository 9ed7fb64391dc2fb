import type { DecisionRule } from '../../contract/decision';
import { entryAt, sum } from '../../kernels/dense';
import { withoutRows } from '../../lda/covariance';
import { readyForMissing } from '../../lda/fit';
import { mapPrecisions } from '../../lda/methods/table';
import { degreesOf, type Moments } from '../../lda/moments';
import { diagonalOf } from '../../lda/scatter';
import type { Classifier, PortableClassifier } from '../../model/classifier';
import { columnsNeeded, restrictTransforms, splitTransforms } from '../../transforms/table';
import type { Dataset } from '../data/dataset';
import type { Fit } from './fit';

/** Usual values lie within this many pooled standard deviations of some class's mean. */
const USUAL_DEVIATIONS = 4;
/** A shrunk covariance serves only rows with missing values. It is saved up to this many numbers, or more if the file has such rows. */
const [MOST_SAVED, MOST_SAVED_IF_NEEDED] = [250_000, 10_000_000];

function rangesOf({ counts, means, within }: Moments, columns: number[]): PortableClassifier['ranges'] {
  const diagonal = diagonalOf(within);
  return columns.map((column) => {
    const reach = USUAL_DEVIATIONS * Math.sqrt(diagonal[column] / degreesOf(counts));
    const own = counts.map((_, index) => entryAt(means, index, column));
    return [Math.min(...own) - reach, Math.max(...own) + reach];
  });
}

/** A classifier for rows that hold just the features that it needs. */
export function portableOf(
  { features, classNames, label, options, moments }: Dataset,
  { transforms, model, rule }: Classifier,
): PortableClassifier {
  const needed = columnsNeeded(transforms, model.features);
  const placeOf = new Map(needed.map((column, place) => [column, place]));
  const [, components] = splitTransforms(transforms);
  return {
    transforms: restrictTransforms(transforms, needed),
    model: components ? model : { ...model, features: model.features.map((column) => placeOf.get(column) ?? -1) },
    rule: { ...rule, axes: Math.min(rule.axes, model.axes.eigenvalues.length) },
    features: needed.map((column) => features[column]),
    ranges: rangesOf(moments, needed),
    classes: classNames,
    label,
    reading: { merge: options.merge, unknown: options.unknown },
  };
}

/** The same, fit to be handed on: no row can be recovered from it. */
export function forSaving(dataset: Dataset, fitted: Fit, rule: DecisionRule): PortableClassifier {
  const width = fitted.model.features.length;
  const most = dataset.reading.incomplete.rows > 0 ? MOST_SAVED_IF_NEEDED : MOST_SAVED;
  const isSmall = width * Math.min(width, sum(fitted.model.counts)) <= most;
  const model = mapPrecisions(isSmall ? readyForMissing(fitted) : fitted.model, withoutRows);
  return portableOf(dataset, { transforms: fitted.transforms, model, rule });
}
