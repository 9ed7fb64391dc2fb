import type { Result } from '../contract/result';
import { dataSentences } from './paragraph/data';
import { findingSentences } from './paragraph/findings';
import { modelSentences } from './paragraph/model';
import { sentences } from './tables/grid';

/** Methods and results in the past tense, to paste into a paper. It claims nothing that the Result lacks. */
export function methodsParagraph(result: Result): string {
  return sentences(dataSentences(result), modelSentences(result), findingSentences(result));
}
