import type { Notice } from '../../contract/notice';
import { counted, listed } from '../../contract/phrases';
import { methodOf } from '../../lda/methods/table';
import type { Dataset } from '../data/dataset';
import type { FoldFit, PredictJob } from '../predict/predict';

function singularWhenHeldOut(names: string[]): Notice[] {
  if (names.length === 0) return [];
  const message = `With rows held out, the covariance of ${listed(names)} became singular. Those rows count as errors.`;
  return [{ level: 'warning', message, remedies: [{ title: 'Use shrinkage', options: { shrinkage: 'auto' } }] }];
}

function foldNotices({ classNames, counts }: Dataset, fits: FoldFit[]): Notice[] {
  const among = (test: (fit: FoldFit, index: number) => boolean): string[] =>
    classNames.filter((_, index) => fits.some((fit) => test(fit, index)));
  const absent = among(
    (fit, index) =>
      counts.groups.size > 0 &&
      counts.ofClasses[index] > 1 &&
      fit.model.counts[index] === 0 &&
      !fit.singularClasses.includes(index),
  );
  const notices = singularWhenHeldOut(among((fit, index) => fit.singularClasses.includes(index)));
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

/** What went wrong for some rows when they were held out. */
export function validationNotices(dataset: Dataset, { classifier: { model }, heldOut }: PredictJob): Notice[] {
  if (typeof heldOut === 'object') return foldNotices(dataset, heldOut.fits);
  if (heldOut !== 'closed form' || !methodOf(model).needsClassScatters) return [];
  return singularWhenHeldOut(dataset.classNames.filter((_, index) => model.counts[index] <= model.features.length + 1));
}
