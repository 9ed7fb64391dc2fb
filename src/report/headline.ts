import { counted, listed } from '../contract/phrases';
import type { Result } from '../contract/result';
import type { Performance } from '../contract/statistics';
import { formatPercent } from './numbers';
import { mostImportant, sentences } from './tables/grid';
import { accuracyPhrase, validationName } from './wording';

/** The answer, which leads every report. */
export interface Headline {
  /** The accuracy that the first sentence gives, such as "98.0%"; empty without rows. */
  figure: string;
  /** Whether `figure` comes from rows that the model had not seen. */
  validated: boolean;
  accuracy: string;
  importance: string;
}

const NAMED_FEATURES = 3;

function againstBaseline({ baseline, interval, balancedAccuracy, accuracy }: Performance): string {
  const flattered = accuracy - balancedAccuracy > 0.05;
  const caveat = interval[1] < baseline ? ', which is more' : ', so the accuracy is not clearly better than that';
  return sentences(
    `Always naming the largest class gives ${formatPercent(baseline)}${interval[0] > baseline ? '' : caveat}.`,
    flattered && `Averaged over the classes, recall is ${formatPercent(balancedAccuracy)}.`,
  );
}

function accuracySentences({ validation, test, training, settings }: Result): string {
  const tested = test && `Accuracy on the test file ${test.file} is ${accuracyPhrase(test)}.`;
  if (validation) {
    const validated = `Accuracy under ${validationName(validation)} is ${accuracyPhrase(validation)}.`;
    return sentences(validated, againstBaseline(validation), tested);
  }
  if (!training && test) return sentences(tested, againstBaseline(test));
  if (!training) return 'The input is a table of class summaries. It has no rows, so the accuracy is unknown.';
  const unvalidated = settings.validation === 'none' ? 'Validation is off.' : 'The model could not be validated.';
  if (test) return sentences(tested, againstBaseline(test), unvalidated);
  return sentences(
    unvalidated,
    `Accuracy on the training rows is ${formatPercent(training.accuracy)}`,
    `(${counted(training.errors, 'error')} in ${counted(training.rows, 'row')}), which flatters the model.`,
    `Always naming the largest class gives ${formatPercent(training.baseline)}.`,
  );
}

function importanceSentence(result: Result): string {
  const { features } = result;
  if (features.length === 1) return `The only feature is ${listed(features)}.`;
  const names = mostImportant(result, Math.min(NAMED_FEATURES, features.length - 1)).map((at) => features[at]);
  return `Of ${counted(features.length, 'feature')}, ${listed(names)} ${names.length > 1 ? 'matter' : 'matters'} most.`;
}

export function headline(result: Result): Headline {
  const heldOut = result.validation ?? result.test;
  const performance = heldOut ?? result.training;
  return {
    figure: performance ? formatPercent(performance.accuracy) : '',
    validated: heldOut !== null,
    accuracy: accuracySentences(result),
    importance: importanceSentence(result),
  };
}
