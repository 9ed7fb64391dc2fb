import { Refusal, type Notice } from '../contract/notice';
import type { Options } from '../contract/options';
import { counted, listed } from '../contract/phrases';
import { screenCandidates, type Recipe } from '../lda/fit';
import { degreesOf } from '../lda/moments';
import { LEAST_SHRINKAGE, needsShrinkage } from '../lda/spread';
import type { Dataset } from './dataset';
import { leftOutNotices } from './result/left-out';

const [F_TO_ENTER, F_TO_REMOVE] = [3.84, 2.71];

function checkClasses({ labelled: { classNames, moments }, label, reading }: Dataset): void {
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

function thresholdsOf({
  stepwise,
  fToEnter = F_TO_ENTER,
  fToRemove = Math.min(F_TO_REMOVE, fToEnter),
}: Options): Recipe['stepwise'] {
  if (stepwise && fToRemove > fToEnter) {
    throw new Refusal(
      `F to remove (${fToRemove}) is above F to enter (${fToEnter}), so selection would never end. Lower it.`,
    );
  }
  return stepwise ? { fToEnter, fToRemove } : null;
}

/** Checks that the data can be fitted at all, and settles the shrinkage once, on the full data. */
export function recipeOf(dataset: Dataset, options: Options): { recipe: Recipe; notices: Notice[] } {
  checkClasses(dataset);
  const { candidates, labelled } = dataset;
  const { usable, leftOut } = screenCandidates(labelled.moments, candidates);
  if (usable.length === 0) {
    throw new Refusal(
      [
        'No column is left to analyze.',
        ...leftOutNotices(dataset.features, leftOut).map(({ message }) => message),
      ].join(' '),
    );
  }
  const stepwise = thresholdsOf(options);
  const degrees = degreesOf(labelled.moments.counts);
  const tooFew = !stepwise && needsShrinkage(degrees, usable.length);
  const classical = degrees >= usable.length;
  const shrinkage = options.shrinkage ?? (tooFew && labelled.source ? 'auto' : 0);
  const sizes = `${counted(degrees + labelled.classNames.length, 'row')} in ${labelled.classNames.length} classes`;
  const shortage = `${sizes} are too few to estimate the covariance of ${counted(usable.length, 'feature')}`;
  if (shrinkage === 'auto' && !labelled.source) {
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
      remedies: [{ title: 'Use shrinkage', options: { shrinkage: labelled.source ? 'auto' : 0.5 } }],
    });
  }
  const notices: Notice[] = [];
  if (options.shrinkage === undefined && shrinkage === 'auto') {
    const remedies = classical ? [{ title: 'Use the classical fit', options: { shrinkage: 0 } }] : [];
    notices.push({
      level: 'info',
      message: `${shortage}${classical ? ' well' : ''}, so it was shrunk toward its diagonal.`,
      remedies,
    });
  }
  return {
    recipe: { method: options.method ?? 'lda', shrinkage, pooling: options.pooling ?? 'size', stepwise, candidates },
    notices,
  };
}
