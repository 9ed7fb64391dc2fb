import type { Result } from '../contract/result';
import { pythonCode } from './code/python';
import { rScript } from './code/r';
import { sqlCode } from './code/sql';
import { parseModelFile } from './model-file';

export const CODE_LANGUAGES = {
  python: { title: 'Python scoring function', extension: 'py' },
  duckdb: { title: 'DuckDB scoring query', extension: 'sql' },
  spark: { title: 'Spark SQL scoring query', extension: 'sql' },
  r: { title: 'R script that reproduces the analysis', extension: 'R' },
} as const;
export type CodeLanguage = keyof typeof CODE_LANGUAGES;

export interface CodeSource {
  result: Result;
  /** The text of the same analysis's model file. */
  modelText: string;
  /** The data file, as the R script should name it. Unset: its bare name. */
  path?: string;
}

/** Throws a Refusal where the analysis cannot be put in that language. */
export function exportCode(language: CodeLanguage, { result, modelText, path }: CodeSource): string {
  const classifier = parseModelFile('The model', modelText);
  if (language === 'r') return rScript(result, classifier, path ?? result.files[0]);
  return language === 'python' ? pythonCode(classifier) : sqlCode(classifier, language);
}
