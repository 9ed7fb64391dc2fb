import { TIE } from '../../contract/decision';
import { METHOD_TRAITS } from '../../contract/methods';
import { counted } from '../../contract/phrases';
import type { Result } from '../../contract/result';
import { isAbsent, type Absent } from '../../contract/statistics';
import { ACCURACY, formatMeasure, measureOf, scoreOf } from '../measure';
import { joined, validationName } from '../wording';
import { field, gridOf, sentences, whole, type Field, type TableContent } from './grid';
import { performanceFields } from './performance';

type Comparison = NonNullable<Result['comparison']>;
type Compared = Exclude<Comparison[number], Absent>;

function comparedOf(entry: Comparison[number]): Compared | null {
  return isAbsent(entry) ? null : entry;
}

/** Which method does best by the answer's measure, and whether its lead is more than noise. */
export function comparisonSentence(result: Result): string {
  const compared = (result.comparison ?? []).map(comparedOf).filter((entry) => entry !== null);
  if (compared.length < 2) return '';
  const measure = measureOf(result, compared[0]);
  const sign = measure.costs ? -1 : 1;
  const ranked = compared
    .map((entry) => ({ ...entry, score: scoreOf(measure, entry) }))
    .sort((first, second) => sign * (second.score.value - first.score.value));
  const { value, interval } = ranked[0].score;
  const best = ranked.filter(({ score }) => Math.abs(score.value - value) < TIE);
  // McNemar's test counts errors, so it says nothing of another measure.
  const worse = ranked.filter(({ clearlyWorse, score }) =>
    measure === ACCURACY ? clearlyWorse : score.interval[1] < interval[0] || score.interval[0] > interval[1],
  );
  const close = ranked.filter((entry) => !best.includes(entry) && !worse.includes(entry));
  const clause = (entries: Compared[], verdict: string): string | false =>
    entries.length > 0 &&
    `${joined(entries.map(({ method }) => METHOD_TRAITS[method].shortName))} ${entries.length > 1 ? 'are' : 'is'} ${verdict}`;
  const clauses = [
    clause(best, `best (${formatMeasure(measure, value)})`),
    clause(close, 'not clearly worse'),
    clause(worse, 'clearly worse'),
  ];
  return `Compared by ${measure.name}, ${clauses.filter(Boolean).join('; ')}.`;
}

export function comparisonTable(result: Result, comparison: Comparison): TableContent {
  const absences = comparison.map((entry) => isAbsent(entry) && `${METHOD_TRAITS[entry.method].name}: ${entry.absent}`);
  const first = comparison.map(comparedOf).find((entry) => entry !== null);
  const extreme = (title: string, pick: (...errors: number[]) => number): Field<Comparison[number]> =>
    field(title, 'count', (entry) => (isAbsent(entry) || !entry.repeats ? null : pick(...entry.repeats)));
  return {
    id: 'comparison',
    title: 'Methods compared',
    note: sentences(
      comparisonSentence(result),
      first && `All are on the same folds of ${validationName({ ...first, method: first.scheme })}.`,
      first?.repeats && `The figures are for the median of ${counted(first.repeats.length, 'repeat')}.`,
      first &&
        (measureOf(result, first) === ACCURACY
          ? `Noise is judged by McNemar's test at 5%${first.repeats ? ', and by how the errors vary between repeats' : ''}.`
          : "A method is clearly worse where its 95% interval for that measure does not meet the best one's."),
      ...absences,
    ),
    grid: () =>
      gridOf(whole(comparison), [
        field('Method', 'text', ({ method }) => METHOD_TRAITS[method].name),
        ...performanceFields(comparison, comparedOf),
        ...(first?.repeats ? [extreme('Fewest errors', Math.min), extreme('Most errors', Math.max)] : []),
      ]),
  };
}
