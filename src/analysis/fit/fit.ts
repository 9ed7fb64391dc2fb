import type { DecisionRule } from '../../contract/decision';
import {
  finishFit,
  fourthPowers,
  standardizerOf,
  startFit,
  type ModelFit,
  type ModelSpec,
  type Standardizer,
} from '../../lda/fit';
import type { Model } from '../../lda/methods/table';
import type { Classifier } from '../../model/classifier';
import type { RunContext } from '../../runtime/context';
import type { RowJob } from '../data/rows';
import { sourceOf, type TrainingSet } from '../data/training-set';

/** Everything that decides a classifier, given its rows. Every fold follows it from the start. */
export interface FitSpec extends ModelSpec {
  rule: DecisionRule;
}

/** A classifier, with what was found on the way to it. */
export interface Fit extends Classifier, ModelFit {}

/** What automatic shrinkage needs of the rows. */
export const FOURTH_POWERS: RowJob<Standardizer, number> = {
  name: 'fourth powers',
  start: (standardizer) => (rows) => fourthPowers(standardizer, rows.values, rows.classes),
};

/** Whether a fit takes passes over the rows, besides their moments. */
export function scansRows({ shrinkage }: FitSpec): boolean {
  return shrinkage === 'auto';
}

/** The rule for a model: as many axes as the model has means all axes, however many a fold's model has. */
export function ruleFor({ axes, counts }: Model, rule: DecisionRule): DecisionRule {
  return rule.axes < axes.eigenvalues.length ? rule : { ...rule, axes: counts.length - 1 };
}

/** Fits a classifier. All that is learned from data is learned here, from this training set alone. */
export async function fit(context: RunContext, set: TrainingSet, spec: FitSpec): Promise<Fit> {
  const partial = startFit(await set.moments(context), spec);
  const standardizer = standardizerOf(partial);
  let powers = 0;
  if (standardizer) {
    const add = (part: number): number => (powers += part);
    await sourceOf(set).scan(context.at('Estimating shrinkage'), FOURTH_POWERS, standardizer, add);
  }
  context.advance(0);
  const fitted = finishFit(partial, powers);
  return { ...fitted, rule: ruleFor(fitted.model, spec.rule) };
}
