import type { GridPoint } from '../../contract/fitting';
import { METHOD_TRAITS } from '../../contract/methods';
import { counted, listed } from '../../contract/phrases';
import type { Result } from '../../contract/result';
import { costsPhrase, preparationPhrase, priorsPhrase, thresholdPhrase, tunedKeys } from '../conditions';
import { formatBrief } from '../numbers';
import { sentences } from '../tables/grid';
import { joined } from '../wording';
import { featuresPhrase, NAMED_FEATURES } from './data';

const TUNED: Record<keyof GridPoint, string> = {
  asinh: 'a transform',
  top: 'the number of features',
  blend: 'the blend of the covariances',
  shrinkage: 'the shrinkage',
};

function preparationSentences(result: Result): string {
  const phrase = preparationPhrase(result);
  const { transforms = [], top } = result.preparation ?? {};
  const [leftAlone, zeros] = (['leftAlone', 'belowDetection'] as const).map((key) => [
    ...new Set(transforms.flatMap((transform) => transform[key])),
  ]);
  return sentences(
    phrase && `The data were prepared by taking ${phrase}.`,
    zeros.length > 0 && `Zeros in ${listed(zeros)} were replaced by half the column's smallest positive value.`,
    leftAlone.length > 0 && `No logarithm was taken of ${listed(leftAlone)}, which had negative values.`,
    top && !result.selection && top.length <= NAMED_FEATURES && `That kept ${featuresPhrase(top)}.`,
  );
}

function fitSentences(result: Result): string {
  const { selection, shrinkage, automaticShrinkage, settings, robustness, blend, tuning } = result;
  return sentences(
    selection &&
      `Stepwise selection by Wilks' lambda (F to enter ${selection.fToEnter}, F to remove ${selection.fToRemove}) ` +
        `kept ${featuresPhrase(selection.selected.map(({ feature }) => feature))}.`,
    robustness &&
      'Means and covariances were reweighted minimum covariance determinant estimates, ' +
        `which set aside ${counted(robustness.setAside, 'observation')}.`,
    settings.pooling === 'equal' && 'The class covariances were pooled with equal weights.',
    blend !== null && `Each class's covariance was blended with the pooled one, which had a weight of ${blend}.`,
    shrinkage > 0 &&
      `The covariance was shrunk toward its diagonal by ${formatBrief(shrinkage, 3)}` +
        (automaticShrinkage ? ', the Ledoit-Wolf estimate.' : '.'),
    tuning &&
      `Inner ${tuning.innerFolds}-fold validation chose among ${counted(tuning.tried.length, 'setting')} ` +
        `of ${joined(tunedKeys(tuning).map((key) => TUNED[key]))}.`,
  );
}

function ruleSentences(result: Result): string {
  const { method, classes, costs, axesUsed, eigenvalues, twoClasses, calibration } = result;
  const { hasPosteriors, usesAxes } = METHOD_TRAITS[method];
  if (!hasPosteriors) return "Each observation went to the nearest centroid in that class's own space.";
  const threshold = thresholdPhrase(result);
  return sentences(
    `Prior probabilities were ${priorsPhrase(result)}.`,
    calibration !== null &&
      `Posteriors were calibrated by a factor of ${formatBrief(calibration, 3)} on their logarithms, learned by inner validation.`,
    usesAxes && axesUsed < eigenvalues.length && `Classification used ${axesUsed} of the discriminant axes.`,
    costs && `Misclassification costs were ${costsPhrase(result, costs)}.`,
    twoClasses && threshold
      ? `"${classes[twoClasses.positive].name}" was predicted ${threshold}.`
      : costs && 'The class of least expected cost was predicted.',
  );
}

/** How the rows were prepared, the model fitted and the class decided. */
export function modelSentences(result: Result): string {
  return sentences(preparationSentences(result), fitSentences(result), ruleSentences(result));
}
