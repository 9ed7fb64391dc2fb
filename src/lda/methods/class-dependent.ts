import { productSquares } from '../../kernels/product';
import { slice } from '../../kernels/view';
import { fromEachMean } from '../distances';
import type { Axes, BaseModel } from '../model';
import type { Method } from './method';

export interface ClassDependentModel extends BaseModel {
  method: 'class-dependent';
  classAxes: (Axes | null)[];
}

/** Class-dependent LDA: each class has the axes of its own covariance, and a row goes to the nearest class in its space. */
export const classDependent: Method<ClassDependentModel> = {
  needsClassScatters: true,
  requiredParts: ['classAxes'],
  fit: (base, { ofClasses, axesUnder }) => ({
    ...base,
    method: 'class-dependent',
    classAxes: ofClasses.map((covariance) => covariance && axesUnder(covariance)),
  }),
  sizeWhenWide: ({ features, classes }) => classes ** 2 * features,
  distances(model, axes, rows) {
    const decisive = fromEachMean(model, rows, (differences, index) => {
      const weights = model.classAxes[index]?.weights;
      return weights ? productSquares(differences, slice(weights, 0, axes)) : null;
    });
    return { decisive, reported: decisive, whole: false };
  },
  typicality: null,
};
