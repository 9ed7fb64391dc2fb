import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Analysis } from '../../src/analysis/analysis';
import { Refusal } from '../../src/contract/notice';
import { modelFileText, parseModelFile } from '../../src/model/model-file';
import { analyze, csvOf, gaussianRows, sample, scratchFolder, textInput } from '../support/data';

const inScratch = scratchFolder();

async function modelOf(data, options = {}) {
  const analysis = new Analysis();
  return { result: await analyze(data, options, analysis), text: await analysis.modelFile() };
}

function classify(text, file) {
  return new Analysis().classify({ model: { name: 'm.json', text }, file, options: {} }, inScratch('rows.csv'));
}

describe.each([
  ['LDA', [20, 30, 25], 4, { priors: 'equal', axes: 1, costs: [{ actual: 'c0', predicted: 'c1', cost: 4 }] }],
  ['more classes than features', [9, 9, 9, 9], 1, {}],
  ['a threshold', [20, 30], 3, { positive: 'c1', threshold: 2 }],
  ['QDA', [20, 30, 25], 4, { method: 'qda' }],
  ['class-dependent LDA', [20, 30, 25], 4, { method: 'class-dependent' }],
  ['wide LDA', [6, 5, 7], 40, {}],
  ['wide QDA', [6, 5, 7], 40, { method: 'qda' }],
  ['wide QDA with a class of one row', [6, 1, 7], 40, { method: 'qda', shrinkage: 0.5 }],
])('a saved model of %s', (_, sizes, features, options) => {
  const rows = gaussianRows(3, sizes, features, 0.5);

  test('predicts its training rows as the analysis did, and is saved again unchanged', async () => {
    const { result, text } = await modelOf(rows, options);
    const { performance } = await classify(text, textInput(csvOf(rows)));
    expect(performance.confusion).toEqual(result.training.confusion);
    expect(modelFileText(parseModelFile('m.json', text))).toBe(text);
    expect(JSON.parse(text).axes.weights).toEqual(result.weights.canonical);
  });
});

test('a model file does not grow with the rows', async () => {
  const lines = async (size) => (await modelOf(gaussianRows(1, [size, size], 3))).text.match(/\d[,\]]/g).length;
  expect(await lines(2000)).toBe(await lines(20));
});

describe('format version 1', () => {
  const text = readFileSync('test/model/fixtures/penguins-v1.lda-model.json', 'utf8');

  test('still opens, and classifies as MASS does', async () => {
    const { rows, incomplete, performance } = await classify(text, sample('penguins.csv'));
    expect(rows).toBe(344);
    // MASS has 145, 66 and 119 right of the complete rows; 5 and 4 more lack only their sex.
    expect(incomplete).toBe(9);
    expect(performance.confusion).toEqual([
      [150, 1, 0],
      [2, 66, 0],
      [0, 0, 123],
    ]);
  });

  test.each([
    ['qda', 3],
    ['class-dependent', 5],
  ])('still opens for %s, which makes %d errors on iris', async (method, errors) => {
    const saved = readFileSync(`test/model/fixtures/iris-${method}-v1.lda-model.json`, 'utf8');
    expect((await classify(saved, sample('iris.csv'))).performance.errors).toBe(errors);
  });

  test('opens after an editor adds a byte-order mark and Windows line ends', () => {
    expect(parseModelFile('m.json', `\uFEFF${text.replaceAll('\n', '\r\n')}`)).toEqual(parseModelFile('m.json', text));
  });

  const edited = (edit) => {
    const json = JSON.parse(text);
    edit(json);
    return JSON.stringify(json);
  };

  test.each([
    ['cut short', text.slice(0, 500), /m\.json is not valid JSON/],
    ['of another kind', '{"files": []}', /not a saved model/],
    ['null', 'null', /not a saved model/],
    ['newer', edited((json) => Object.assign(json, { version: 3, extra: 1 })), /newer version.*version 3/],
    ['short of a weight', edited((json) => json.axes.weights[1].pop()), /"axes\.weights\[1\]".*4 entries instead of 5/],
    ['infinite', text.replace(/"centre": \[[^,]+/, '"centre": [1e999'), /"centre\[0\]"/],
    ['without a prior', edited((json) => (json.classes[2].prior = 0)), /"classes\[2\]\.prior"/],
    ['of the wrong method', edited((json) => (json.method = 'qda')), /"classes\[0\]".*covariance/],
    ['with twin classes', edited((json) => (json.classes[1].name = 'Adelie')), /same name/],
    ['with a stray level', edited((json) => (json.features[4].level = 'x')), /"features\[4\]"/],
    ['with a threshold for three classes', edited((json) => (json.decision.threshold = 1)), /two classes/],
  ])('a file that is %s is refused, and the fault is named', (_, damaged, message) => {
    expect(() => parseModelFile('m.json', damaged)).toThrow(Refusal);
    expect(() => parseModelFile('m.json', damaged)).toThrow(message);
  });

  test('with any one value replaced, it is refused or gives numbers', async () => {
    const places = (value, path = []) =>
      typeof value === 'object' && value !== null
        ? Object.keys(value).flatMap((key) => [[...path, key], ...places(value[key], [...path, key])])
        : [];
    const place = fc.constantFrom(...places(JSON.parse(text)));
    const value = fc.constantFrom(undefined, null, -1, 0, 7, 'x', [], [[]], [1], {}, true);
    const property = fc.asyncProperty(place, value, async (path, replacement) => {
      const damaged = edited(
        (json) => (path.slice(0, -1).reduce((at, key) => at[key], json)[path.at(-1)] = replacement),
      );
      await classify(damaged, sample('penguins.csv')).then(
        () => expect(readFileSync(inScratch('rows.csv'), 'utf8')).not.toMatch(/NaN|undefined/),
        (error) => expect(error).toBeInstanceOf(Refusal),
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 400 });
  });
});
