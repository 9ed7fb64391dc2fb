import { METHOD_TRAITS } from '../contract/methods';
import { counted, grouped, listed } from '../contract/phrases';
import type { Result } from '../contract/result';
import { isAbsent, type ChiSquareTest } from '../contract/statistics';
import { ACCURACY, scorePhrase } from './measure';
import { formatBrief, formatPercent } from './numbers';
import { mostImportant, sentences } from './tables/grid';
import { validationName } from './wording';

const NAMED_CLASSES = 8;

function pPhrase(p: number | null): string {
  if (p === null) return '';
  return p < 0.001 ? ', p < 0.001' : `, p = ${p.toFixed(3)}`;
}

function chiSquarePhrase({ chiSquare, df, p }: ChiSquareTest): string {
  return `chi-square(${df}) = ${formatBrief(chiSquare)}${pPhrase(p)}`;
}

function dataSentences({ method, classes, label, features, rowsUsed, reading, fromSummaries }: Result): string {
  const sizes = classes.map(({ name, count }) => `${name}, n = ${grouped(count)}`).join('; ');
  const dropped = reading.dropped.reduce((sum, { count }) => sum + count, 0);
  return sentences(
    `${METHOD_TRAITS[method].name} was used to separate ${counted(classes.length, 'class', 'classes')}`,
    label !== null && !fromSummaries && `of "${label}"`,
    classes.length <= NAMED_CLASSES && `(${sizes})`,
    `on ${counted(features.length, 'feature')}, from`,
    fromSummaries && 'the class means and covariances of',
    `${counted(rowsUsed, 'observation')}.`,
    dropped > 0 && `Another ${grouped(dropped)} ${dropped === 1 ? 'was' : 'were'} left out.`,
  );
}

function fitSentences({ selection, shrinkage, automaticShrinkage, settings, features }: Result): string {
  return sentences(
    selection &&
      `Stepwise selection by Wilks' lambda (F to enter ${selection.fToEnter}, F to remove ${selection.fToRemove}) ` +
        `kept ${listed(features)}.`,
    settings.pooling === 'equal' && 'The class covariances were pooled with equal weights.',
    shrinkage > 0 &&
      `The covariance was shrunk toward its diagonal by ${formatBrief(shrinkage, 3)}` +
        (automaticShrinkage ? ', the Ledoit-Wolf estimate.' : '.'),
  );
}

function ruleSentences({ method, settings, classes, costs, axesUsed, eigenvalues, twoClasses }: Result): string {
  const { hasPosteriors, usesAxes } = METHOD_TRAITS[method];
  if (!hasPosteriors) return "Each observation went to the nearest centroid in that class's own space.";
  const given = classes.map(({ name, prior }) => `${formatBrief(prior, 3)} for ${name}`).join(', ');
  const priors = Array.isArray(settings.priors)
    ? `set${classes.length <= NAMED_CLASSES ? ` to ${given}` : ' for each class'}`
    : { equal: 'equal', proportional: 'proportional to the class sizes' }[settings.priors];
  const threshold =
    twoClasses &&
    settings.threshold !== undefined &&
    `"${classes[twoClasses.positive].name}" was predicted above posterior log-odds of ${formatBrief(settings.threshold)}.`;
  return sentences(
    `Prior probabilities were ${priors}.`,
    usesAxes && axesUsed < eigenvalues.length && `Classification used ${axesUsed} of the discriminant axes.`,
    threshold || (costs && 'The class of least expected misclassification cost was predicted.'),
  );
}

function separationSentences(result: Result): string {
  const { eigenvalues, shares, canonicalCorrelations, tests, features, structure } = result;
  const wilks = isAbsent(tests.multivariate) ? undefined : tests.multivariate.wilks;
  const strongest = mostImportant({ importance: structure[0].map(Math.abs) }, 3);
  const loadings = strongest.map((at) => `${features[at]} (${structure[0][at].toFixed(2)})`).join(', ');
  return sentences(
    wilks &&
      `Wilks' lambda was ${formatBrief(wilks.value, 3)}` +
        (wilks.p === null
          ? '.'
          : ` (F(${wilks.df1}, ${formatBrief(wilks.df2)}) = ${formatBrief(wilks.f)}${pPhrase(wilks.p)}).`),
    `The ${eigenvalues.length > 1 ? 'first ' : ''}discriminant axis had an eigenvalue of ${formatBrief(eigenvalues[0])}`,
    `and a canonical correlation of ${canonicalCorrelations[0].toFixed(3)}` +
      (eigenvalues.length > 1 ? `, and carried ${formatPercent(shares[0])} of the between-class variance.` : '.'),
    features.length > 1 && `Its largest structure coefficients were those of ${loadings}.`,
    !isAbsent(tests.boxM) &&
      tests.boxM.chi.p !== null &&
      `Box's M for equal covariances was ${formatBrief(tests.boxM.m)} (${chiSquarePhrase(tests.boxM.chi)}).`,
  );
}

function accuracySentences(result: Result): string {
  const { validation, test, training, twoClasses, permutation, classes } = result;
  const refitted = [result.automaticShrinkage && 'shrinkage', result.selection && 'selection'].filter(Boolean);
  const curve = twoClasses?.curve;
  return sentences(
    validation &&
      sentences(
        `Under ${validationName(validation)}` +
          (validation.method === 'kfold' ? ` with seed ${validation.seed}` : '') +
          (refitted.length > 0 ? `, with ${refitted.join(' and ')} redone in each fold,` : ','),
        `accuracy was ${scorePhrase(ACCURACY, validation)} and balanced accuracy ${formatPercent(validation.balancedAccuracy)},`,
        `against a majority baseline of ${formatPercent(validation.baseline)}.`,
      ),
    !validation &&
      training &&
      `Accuracy on the training data, which is not validated, was ${formatPercent(training.accuracy)}.`,
    twoClasses &&
      curve?.heldOut &&
      `With "${classes[twoClasses.positive].name}" as the positive class, the area under the ROC curve was ` +
        `${curve.area.toFixed(3)}.`,
    test && `On a separate test set, accuracy was ${scorePhrase(ACCURACY, test)}.`,
    permutation &&
      `A test with ${counted(permutation.permutations, 'permutation')} of the labels` +
        `${permutation.byGroup ? ' by group' : ''} gave p = ${formatBrief(permutation.p, 2)}.`,
  );
}

/** Methods and results in the past tense, to paste into a paper. It claims nothing that the Result lacks. */
export function methodsParagraph(result: Result): string {
  const parts = [dataSentences, fitSentences, ruleSentences, separationSentences, accuracySentences];
  return sentences(...parts.map((part) => part(result)));
}
