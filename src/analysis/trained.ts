import { withoutRows } from '../lda/covariance';
import type { Model, Rule } from '../lda/model';
import type { Trained } from '../model/model-file';
import type { Dataset } from './dataset';

/** A model apart from its data, for rows that hold just its own features. */
export function trainedOf({ features, labelled, label, options }: Dataset, model: Model, rule: Rule): Trained {
  return {
    model: { ...model, features: [...model.features.keys()] },
    rule: { ...rule, axes: Math.min(rule.axes, model.axes.eigenvalues.length) },
    features: model.features.map((feature) => features[feature]),
    classes: labelled.classNames,
    label,
    reading: { merge: options.merge, unknown: options.unknown },
  };
}

/** The same, fit to be handed on: no row can be recovered from it. */
export function forSaving(trained: Trained): Trained {
  const classMetrics = trained.model.classMetrics?.map((metric) => metric && withoutRows(metric)) ?? null;
  return { ...trained, model: { ...trained.model, classMetrics } };
}
