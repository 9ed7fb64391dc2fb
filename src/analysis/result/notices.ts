import type { Preparation } from '../../contract/fitting';
import { LIMITS } from '../../contract/limits';
import { METHOD_TRAITS } from '../../contract/methods';
import type { Notice } from '../../contract/notice';
import type { Options } from '../../contract/options';
import { counted, grouped, listed } from '../../contract/phrases';
import type { Result } from '../../contract/result';
import type { Settings } from '../../contract/settings';
import type { Validation } from '../../contract/statistics';
import { sum } from '../../kernels/dense';
import { chiSquareTail } from '../../lda/distributions';
import { methodOf } from '../../lda/methods/table';
import { ATYPICAL } from '../../lda/typicality';
import type { Dataset } from '../data/dataset';
import type { PredictJob } from '../predict/predict';
import type { ScoringSummary } from '../predict/summary';

export function smallClassNotices({ classNames, moments }: Dataset, { unknown = [] }: Options): Notice[] {
  const ofSize = (size: number): string[] => classNames.filter((_, index) => moments.counts[index] === size);
  const subject = (names: string[]): string =>
    names.length === 1 ? `Class ${listed(names)} has` : `Classes ${listed(names)} each have`;
  const [single, double] = [ofSize(1), ofSize(2)];
  const notices: Notice[] = [];
  if (single.length > 0) {
    const message = `${subject(single)} only one row. Such a row says nothing about the spread, and is always an error when held out, as its class is then missing.`;
    const others = classNames.filter((name) => !single.includes(name));
    const remedies = [
      { title: 'Classify such rows as unknowns', options: { unknown: [...unknown, ...single] } },
      { title: 'Leave them out', options: { classes: others } },
    ].filter(() => others.length > 1);
    notices.push({ level: 'warning', message, place: { class: single[0] }, remedies });
  }
  if (double.length > 0)
    notices.push({
      level: 'info',
      message: `${subject(double)} only two rows, too few for a reliable mean or recall.`,
      place: { class: double[0] },
    });
  return notices;
}

export function atypicalOf(
  { classifier: { model }, heldOut }: PredictJob,
  { counts: { unknowns } }: Dataset,
  summary: ScoringSummary | null,
): Result['atypical'] {
  if (!summary) return { absent: 'Class summaries hold no rows.' };
  if (!methodOf(model).typicality)
    return {
      absent: `${METHOD_TRAITS[model.method].shortName} has no typicality. Distances are in each class’s own space.`,
    };
  if (model.shrinkage > 0)
    return { absent: 'Under shrinkage, typicality is not calibrated. Distances are along the axes.' };
  if (!model.isClassical)
    return {
      absent:
        'Typicality holds only for a classical fit of independent rows, on features that were fixed beforehand. Distances are along the axes.',
    };
  if (heldOut === 'training' && unknowns === 0) return { absent: 'Only validated and unknown rows have a typicality.' };
  return { total: summary.atypical.labelled + summary.atypical.unknown, level: ATYPICAL };
}

/** Labelled rows are mentioned only where clearly more are flagged than chance would give, or one is extreme. */
export function atypicalNotices(
  { moments, reading, features }: Dataset,
  { atypical, unknowns }: ScoringSummary,
): Notice[] {
  const place = reading.transposed ? 'column' : 'line';
  const unlike = (count: number, noun: string): string =>
    `${counted(count, noun)} ${count === 1 ? 'is' : 'are'} unlike every class (typicality below ${ATYPICAL})`;
  const notices: Notice[] = [];
  if (atypical.unknown > 0) {
    const first = unknowns.find((each) => each.atypical);
    const where = first ? `, ${atypical.unknown > 1 ? 'the first ' : ''}at ${place} ${grouped(first.line)}` : '';
    const message = `${unlike(atypical.unknown, 'unknown')}${where}. However high its posterior, do not trust the prediction for such a row.`;
    notices.push({
      level: 'warning',
      message,
      place: first && place === 'line' ? { file: first.file, line: first.line } : undefined,
    });
  }
  const rows = sum(moments.counts);
  const expected = ATYPICAL * rows;
  // The chance of this many or more is a Poisson tail.
  const many = atypical.labelled > 2 * expected && 1 - chiSquareTail(2 * expected, 2 * atypical.labelled) < 0.01;
  if (many || atypical.least * rows < ATYPICAL) {
    const mayBeRobust = many && rows <= LIMITS.robustRows && features.length <= LIMITS.robustFeatures;
    notices.push({
      level: 'info',
      message: `${unlike(atypical.labelled, 'labelled row')}. Such rows may be mistyped or outliers, or the classes may not be normal.`,
      remedies: mayBeRobust ? [{ title: 'Use a robust fit', options: { robust: true } }] : [],
    });
  }
  return notices;
}

/** The notices of reading, but for the one that has replicates held out together where they are not. */
export function readingNotices({ notices, group }: Dataset, { byRow }: Settings): Notice[] {
  if (!byRow || group === null) return notices;
  const message = `Rows are held out singly, although they come in groups by "${group}". That flatters the accuracy.`;
  return [
    {
      level: 'warning',
      message,
      assumed: true,
      remedies: [{ title: 'Hold groups out together', options: { byRow: false } }],
    },
    ...notices.filter(({ remedies }) => !remedies?.some(({ options }) => options.byRow)),
  ];
}

export function preparationNotices(preparation: Preparation | null): Notice[] {
  return (preparation?.transforms ?? [])
    .flatMap(({ leftAlone, belowDetection }) => [
      leftAlone.length > 0 && `No logarithm was taken of ${listed(leftAlone)}, for the negative values there.`,
      belowDetection.length > 0 &&
        `Zeros in ${listed(belowDetection)} were taken as below detection: half the column's smallest positive value.`,
    ])
    .filter((message) => message !== false)
    .map((message) => ({ level: 'info', message }));
}

export function unmetRequests(
  { permutations, compare, repeats, scores }: Settings,
  hasRows: boolean,
  validation: Validation | null,
): Notice[] {
  const messages = [
    permutations > 0 &&
      !validation &&
      'A permutation test compares validated errors, so there is none without validation.',
    compare && !hasRows && 'Methods are compared by validation, which class summaries have no rows for.',
    repeats > 1 && validation?.method !== 'kfold' && 'Only k-fold validation has other folds to repeat on.',
    scores === 'held-out' && !hasRows && 'Class summaries have no rows to hold out.',
  ];
  return messages.filter((message) => message !== false).map((message) => ({ level: 'warning', message }));
}
