import { beforeAll, describe, expect, test } from 'vitest';
import { summaryQuery } from '../../src/model/summary-query';
import { differences } from '../reference/close';
import { analyze, runJobs, scratch, SQL_ENGINES } from './engines';
import { CLASSES, HOSTILE, HOSTILE_OPTIONS, YES_NO } from './hostile';

const [a, b, c, d] = CLASSES;
const hostile = (options) => ({ path: HOSTILE, options: { ...HOSTILE_OPTIONS, ...options } });

// Engines load 1 and 2.5 as a column of doubles, in which 1 reads "1.0".
const NUMBERED = scratch(
  'numbered.csv',
  `x,y,n,class\n${Array.from({ length: 80 }, (_, row) => `${1e3 + Math.sin(row)},${Math.cos(row * row)},${row % 7},${[1, 2.5, 3, 4, 9][row % 5]}\n`).join('')}`,
);

const CASES = Object.entries({
  wine: { path: 'media/samples/wine.csv', options: {} },
  'penguins, with gaps and a text feature': {
    path: 'media/samples/penguins.csv',
    options: { label: 'species', include: ['sex'] },
  },
  'penguins, grouped by a column with gaps': {
    path: 'media/samples/penguins.csv',
    options: { label: 'species', group: 'sex' },
  },
  'hostile names and untidy cells': hostile({}),
  'merged and unknown labels': hostile({ merge: [{ from: a, to: d }], unknown: [b] }),
  'words that engines load as booleans': { path: YES_NO, options: { label: 'class', include: ['student', 'owner'] } },
  'merged and unknown labels in a column of doubles': {
    path: NUMBERED,
    options: { merge: [{ from: '4', to: '1' }], unknown: ['9'] },
  },
  'frequency weights': { path: NUMBERED, options: { weights: 'n', classes: ['1', '3', '4'] } },
  'chosen classes': hostile({ classes: [a, c, d] }),
  'gaps in features that were not selected': hostile({ stepwise: true, fToEnter: 6, fToRemove: 5 }),
});

describe.each(SQL_ENGINES)("the summary query on %s gives the file's own model", (engine) => {
  const results = [];
  let outputs;
  beforeAll(async () => {
    for (const [, { path, options }] of CASES) results.push((await analyze(path, options)).result);
    const jobs = results.map((result, at) => ({ code: summaryQuery(result, engine), path: CASES[at][1].path }));
    outputs = await runJobs(engine, jobs);
  });

  test.each(CASES.map(([name], at) => [name, at]))('%s', async (_, at) => {
    const { result } = await analyze(outputs[at], {});
    const { classes, features, eigenvalues, weights, wilksLambda } = results[at];
    expect(result.fromSummaries).toBe(true);
    expect(differences(result, { classes, features, eigenvalues, weights, wilksLambda }, 1e-8)).toEqual([]);
  });
});
