import { counted, grouped, listed } from '../contract/phrases';
import type { Result } from '../contract/result';
import type { Performance, Validation } from '../contract/statistics';
import { beatsChance } from './chance';
import { conditionSentences } from './conditions';
import { ACCURACY, formatMeasure, measureOf, scoreOf, scorePhrase, type Measure, type Score } from './measure';
import { formatPercent } from './numbers';
import { comparisonSentence } from './tables/comparison';
import { mostImportant, sentences } from './tables/grid';
import { capitalized, errorsPhrase, repeatsPhrase, validationName } from './wording';

/** The answer, which leads every report. */
export interface Headline {
  /** What was predicted from what: '"species" from 4 features, 150 rows'. */
  subject: string;
  /** The measure that the first sentence gives, such as "98.0%"; empty without rows. */
  figure: string;
  /** The words that follow `figure`: "validated accuracy". */
  measure: string;
  /** Whether `figure` comes from rows that the model had not seen. */
  validated: boolean;
  /** `figure` and the best constant rule as lengths from 0 to 1. `label` is the latter's. */
  meter: { value: number; baseline: number; label: string } | null;
  accuracy: string;
  /** Priors, costs, a threshold, incomplete rows, preparation and tuning; empty where there are none. */
  conditions: string;
  importance: string;
  /** The features that matter most, in order; none where the model is no better than chance. */
  leading: number[];
}

const NAMED_FEATURES = 3;
const LEADING_FEATURES = 4;
/** A feature with less than this share of the first one's importance is not said to matter. */
const NEGLIGIBLE = 0.05;
/** Balanced accuracy is worth a sentence where it is this much below the accuracy. */
const UNEVEN_RECALL = 0.05;
/** A cost has no upper end, so its meter ends a little past the larger figure. */
const COST_ROOM = 1.25;

function subjectOf({ label, features, candidates, selection, preparation, rowsUsed, fromSummaries }: Result): string {
  const isSelected = (selection ?? preparation?.top) && features.length < candidates.length;
  const inputs = isSelected
    ? `${grouped(features.length)} of ${counted(candidates.length, 'feature')}`
    : counted(features.length, 'feature');
  const rows = `${fromSummaries ? 'summaries of ' : ''}${counted(rowsUsed, 'row')}`;
  return `${label === null ? 'the class' : `"${label}"`} from ${inputs}, ${rows}`;
}

function baselineSentence(result: Result, measure: Measure, performance: Performance, isHeldOut: boolean): string {
  const { baseline, verdict } = scoreOf(measure, performance);
  const value = formatMeasure(measure, baseline.value);
  const name = `"${result.classes[baseline.class].name}"`;
  const caveat = { better: '', unclear: ', so the model is not clearly better', worse: ', which is better' }[verdict];
  const rule = measure.costs
    ? `The cheapest constant rule, always naming ${name}, costs`
    : `Always naming ${measure === ACCURACY ? 'the largest class' : new Set(measure.weights).size > 1 ? name : 'one class'} gives`;
  return `${rule} ${value}${isHeldOut ? caveat : ''}.`;
}

/** What the leading measure hides: plain accuracy and how the positive class fares, or else uneven recall. */
function otherMeasures({ twoClasses, classes }: Result, measure: Measure, performance: Performance): string {
  const { accuracy, balancedAccuracy, baseline, confusion, precision } = performance;
  const plain =
    measure === ACCURACY
      ? accuracy - balancedAccuracy > UNEVEN_RECALL &&
        `Averaged over the classes, recall is ${formatPercent(balancedAccuracy)}.`
      : `Plain accuracy is ${formatPercent(accuracy)} (${errorsPhrase(performance)}), and the largest class holds ${formatPercent(baseline)} of them.`;
  if (!twoClasses || (measure === ACCURACY && !twoClasses.threshold)) return sentences(plain);
  const { positive } = twoClasses;
  const [found, missed] = [confusion[positive][positive], confusion[positive][1 - positive]];
  const alarms = confusion[1 - positive][positive];
  return sentences(
    plain,
    `The model finds ${grouped(found)} of ${counted(found + missed, 'row')} of "${classes[positive].name}"` +
      (precision[positive] === null ? '.' : `, with ${counted(alarms, 'false alarm')}.`),
  );
}

