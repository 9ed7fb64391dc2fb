import { withoutRows } from '../../lda/covariance';
import { mapPrecisions } from '../../lda/methods/table';
import type { Classifier, PortableClassifier } from '../../model/classifier';
import type { Dataset } from '../data/dataset';

/** A classifier for rows that hold just the features that it needs. */
export function portableOf(
  { features, classNames, label, options }: Dataset,
  { model, rule }: Classifier,
): PortableClassifier {
  return {
    model: { ...model, features: [...model.features.keys()] },
    rule: { ...rule, axes: Math.min(rule.axes, model.axes.eigenvalues.length) },
    features: model.features.map((feature) => features[feature]),
    classes: classNames,
    label,
    reading: { merge: options.merge, unknown: options.unknown },
  };
}

/** The same, fit to be handed on: no row can be recovered from it. */
export function forSaving(classifier: PortableClassifier): PortableClassifier {
  return { ...classifier, model: mapPrecisions(classifier.model, withoutRows) };
}
