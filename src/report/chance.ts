import type { Result } from '../contract/result';
import { isAbsent, type Curve } from '../contract/statistics';
import { balancedAccuracy, independence, measureOf, scoreOf } from './measure';

const LEVEL = 0.05;
/** Standard errors. It is a second look at the same rows, so it has to be stricter than the first. */
const CLEAR_RANKING = 3;

/** A rule can lose to a constant one, as when a class is rare, while its log-odds still rank the rows well. */
function ranksWell({ area, positives, negatives }: Curve, independent: number): boolean {
  const variance = (positives + negatives + 1) / (12 * positives * negatives * independent);
  return area - 0.5 > CLEAR_RANKING * Math.sqrt(variance);
}

/** Rows that come in groups or resemble their neighbours are fewer than they seem, which every p-value ignores. */
export function hasDependentRows({ reading, validationByBlocks }: Result): boolean {
  return !!(reading.replicates ?? validationByBlocks) || reading.columns.some(({ role }) => role === 'group');
}

/** Without held-out rows, by Wilks' test or else Bonferroni's. Where neither holds, nothing says that they do not. */
function meansDiffer({ tests: { multivariate, univariate } }: Result): boolean {
  const wilks = isAbsent(multivariate) ? null : (multivariate.wilks?.p ?? null);
  if (wilks !== null) return wilks < LEVEL;
  return univariate.p?.some((p, _, all) => p * all.length < LEVEL) ?? true;
}

/** Whether the features clearly tell something about the class, so that ranking them means something. */
export function beatsChance(result: Result): boolean {
  const { validation, validationByBlocks, test, twoClasses, classes } = result;
  const strictest = validationByBlocks ?? validation ?? test;
  if (!strictest) return meansDiffer(result);
  const measures = [measureOf(result, strictest), balancedAccuracy(classes.length)];
  if (measures.some((measure) => scoreOf(measure, strictest).verdict === 'better')) return true;
  return strictest === validation && !!twoClasses?.curve && ranksWell(twoClasses.curve, independence(validation));
}