function secondOpinions({ validation, validationByRow, validationByBlocks }: Result, measure: Measure): string {
  const figure = (other: Validation): string =>
    `${measure.name} is ${formatMeasure(measure, scoreOf(measure, other).value)}`;
  return sentences(
    validation && repeatsPhrase(validation) && `The figures are for the median of ${repeatsPhrase(validation)}.`,
    validationByRow &&
      `With rows held out singly, which lets replicates give each other away, ${figure(validationByRow)}.`,
    validationByBlocks &&
      `Neighbouring rows are much alike: with contiguous blocks held out, ${figure(validationByBlocks)}, which is the better guide to new data.`,
  );
}

function testSentences({ test }: Result, measure: Measure): string {
  if (!test) return '';
  return sentences(
    `${capitalized(measure.name)} on the test file ${test.file} is ${scorePhrase(measure, test)}.`,
    test.incomplete > 0 && `Of its rows, ${grouped(test.incomplete)} had only some of the values.`,
  );
}

function accuracySentences(result: Result, measure: Measure, performance: Performance): string {
  const { validation, test, settings } = result;
  const name = capitalized(measure.name);
  const baseline = baselineSentence(result, measure, performance, !!(validation ?? test));
  const others = otherMeasures(result, measure, performance);
  if (validation) {
    const validated = `${name} under ${validationName(validation)} is ${scorePhrase(measure, validation)}.`;
    return sentences(validated, baseline, secondOpinions(result, measure), others, testSentences(result, measure));
  }
  const unvalidated =
    !result.fromSummaries &&
    (settings.validation === 'none' ? 'Validation is off.' : 'The model could not be validated.');
  if (test) return sentences(testSentences(result, measure), baseline, others, unvalidated);
  const value = formatMeasure(measure, scoreOf(measure, performance).value);
  const errors = measure === ACCURACY ? ` (${errorsPhrase(performance)})` : '';
  const trained = `${name} on the training rows is ${value}${errors}, which flatters the model.`;
  return sentences(unvalidated, trained, baseline, others);
}

function meterOf(measure: Measure, { value, baseline }: Score): Headline['meter'] {
  const end = (measure.costs && COST_ROOM * Math.max(value, baseline.value)) || 1;
  const label = `baseline ${formatMeasure(measure, baseline.value)}`;
  return { value: value / end, baseline: baseline.value / end, label };
}

function importanceSentence(
  { features, importance, validation, validationByBlocks, test }: Result,
  leading: number[],
): string {
  if (features.length === 1) return `The only feature is ${listed(features)}.`;
  if (leading.length === 0) {
    const reason =
      (validation ?? test) ? 'the model is not clearly better than chance' : 'the classes do not clearly differ';
    return `No feature is singled out, since ${reason}${validationByBlocks ? ' on contiguous blocks' : ''}.`;
  }
  const names = leading
    .slice(0, Math.min(NAMED_FEATURES, features.length - 1))
    .filter((at) => importance[at] >= NEGLIGIBLE * importance[leading[0]])
    .map((at) => features[at]);
  return `${listed(names)} ${names.length > 1 ? 'matter' : 'matters'} most.`;
}

export function headline(result: Result): Headline {
  const { validation, test, training } = result;
  const leading = beatsChance(result) ? mostImportant(result, LEADING_FEATURES) : [];
  const common = {
    subject: subjectOf(result),
    validated: (validation ?? test) !== null,
    conditions: sentences(conditionSentences(result), comparisonSentence(result)),
    importance: importanceSentence(result, leading),
    leading,
  };
  const performance = validation ?? test ?? training;
  if (!performance) {
    const accuracy = 'The input is a table of class summaries. It has no rows, so the accuracy is unknown.';
    return { ...common, figure: '', measure: '', meter: null, accuracy };
  }
  const measure = measureOf(result, performance);
  const score = scoreOf(measure, performance);
  const { name } = measure;
  return {
    ...common,
    figure: formatMeasure(measure, score.value),
    measure: validation ? `validated ${name}` : test ? `test ${name}` : `training ${name}, not validated`,
    meter: meterOf(measure, score),
    accuracy: accuracySentences(result, measure, performance),
  };
}
