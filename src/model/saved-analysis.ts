import * as z from 'zod/mini';
import { optionsSchema, type Options } from '../contract/options';
import { described, headerShape, parseStored, readableJson } from './stored-json';

/** Paths are relative to the saved file, with forward slashes. */
export interface SavedAnalysis {
  files: string[];
  labels?: string;
  test?: string;
  testLabels?: string;
  options: Options;
}

const ID = 'lda-workbench-analysis';
const path = z.string().check(z.minLength(1));

export const analysisSchema = z.strictObject({
  // Version 2 only added fields, so version 1 needs no migration.
  ...headerShape(ID),
  files: described(z.array(path).check(z.minLength(1)), 'The data files or folders, relative to this file.'),
  labels: described(z.optional(path), 'A file that holds the classes, relative to this file.'),
  test: described(z.optional(path), 'A file of labelled rows to test the model on, relative to this file.'),
  testLabels: described(z.optional(path), "A file that holds the test rows' classes, relative to this file."),
  options: z.optional(optionsSchema),
});

const FORMAT = { id: ID, version: 2, noun: 'analysis', schema: analysisSchema };

/** The same analysis with each of its paths converted. */
export function mapPaths(analysis: SavedAnalysis, convert: (path: string) => string): SavedAnalysis {
  const [labels, test, testLabels] = [analysis.labels, analysis.test, analysis.testLabels].map(
    (path) => path && convert(path),
  );
  return { files: analysis.files.map((path) => convert(path)), labels, test, testLabels, options: analysis.options };
}

export function savedAnalysisText({ files, labels, test, testLabels, options }: SavedAnalysis): string {
  return `${readableJson({ format: ID, version: FORMAT.version, files, labels, test, testLabels, options })}\n`;
}

export function parseSavedAnalysis(name: string, text: string): SavedAnalysis {
  const { files, labels, test, testLabels, options = {} } = parseStored(name, text, FORMAT);
  return { files, labels, test, testLabels, options };
}

/** The `labels` option names one of the files, or a sheet. Where it is the path of a further file, that file is added. */
export async function withLabelsFile(
  analysis: SavedAnalysis,
  exists: (path: string) => Promise<boolean>,
): Promise<SavedAnalysis> {
  const { labels, ...options } = analysis.options;
  if (labels === undefined || analysis.files.some((file) => `/${file}`.endsWith(`/${labels}`))) return analysis;
  return (await exists(labels)) ? { ...analysis, labels, options } : analysis;
}
