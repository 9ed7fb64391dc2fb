import { METHOD_TRAITS } from '../../contract/methods';
import type { Notice } from '../../contract/notice';
import type { Options } from '../../contract/options';
import { counted, grouped, listed } from '../../contract/phrases';
import type { Result } from '../../contract/result';
import { sum } from '../../kernels/dense';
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
  if (heldOut === 'training' && unknowns === 0) return { absent: 'Only validated and unknown rows have a typicality.' };
  return { total: summary.atypical.labelled + summary.atypical.unknown, level: ATYPICAL };
}

/** Labelled rows are mentioned only where clearly more are flagged than chance would give. */
export function atypicalNotices({ moments }: Dataset, { atypical, unknowns }: ScoringSummary, place: string): Notice[] {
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
  const expected = ATYPICAL * sum(moments.counts);
  if (atypical.labelled > 2 * expected + 3 * Math.sqrt(expected) || (atypical.labelled > 0 && expected < 1)) {
    notices.push({
      level: 'info',
      message: `${unlike(atypical.labelled, 'labelled row')}. Such rows may be mistyped or outliers, or the classes may not be normal.`,
    });
  }
  return notices;
}
