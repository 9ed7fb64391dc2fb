import { LIMITS } from '../contract/limits';
import { Refusal, type Notice } from '../contract/notice';
import type { Options } from '../contract/options';
import { counted, grouped, listed } from '../contract/phrases';
import type { Validation } from '../contract/statistics';
import { sum, zeros, type Dense } from '../kernels/dense';
import type { Recipe } from '../lda/fit';
import type { Rule } from '../lda/model';
import { addToConfusion, performanceOf } from '../lda/performance';
import { fitFolds, sourceOf } from './fitting';
import { foldsByGroup, type Folds } from './folds';
import type { Labelled } from './labelled';
import type { FoldFit } from './tasks/fold-fits';
import type { HeldOut, Judging } from './tasks/judge';
import type { Work } from '../runtime/context';

export const [DEFAULT_FOLDS, DEFAULT_SEED] = [10, 1];

/** How rows are held out. */
export interface Scheme extends Pick<Validation, 'method' | 'folds' | 'seed' | 'group'> {
  closedForm: boolean;
}

/** Whether leaving out one row has a closed form under this recipe and rule. */
export function hasClosedForm({ method, shrinkage, pooling, stepwise }: Recipe, rule: Rule): boolean {
  if (shrinkage !== 0 || stepwise || method === 'class-dependent') return false;
  return method === 'qda' || (pooling === 'size' && rule.axes === rule.priors.length - 1);
}

export function schemeOf(
  labelled: Labelled,
  groupColumn: string | null,
  options: Options,
  mayUseClosedForm: boolean,
): Scheme {
  const { validation, folds, seed = DEFAULT_SEED } = options;
  const group = groupColumn === null ? null : { column: groupColumn, count: labelled.groups.size };
  const units = group?.count ?? sum(labelled.moments.counts);
  if (units < 2)
    throw new Refusal(
      `Column "${groupColumn}" has one value, so no group can be held out. Choose another group column.`,
    );
  const exact = mayUseClosedForm && !group;
  if (validation === 'loo' || (exact && validation !== 'kfold' && folds === undefined)) {
    if (!exact && units > LIMITS.refits) {
      throw new Refusal(
        `Leave-one-out has no closed form with these options, and ${grouped(units)} refits are more than the limit of ${grouped(LIMITS.refits)}.`,
        { remedies: [{ title: 'Use k-fold validation', options: { validation: 'kfold' } }] },
      );
    }
    return { method: 'loo', folds: units, seed, group, closedForm: exact };
  }
  return { method: 'kfold', folds: Math.min(folds ?? DEFAULT_FOLDS, units), seed, group, closedForm: false };
}

export interface Prepared {
  heldOut: HeldOut;
  notices: Notice[];
}

function foldNotices({ classNames, moments, groups }: Labelled, fits: FoldFit[]): Notice[] {
  const among = (test: (fit: FoldFit, index: number) => boolean): string[] =>
    classNames.filter((_, index) => fits.some((fit) => test(fit, index)));
  const singular = among((fit, index) => fit.singularClasses.includes(index));
  const absent = among(
    (fit, index) =>
      groups.size > 0 &&
      moments.counts[index] > 1 &&
      fit.model.counts[index] === 0 &&
      !fit.singularClasses.includes(index),
  );
  const notices: Notice[] = [];
  if (singular.length > 0) notices.push(singularWhenHeldOut(singular));
  if (absent.length > 0) {
    notices.push({
      level: 'warning',
      message: `All rows of ${listed(absent)} are in one group, so the class is missing whenever they are held out, and they count as errors.`,
    });
  }
  const empty = fits.filter(({ model }) => model.features.length === 0).length;
  if (empty > 0)
    notices.push({
      level: 'info',
      message: `In ${counted(empty, 'fold')} no feature was left in the model, so the priors alone decided.`,
    });
  return notices;
}

function singularWhenHeldOut(names: string[]): Notice {
  return {
    level: 'warning',
    message: `With rows held out, ${listed(names)} became too small or flat for a covariance of its own. Those rows count as errors.`,
    remedies: [{ title: 'Use shrinkage', options: { shrinkage: 'auto' } }],
  };
}

/** Fits whatever models the scheme needs. */
export async function prepareHeldOut(
  work: Work,
  labelled: Labelled,
  recipe: Recipe,
  scheme: Scheme,
): Promise<Prepared> {
  const { classNames, moments, firstRanks, groups } = labelled;
  if (scheme.closedForm) {
    const smallest =
      recipe.method === 'qda'
        ? classNames.filter((_, index) => moments.counts[index] <= recipe.candidates.length + 1)
        : [];
    return { heldOut: 'closed form', notices: smallest.length > 0 ? [singularWhenHeldOut(smallest)] : [] };
  }
  const { folds: count, seed } = scheme;
  const folds: Folds = scheme.group
    ? foldsByGroup(groups, classNames, count, seed)
    : { count, seed, classCounts: moments.counts, firstRanks };
  const fits = await fitFolds(work, labelled, recipe, folds);
  return { heldOut: { folds, models: fits.map(({ model }) => model) }, notices: foldNotices(labelled, fits) };
}

export function validationOf({ method, folds, seed, group }: Scheme, confusion: Dense, rule: Rule): Validation {
  return { method, folds, seed, group, ...performanceOf(confusion, rule.costs, group?.count) };
}

/** A pass for the held-out predictions alone. */
export async function validate(work: Work, labelled: Labelled, judging: Judging, scheme: Scheme): Promise<Validation> {
  const confusion = zeros(labelled.classNames.length, labelled.classNames.length);
  await sourceOf(labelled).pass(work, 'verdicts', { ...judging, coordinates: [] }, (batches) => {
    for (const { classes, predicted } of batches) addToConfusion(confusion, classes, predicted);
  });
  return validationOf(scheme, confusion, judging.rule);
}
