/** What reports, plots and forms need to know of a method. Its mathematics is in `lda/methods`. */
export interface MethodTraits {
  /** In a heading or a sentence. */
  name: string;
  /** In a table or a list of choices. */
  shortName: string;
  description: string;
  /** It follows Bayes' rule, so it has priors, costs, posteriors, a threshold and an ROC curve. */
  hasPosteriors: boolean;
  /** It classifies on the pooled discriminant axes, so its boundaries are straight. */
  isLinear: boolean;
  /** It can classify on fewer than all axes. */
  usesAxes: boolean;
  /** It measures by each class's sample covariance as it is, so a plot can draw its regions from those. */
  usesSampleCovariances: boolean;
  /** It has a blend between each class's covariance and the pooled one. */
  blends?: boolean;
}

const TRAITS = {
  lda: {
    name: 'Linear discriminant analysis',
    shortName: 'LDA',
    description: 'one covariance for all classes',
    hasPosteriors: true,
    isLinear: true,
    usesAxes: true,
    usesSampleCovariances: false,
  },
  qda: {
    name: 'Quadratic discriminant analysis',
    shortName: 'QDA',
    description: 'a covariance for each class',
    hasPosteriors: true,
    isLinear: false,
    usesAxes: false,
    usesSampleCovariances: true,
  },
  rda: {
    name: 'Regularized discriminant analysis',
    shortName: 'RDA',
    description: 'between QDA and LDA',
    hasPosteriors: true,
    isLinear: false,
    usesAxes: false,
    usesSampleCovariances: false,
    blends: true,
  },
  'class-dependent': {
    name: 'Class-dependent linear discriminant analysis',
    shortName: 'Class-dependent LDA',
    description: 'a set of axes for each class',
    hasPosteriors: false,
    isLinear: false,
    usesAxes: true,
    usesSampleCovariances: false,
  },
} satisfies Record<string, MethodTraits>;

export type MethodName = keyof typeof TRAITS;
export const METHOD_TRAITS: Record<MethodName, MethodTraits> = TRAITS;
export const METHOD_NAMES = Object.keys(TRAITS) as [MethodName, ...MethodName[]];

/** The method that tuning turns to when it chooses a blend. */
export const BLENDING_METHOD: MethodName = 'rda';
