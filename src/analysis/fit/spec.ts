import { LIMITS } from '../../contract/limits';
import { METHOD_TRAITS } from '../../contract/methods';
import { Refusal, type Notice } from '../../contract/notice';
import { counted, grouped, listed } from '../../contract/phrases';
import type { Settings } from '../../contract/settings';
import { sum } from '../../kernels/dense';
import { screenCandidates } from '../../lda/fit';
import { degreesOf } from '../../lda/moments';
import type { LeftOut } from '../../lda/screening';
import { LEAST_SHRINKAGE, needsShrinkage } from '../../lda/standardized';
import type { Dataset } from '../data/dataset';
import { hasReplicates } from '../data/summarize';
import { leftOutNotices } from '../result/left-out';
import { searchOf } from '../tuning/plan';
import type { FitSpec } from './fit';
import { ruleOf } from './rule';

/** With fewer groups of replicates than this for each feature, typicality would flag ordinary rows. */
const GROUPS_PER_FEATURE = 10;

function checkClasses({ classNames, moments, label, reading }: Dataset): void {
  if (classNames.length < 2) {
    const where = label === null ? 'The rows' : `In column "${label}", the rows`;
    const found =
      classNames.length === 0
        ? 'No row is both complete and labelled.'
        : `${where} that can be used have only one class, ${listed(classNames)}.`;
    const dropped = reading.dropped
      .map(({ reason, count }) => ` Left out: ${counted(count, 'row')} (${reason}).`)
      .slice(0, 3);
    throw new Refusal(`${found} Discriminant analysis needs at least two classes.${dropped.join('')}`);
  }
  if (degreesOf(moments.counts) === 0) {
    throw new Refusal(
      `Each class has only one row (${listed(classNames)}), so the spread within classes cannot be estimated. Add rows, or choose another class column.`,
    );
  }
}

function thresholdsOf({ stepwise, fToEnter, fToRemove }: Settings): FitSpec['stepwise'] {
  if (stepwise && fToRemove > fToEnter) {
    throw new Refusal(
      `F to remove (${fToRemove}) is above F to enter (${fToEnter}), so selection would never end. Lower it.`,
    );
  }
  return stepwise ? { fToEnter, fToRemove } : null;
}

/** Refuses a preparation or a robust fit that these columns, or this many rows, do not allow. */
function checkSteps(
  { transforms, window, pca, top, robust }: Settings,
  rows: number,
  numeric: number,
  usable: number,
): void {
  const least = Math.max(0, ...transforms.map((name) => ({ log: 1, clr: 2, snv: 3, derivative: window })[name]));
  if (numeric < least) {
    throw new Refusal(`The transforms need at least ${counted(least, 'numeric feature')}, and there are ${numeric}.`, {
      remedies: [{ title: 'Use no transform', options: { transforms: [] } }],
    });
  }
  if (pca && Math.min(rows, usable, top ?? Infinity) > LIMITS.componentSide)
    throw new Refusal(
      `Principal components need at most ${grouped(LIMITS.componentSide)} rows or features. Keep the top features first.`,
    );
  if (
    robust &&
    (rows > LIMITS.robustRows || Math.min(usable, top ?? Infinity, pca ?? Infinity) > LIMITS.robustFeatures)
  ) {
    throw new Refusal(
      `A robust fit takes up to ${grouped(LIMITS.robustRows)} rows and ${LIMITS.robustFeatures} features. Use fewer, or principal components.`,
      { remedies: [{ title: 'Use the classical fit', options: { robust: false } }] },
    );
  }
}

