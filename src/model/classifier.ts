import type { DecisionRule } from '../contract/decision';
import type { Feature } from '../contract/reading';
import type { ReadingOptions } from '../contract/reading-options';
import type { Model } from '../lda/methods/table';

/** What is fitted, validated, saved and exported. */
export interface Classifier {
  model: Model;
  rule: DecisionRule;
}

/** A classifier apart from its data: all that classifying a new file needs. */
export interface PortableClassifier extends Classifier {
  /** One for each value of the rows that it takes. */
  features: Feature[];
  classes: string[];
  label: string | null;
  reading: Pick<ReadingOptions, 'merge' | 'unknown'>;
}
