import type { MethodName } from '../../contract/methods';
import type { BaseModel, ModelParts, PrecisionFactor } from '../model';
import { classDependent, type ClassDependentModel } from './class-dependent';
import { linear, type LinearModel } from './linear';
import type { Method } from './method';
import { quadratic, type QuadraticModel } from './quadratic';
import { regularized, type RegularizedModel } from './regularized';

/** A fitted model, as plain data. */
export type Model = LinearModel | QuadraticModel | RegularizedModel | ClassDependentModel;

const METHODS: { [Name in MethodName]: Method<Extract<Model, { method: Name }>> } = {
  lda: linear,
  qda: quadratic,
  rda: regularized,
  'class-dependent': classDependent,
};

/** The method of a model, or of anything else that names one. */
export function methodOf({ method }: { method: MethodName }): Method<Model> {
  return METHODS[method];
}

/** A model's own parts, for code that treats them alike whatever the method. */
export function partsOf(model: BaseModel & ModelParts): ModelParts {
  return model;
}

/** Whether distances under this model have the F distribution that typicality needs. */
export function hasTypicality(model: Model): boolean {
  return methodOf(model).typicality !== null && model.isClassical;
}

/** The model with each of its inverse covariances in another form. */
export function mapPrecisions(model: Model, change: (precision: PrecisionFactor) => PrecisionFactor): Model {
  const { pooled, classPrecisions } = partsOf(model);
  return {
    ...model,
    ...(pooled && { pooled: change(pooled) }),
    ...(classPrecisions && { classPrecisions: classPrecisions.map((precision) => precision && change(precision)) }),
  };
}
