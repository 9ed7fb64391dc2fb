import { sample } from './harness';

export const iris = sample('iris.csv');
export const [irisHeader, ...irisRows] = iris.trimEnd().split('\n');

export const lines = (...parts: (string | string[])[]) => `${parts.flat().join('\n')}\n`;

/** Iris with its rows repeated. */
export const irisTimes = (times: number) => lines(irisHeader) + lines(irisRows).repeat(times);

export const savedAnalysis = (files: string[], options: object) =>
  JSON.stringify({ format: 'lda-workbench-analysis', version: 1, files, options });

/** The first eigenvalue and the canonical weights of LD1, as MASS gives them for iris. */
export const IRIS_FIGURES = [
  /32\.19/,
  /sepal_length +-0\.829/,
  /sepal_width +-1\.534/,
  /petal_length +2\.201/,
  /petal_width +2\.810/,
];
