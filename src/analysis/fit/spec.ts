import { Refusal, type Notice } from '../../contract/notice';
import { counted, listed } from '../../contract/phrases';
import type { Settings } from '../../contract/settings';
import { screenCandidates } from '../../lda/fit';
import { degreesOf } from '../../lda/moments';
import { LEAST_SHRINKAGE, needsShrinkage } from '../../lda/standardized';
import type { Dataset } from '../data/dataset';
import { leftOutNotices } from '../result/left-out';
import type { FitSpec } from './fit';
import { ruleOf } from './rule';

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

/** Checks that the data can be fitted at all, and settles the shrinkage once, on the full data. */
export function specOf(dataset: Dataset, settings: Settings): { spec: FitSpec; notices: Notice[] } {
  checkClasses(dataset);
  const { moments, classNames } = dataset;
  const hasRows = dataset.trainingSet.source !== null;
  const { usable, leftOut } = screenCandidates(moments);
  if (usable.length === 0) {
    throw new Refusal(
      [
        'No column is left to analyze.',
        ...leftOutNotices(dataset.features, leftOut).map(({ message }) => message),
      ].join(' '),
    );
  }
  const stepwise = thresholdsOf(settings);
  const degrees = degreesOf(moments.counts);
  const tooFew = !stepwise && needsShrinkage(degrees, usable.length);
  const classical = degrees >= usable.length;
  const shrinkage = settings.shrinkage ?? (tooFew && hasRows ? 'auto' : 0);
  const sizes = `${counted(degrees + classNames.length, 'row')} in ${classNames.length} classes`;
  const shortage = `${sizes} are too few to estimate the covariance of ${counted(usable.length, 'feature')}`;
  if (shrinkage === 'auto' && !hasRows) {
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
      remedies: [{ title: 'Use shrinkage', options: { shrinkage: hasRows ? 'auto' : 0.5 } }],
    });
  }
  const notices: Notice[] = [];
  if (settings.shrinkage === undefined && shrinkage === 'auto') {
    const remedies = classical ? [{ title: 'Use the classical fit', options: { shrinkage: 0 } }] : [];
    notices.push({
      level: 'info',
      message: `${shortage}${classical ? ' well' : ''}, so it was shrunk toward its diagonal.`,
      remedies,
    });
  }
  return {
    spec: { method: settings.method, shrinkage, pooling: settings.pooling, stepwise, rule: ruleOf(dataset, settings) },
    notices,
  };
}
