import * as z from 'zod/mini';
import { optionsSchema, type Options } from '../contract/options';
import { described, headerShape, parseStored, readableJson } from './stored-json';

/** Paths are relative to the saved file, with forward slashes. */
export interface SavedAnalysis {
  files: string[];
  test?: string;
  options: Options;
}

const ID = 'lda-workbench-analysis';
const path = z.string().check(z.minLength(1));

export const analysisSchema = z.strictObject({
  ...headerShape(ID),
  files: described(z.array(path).check(z.minLength(1)), 'The data files, relative to this file.'),
  test: described(z.optional(path), 'A file of labelled rows to test the model on, relative to this file.'),
  options: z.optional(optionsSchema),
});

const FORMAT = { id: ID, version: 1, noun: 'analysis', schema: analysisSchema };

export function savedAnalysisText({ files, test, options }: SavedAnalysis): string {
  return `${readableJson({ format: ID, version: FORMAT.version, files, test, options })}\n`;
}

export function parseSavedAnalysis(name: string, text: string): SavedAnalysis {
  const { files, test, options = {} } = parseStored(name, text, FORMAT);
  return { files, ...(test === undefined ? {} : { test }), options };
}
