import { METHOD_TRAITS } from '../../contract/methods';
import type { Remedy } from '../../contract/notice';
import { counted, grouped, listed } from '../../contract/phrases';
import type { Result } from '../../contract/result';
import { sentences } from '../tables/grid';
import { joined } from '../wording';

const NAMED_CLASSES = 8;
export const NAMED_FEATURES = 12;

function were(count: number): string {
  return `${grouped(count)} ${count === 1 ? 'was' : 'were'}`;
}

/** "4 features ("a", "b", "c" and "d")", or only their number where they are many. */
export function featuresPhrase(names: string[]): string {
  const list = names.length <= NAMED_FEATURES ? ` (${joined(names.map((name) => `"${name}"`))})` : '';
  return counted(names.length, 'feature') + list;
}

function designSentence(result: Result): string {
  const { method, classes, label, features, candidates, rowsUsed, fromSummaries, selection, preparation } = result;
  const sizes = classes.map(({ name, count }) => `${name}, n = ${grouped(count)}`).join('; ');
  const offered = (selection ?? preparation?.top) ? candidates.map(({ name }) => name) : features;
  return sentences(
    `${METHOD_TRAITS[method].name} was used to separate ${counted(classes.length, 'class', 'classes')}`,
    label !== null && !fromSummaries && `of "${label}"`,
    classes.length <= NAMED_CLASSES && `(${sizes})`,
    `on ${featuresPhrase(offered)}, from`,
    fromSummaries && 'the class means and covariances of',
    `${counted(rowsUsed, 'observation')}.`,
  );
}

/** Accounts for every row that the fit did not use as it stood. */
function rowSentences({ reading, incomplete }: Result): string {
  const { rows, unlabelled, dropped, columns } = reading;
  const total = dropped.reduce((sum, { count }) => sum + count, 0);
  const reasons = dropped.map(({ reason, count }) => (dropped.length > 1 ? `${reason}: ${grouped(count)}` : reason));
  const others = [
    unlabelled > 0 && `${grouped(unlabelled)} had no class`,
    total > 0 && `${were(total)} left out (${reasons.join('; ')})`,
  ].filter((phrase) => phrase !== false);
  const weight = columns.find(({ role }) => role === 'weight');
  return sentences(
    weight && `Each row was counted as often as its frequency weight, "${weight.name}".`,
    others.length > 0 && `Of ${counted(rows, 'row')} in all, ${joined(others)}.`,
    reading.incomplete.filled &&
      reading.incomplete.rows > 0 &&
      `Missing values in ${counted(reading.incomplete.rows, 'row')} were filled in for the fit.`,
    incomplete &&
      `Of the labelled rows with missing values, ${were(incomplete.performance.rows)} classified by the remaining values, with ${counted(incomplete.performance.errors, 'error')}.`,
  );
}

function labelSentences({ reading: { merges } }: Result): string {
  const targets = [...new Set(merges.map(({ to }) => to))];
  const phrases = targets.map(
    (target) => `${listed(merges.filter(({ to }) => to === target).map(({ from }) => from))} as "${target}"`,
  );
  if (targets.length > NAMED_CLASSES) return `Labels were merged into ${grouped(targets.length)} of the classes.`;
  return targets.length > 0 ? `Labels were merged, reading ${phrases.join('; ')}.` : '';
}

/** Cells that were not read as typed. A guess about them is stated by the notice that offers to undo it. */
function cellSentences({ settings: { missing = [] }, notices }: Result): string {
  const undoesCells = ({ options }: Remedy): boolean => ['codes', 'limits'].includes(options.asTyped?.at(-1) ?? '');
  return sentences(
    missing.length > 0 && `${listed(missing)} marked a missing value.`,
    ...notices.filter(({ remedies }) => remedies?.some(undoesCells)).map(({ message }) => message),
  );
}

/** What was analyzed, and where every row went. */
export function dataSentences(result: Result): string {
  return sentences(designSentence(result), labelSentences(result), cellSentences(result), rowSentences(result));
}
