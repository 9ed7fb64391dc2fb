import type { DecisionRule } from '../../contract/decision';
import { needsClassScatters } from '../../lda/fit';
import type { Classifier } from '../../model/classifier';
import type { RunContext } from '../../runtime/context';
import { labelledRows } from '../data/rows';
import { loadRows, memorySet, type TrainingSet } from '../data/training-set';
import { withPoint } from '../tuning/grid';
import { runSearch, type Search, type SearchResult } from '../tuning/search';
import { fitFixed, type FixedFit, type FixedSpec } from './fixed';
import { prepare, type Prepared, type PrepareSpec } from './prepare';

/** Everything that decides a classifier, given its rows. Every fold follows it from the start. */
export interface FitSpec extends PrepareSpec, FixedSpec {
  /** The inner validation that tunes or calibrates. */
  search: Search | null;
  rule: DecisionRule;
}

/** A classifier, with what was found on the way to it. */
export interface Fit extends Classifier, FixedFit, Pick<Prepared, 'stages'> {
  /** The spec with the chosen settings in it. */
  chosen: FitSpec;
  searched: SearchResult | null;
}

/** Whether a fit holds its rows in memory. */
export function loadsRows({ fill, robust, search, asinh }: FitSpec): boolean {
  return fill || robust || asinh || search !== null;
}

/** Whether a fit takes passes over the rows, besides their moments. */
export function scansRows({ shrinkage, transforms }: FitSpec): boolean {
  return shrinkage === 'auto' || transforms.length > 0;
}

/** The rule for a model: as many axes as the model has means all axes, however many a fold's model has. */
export function ruleFor(
  { model: { axes, counts }, searched }: Pick<Fit, 'model' | 'searched'>,
  rule: DecisionRule,
): DecisionRule {
  return {
    ...rule,
    axes: rule.axes < axes.eigenvalues.length ? rule.axes : counts.length - 1,
    calibration: searched?.calibration,
  };
}

/** Fits a classifier. All that is learned from data is learned here, from this training set alone. */
export async function fit(context: RunContext, raw: TrainingSet, spec: FitSpec): Promise<Fit> {
  const { stages, ...prepared } = await prepare(context, raw, spec);
  let { set } = prepared;
  let [chosen, searched]: [FitSpec, SearchResult | null] = [spec, null];
  if (spec.search) {
    const rows = labelledRows(await loadRows(context, set, 'Tuning or calibrating a model'));
    searched = await runSearch(context, rows, spec, spec.search);
    chosen = { ...withPoint(spec, spec.search.grid[searched.chosen]), search: null };
    if (needsClassScatters(chosen) && set.keepClassScatters !== 'always') set = memorySet(rows, 'always');
  }
  const fitted = await fitFixed(context, set, chosen);
  const transforms = [...stages.flatMap(({ steps }) => steps), ...fitted.transforms];
  return {
    ...fitted,
    transforms,
    stages,
    chosen,
    searched,
    rule: ruleFor({ model: fitted.model, searched }, spec.rule),
  };
}
