import { counted, listed } from '../../contract/phrases';
import type { Result } from '../../contract/result';
import { isAbsent, type ChiSquareTest, type Performance, type Validation } from '../../contract/statistics';
import { beatsChance, hasDependentRows } from '../chance';
import { ACCURACY, formatMeasure, measureOf, scoreOf, scorePhrase, type Measure } from '../measure';
import { formatBrief, formatPercent } from '../numbers';
import { mostImportant, sentences } from '../tables/grid';
import { joined, repeatsPhrase, validationName } from '../wording';

const NAMED_LOADINGS = 3;

function pPhrase(p: number | null): string {
  if (p === null) return '';
  return p < 0.001 ? ', p < 0.001' : `, p = ${p.toFixed(3)}`;
}

function chiSquarePhrase({ chiSquare, df, p }: ChiSquareTest): string {
  return `chi-square(${df}) = ${formatBrief(chiSquare)}${pPhrase(p)}`;
}

function axisSentences(result: Result): string {
  const { eigenvalues, shares, canonicalCorrelations, features, structure } = result;
  const strongest = mostImportant({ importance: structure[0].map(Math.abs) }, NAMED_LOADINGS);
  const loadings = strongest.map((at) => `${features[at]} (${structure[0][at].toFixed(2)})`).join(', ');
  return sentences(
    `The ${eigenvalues.length > 1 ? 'first ' : ''}discriminant axis had an eigenvalue of ${formatBrief(eigenvalues[0])}`,
    `and a canonical correlation of ${canonicalCorrelations[0].toFixed(3)}` +
      (eigenvalues.length > 1 ? `, and carried ${formatPercent(shares[0])} of the between-class variance.` : '.'),
    features.length > 1 && beatsChance(result) && `Its largest structure coefficients were those of ${loadings}.`,
  );
}

/** The axes of a fit that flatters its rows are no finding, but what each feature separates alone still is. */
function largestFSentence(result: Result): string {
  const { features, tests } = result;
  if (features.length === 1 || !beatsChance(result)) return '';
  const names = mostImportant({ importance: tests.univariate.f }, NAMED_LOADINGS).map((at) => features[at]);
  return `Taken alone, ${listed(names)} had the largest F.`;
}

function separationSentences(result: Result): string {
  const { tests, scores, stability } = result;
  const wilks = isAbsent(tests.multivariate) ? undefined : tests.multivariate.wilks;
  const testsHold = !hasDependentRows(result);
  return sentences(
    wilks &&
      (wilks.p === null || !testsHold
        ? !scores.flattered && `Wilks' lambda was ${formatBrief(wilks.value, 3)}.`
        : `Wilks' lambda was ${formatBrief(wilks.value, 3)} ` +
          `(F(${wilks.df1}, ${formatBrief(wilks.df2)}) = ${formatBrief(wilks.f)}${pPhrase(wilks.p)}).`),
    scores.flattered ? largestFSentence(result) : axisSentences(result),
    stability &&
      `Intervals for the weights were percentiles of ${counted(stability.replicates, 'bootstrap resample')} ` +
        `of the ${stability.byGroup ? 'groups' : 'observations'} within each class.`,
    testsHold &&
      !isAbsent(tests.boxM) &&
      tests.boxM.chi.p !== null &&
      `Box's M for equal covariances was ${formatBrief(tests.boxM.m)} (${chiSquarePhrase(tests.boxM.chi)}).`,
  );
}

/** What each fold learned anew from its own training rows. */
function refittedSteps(result: Result): string[] {
  const { reading, preparation, tuning, automaticShrinkage, selection, robustness, calibration } = result;
  return [
    reading.incomplete.filled && reading.incomplete.rows > 0 && 'filling',
    !!(preparation?.top ?? preparation?.components) && 'preparation',
    tuning ? 'tuning' : automaticShrinkage && 'shrinkage',
    !!selection && 'selection',
    !!robustness && 'the robust estimates',
    calibration !== null && 'calibration',
  ].filter((step) => step !== false);
}

/** "accuracy was 98.0% (...) and balanced accuracy 98.0%, against ..." */
function performanceClause(measure: Measure, performance: Performance): string {
  const lead = `${measure.name} was ${scorePhrase(measure, performance)}`;
  if (measure === ACCURACY) {
    const [balanced, baseline] = [performance.balancedAccuracy, performance.baseline].map(formatPercent);
    return `${lead} and balanced accuracy ${balanced}, against a majority baseline of ${baseline}`;
  }
  const baseline = formatMeasure(measure, scoreOf(measure, performance).baseline.value);
  return `${lead}, against ${baseline} for the best constant rule, and accuracy was ${scorePhrase(ACCURACY, performance)}`;
}

function validationSentences(result: Result, validation: Validation): string {
  const { validationByRow, validationByBlocks } = result;
  const measure = measureOf(result, validation);
  const [refitted, repeats] = [refittedSteps(result), repeatsPhrase(validation)];
  const figure = (other: Validation): string =>
    `${measure.name} was ${formatMeasure(measure, scoreOf(measure, other).value)}`;
  return sentences(
    `Under ${validationName(validation)}` +
      (validation.method === 'kfold' ? ` with seed ${validation.seed}` : '') +
      (refitted.length > 0 ? `, with ${joined(refitted)} redone in each fold,` : ','),
    `${performanceClause(measure, validation)}.`,
    repeats && `That was the median of ${repeats}.`,
    validationByRow && `With replicates held out singly, ${figure(validationByRow)}.`,
    validationByBlocks &&
      `Neighbouring observations were much alike, and with contiguous blocks held out ${figure(validationByBlocks)}.`,
  );
}

function accuracySentences(result: Result): string {
  const { validation, test, training, twoClasses, permutation, classes, reliability } = result;
  const curve = twoClasses?.curve;
  const brier = reliability && `The Brier score was ${formatBrief(reliability.brier, 3)}.`;
  return sentences(
    validation
      ? sentences(validationSentences(result, validation), brier)
      : training && `Accuracy on the training data, which is not validated, was ${formatPercent(training.accuracy)}.`,
    twoClasses &&
      curve?.heldOut &&
      `With "${classes[twoClasses.positive].name}" as the positive class, the area under the ROC curve was ` +
        `${curve.area.toFixed(3)}.`,
    test && `On a separate test set, ${performanceClause(measureOf(result, validation ?? test), test)}.`,
    !validation && brier,
    permutation &&
      `A test with ${counted(permutation.permutations, 'permutation')} of the labels` +
        `${permutation.byGroup ? ' by group' : ''} gave p = ${formatBrief(permutation.p, 2)}` +
        `${permutation.untunedAccuracy === null ? '' : ' for the untuned model'}.`,
  );
}

/** How far the classes are apart, and how well they are told apart. */
export function findingSentences(result: Result): string {
  return sentences(separationSentences(result), accuracySentences(result));
}