function shrinkageOf(
  { moments: { counts }, source }: Dataset,
  settings: Settings,
  features: number,
): { shrinkage: FitSpec['shrinkage']; notices: Notice[] } {
  const degrees = degreesOf(counts);
  const tooFew = !settings.stepwise && needsShrinkage(degrees, features);
  const classical = degrees >= features;
  const shrinkage = settings.shrinkage ?? (tooFew && source ? 'auto' : 0);
  const sizes = `${counted(sum(counts), 'row')} in ${counts.length} classes`;
  const shortage = `${sizes} are too few to estimate the covariance of ${counted(features, 'feature')}`;
  if (shrinkage === 'auto' && !source) {
    throw new Refusal(
      'Automatic shrinkage is estimated from rows, and class summaries have none. Give a fixed shrinkage.',
      {
        remedies: [{ title: 'Use no shrinkage', options: { shrinkage: 0 } }],
      },
    );
  }
  if (shrinkage !== 'auto' && shrinkage > 0 && shrinkage < LEAST_SHRINKAGE) {
    throw new Refusal(`A shrinkage of ${shrinkage} would be lost in rounding. Give 0, or at least ${LEAST_SHRINKAGE}.`);
  }
  if (shrinkage === 0 && tooFew && !classical) {
    throw new Refusal(`${shortage}, so there is no fit without shrinkage.`, {
      remedies: [{ title: 'Use shrinkage', options: { shrinkage: source ? 'auto' : 0.5 } }],
    });
  }
  if (settings.shrinkage !== undefined || shrinkage !== 'auto') return { shrinkage, notices: [] };
  const message = `${shortage}${classical ? ' well' : ''}, so it was shrunk toward its diagonal.`;
  const remedies = classical ? [{ title: 'Use the classical fit', options: { shrinkage: 0 } }] : [];
  return { shrinkage, notices: [{ level: 'info', message, remedies }] };
}

export interface Planned {
  spec: FitSpec;
  fewRows: boolean;
  /** Columns that the fit is not offered. */
  leftOut: LeftOut[];
  notices: Notice[];
}

/** Checks that the data can be fitted at all, and settles from their size what kind of fit it will be. */
export function specOf(dataset: Dataset, settings: Settings): Planned {
  checkClasses(dataset);
  const { moments, features, reading } = dataset;
  const { usable, leftOut } = screenCandidates(moments);
  if (usable.length === 0)
    throw new Refusal(
      ['No column is left to analyze.', ...leftOutNotices(features, leftOut).map(({ message }) => message)].join(' '),
    );

  // A transform that mixes columns would spread one that restates the class over all the others.
  const barred = new Set(leftOut.filter(({ cause }) => cause !== 'constant').map(({ feature }) => feature));
  const isNumeric = (feature: number): boolean => features[feature].level === undefined && !barred.has(feature);
  const numeric = settings.transforms.length > 0 || settings.tune ? [...features.keys()].filter(isNumeric) : [];
  checkSteps(settings, sum(moments.counts), numeric.length, usable.length);

  const fill = reading.incomplete.filled && reading.incomplete.rows > 0;
  const top = settings.top !== undefined && settings.top < usable.length ? settings.top : null;
  const pca = settings.pca ?? null;
  const { shrinkage, notices } = shrinkageOf(
    dataset,
    settings,
    Math.min(usable.length, top ?? Infinity, pca ?? Infinity),
  );
  const { method, pooling, transforms, window, robust, seed } = settings;
  const replicated = hasReplicates(dataset.counts) && !settings.byRow;
  const independent = replicated ? dataset.counts.groups.size - moments.counts.length : degreesOf(moments.counts);
  const fixed = {
    ...{ method, pooling, transforms, window, robust, seed, numeric, fill, top, pca, shrinkage },
    asinh: false,
    fewGroups: replicated && independent < GROUPS_PER_FEATURE * usable.length,
    blend: METHOD_TRAITS[method].blends ? (settings.blend ?? 1) : null,
    stepwise: thresholdsOf(settings),
    candidates: fill ? usable : undefined,
    rule: ruleOf(dataset, settings),
  };
  const fewRows = needsShrinkage(independent, usable.length);
  const planned = searchOf(dataset, settings, fixed, { features: usable.length, fewRows });
  return {
    spec: { ...fixed, search: planned.search },
    fewRows,
    leftOut: fill ? leftOut : [],
    notices: [...notices, ...planned.notices],
  };
}
