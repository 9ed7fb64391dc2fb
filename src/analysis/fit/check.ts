import { Refusal } from '../../contract/notice';
import { counted, listed } from '../../contract/phrases';
import { DEFAULTS } from '../../contract/settings';
import type { Dataset } from '../data/dataset';
import type { Fit, FitSpec } from './fit';

/** Refuses a fit to all rows that cannot be reported. In a fold, the same causes only make errors. */
export function checkFit({ classNames, trainingSet }: Dataset, spec: FitSpec, { model, singularClasses }: Fit): void {
  if (model.features.length === 0) {
    throw new Refusal(
      `No feature reaches the F to enter of ${spec.stepwise?.fToEnter}, so none was selected. Lower it, or use all features.`,
      { remedies: [{ title: 'Use all features', options: { stepwise: false } }] },
    );
  }
  if (singularClasses.length > 0) {
    const names = singularClasses.map((index) => classNames[index]);
    const message =
      `This method needs a covariance for each class, and that of ${listed(names)} is singular: ` +
      `it takes more than ${counted(model.features.length, 'row')} in which the features vary independently.`;
    const shrinkage = trainingSet.source && model.features.length > 1 ? 'auto' : 0.5;
    throw new Refusal(message, {
      place: { class: names[0] },
      remedies: [
        { title: 'Use shrinkage', options: { shrinkage } },
        { title: 'Use plain LDA', options: { method: DEFAULTS.method } },
      ],
    });
  }
  if (model.axes.eigenvalues.length === 0)
    throw new Refusal('The classes have the same mean on every feature, so no discriminant axis exists.');
}
