import type { DecisionRule } from '../contract/decision';
import type { Feature } from '../contract/reading';
import type { ReadingOptions } from '../contract/reading-options';
import type { Model } from '../lda/methods/table';
import type { Transform } from '../transforms/table';

/** What is fitted, validated, saved and exported. */
export interface Classifier {
  /** Applied in order to a row; the model takes what they leave. */
  transforms: Transform[];
  model: Model;
  rule: DecisionRule;
}

/** A classifier apart from its data: all that classifying a new file needs. */
export interface PortableClassifier extends Classifier {
  /** One for each value of the rows that it takes. */
  features: Feature[];
  /** For each feature, the values that training rows usually had. A model file of version 1 has none. */
  ranges: [low: number, high: number][] | null;
  classes: string[];
  label: string | null;
  reading: Pick<ReadingOptions, 'merge' | 'unknown'>;
}
