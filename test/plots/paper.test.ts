import { crc32 } from 'node:zlib';
import { expect, test } from 'vitest';
import { classLabels, classStyles } from '../../src/plots/class-style';
import { confusionPlot } from '../../src/plots/confusion';
import { curvePlot } from '../../src/plots/curves';
import { histogramPlot } from '../../src/plots/histogram';
import { fitLabels } from '../../src/plots/labels';
import { captionOf, PNG_SCALE, sizedPng, sizedSvg } from '../../src/plots/paper';
import { scoresPlot } from '../../src/plots/scores';
import { weightsPlot } from '../../src/plots/weights';
import { mostImportant } from '../../src/report/tables/grid';
import { analyze, csvOf, gaussianRows, normals, sample } from '../support/data';
import { measure, paper, rowsOf, SCORES, screen, svgOf, textsOf } from './drawn';

const iris = await analyze(sample('iris.csv'));
const NAMES = Array.from({ length: 12 }, (_, at) => `Pygoscelis adeliae of the northern colony ${at + 1} in summer`);
const long = await analyze(
  gaussianRows(1, Array(12).fill(12), 4, 2).map((row) => row.with(-1, NAMES[row.at(-1).slice(1)])),
);

const PLOTS = {
  scores: (result, theme, hidden = []) => scoresPlot(result, result.scorePlane, { ...SCORES, hidden }, theme),
  histogram: (result, theme, hidden = []) =>
    histogramPlot(result, result.histogram, { hidden, density: false, cutOff: null }, theme),
  confusion: (result, theme) =>
    confusionPlot(result, { counts: result.training.confusion, approximate: false, chosen: null, note: '' }, theme),
};

test.each(Object.keys(PLOTS))('an export of the %s has twelve long names whole, at either width', async (name) => {
  for (const width of [85, 170] as const) {
    const texts = await textsOf(PLOTS[name](long, paper(width)));
    expect(NAMES.filter((each) => !texts.some((text) => text.includes(each)))).toEqual([]);
    expect(texts.join()).not.toContain('…');
  }
});

test('on screen, long names that share a start keep what tells them apart', () => {
  const { labels } = classLabels(long, 100, screen());
  expect(labels.map((label) => /\d+/.exec(label)?.[0])).toEqual(NAMES.map((_, at) => String(at + 1)));
});

test('any different names get different labels that fit', () => {
  const normal = normals(1);
  const words = ['alpha', 'alpine meadow', 'B', 'b_2', 'northern colony', '😀', '1'];
  const pick = () => words[Math.floor(Math.abs(normal()) * 1000) % words.length];
  for (let round = 0; round < 200; round++) {
    const names = [...new Set(Array.from({ length: 12 }, () => Array.from({ length: 5 }, pick).join(' ')))];
    const width = 60 + round;
    const labels = fitLabels(names, width, measure);
    expect(new Set(labels).size).toBe(names.length);
    expect(Math.max(...labels.map(measure))).toBeLessThanOrEqual(width);
  }
});

test('the weights of features m1 to m500 have whole names, the most important first', async () => {
  const rows = gaussianRows(1, [15, 15], 500, 0).map((row) => row.with(436, row[436] + 9 * row.at(-1).slice(1)));
  const header = [...Array.from({ length: 500 }, (_, at) => `m${at + 1}`), 'class'];
  const result = await analyze(csvOf(rows, header), { validation: 'none' });
  const texts = await textsOf(
    weightsPlot(
      result,
      { axis: 0, form: 'canonical', line: false, leading: mostImportant(result, 20), beatsChance: true },
      screen(300),
    ),
  );
  const names = texts.filter((text) => text.startsWith('m'));
  expect(names).toEqual(['m437', ...Array(19).fill(expect.stringMatching(/^m\d+$/))]);
});

test('the key of an export holds what is drawn, in the order chosen', async () => {
  const key = (chart) => rowsOf(chart, 'key').map(({ lines }) => lines.join(' '));
  const theme = paper(170, false, { order: ['virginica', 'no such class'] });
  expect(key(PLOTS.scores(iris, theme, [0] as never))).toEqual([
    'virginica',
    'versicolor',
    'centroid',
    'misclassified',
  ]);
  expect(key(PLOTS.scores(iris, theme, [1, 2] as never))).toEqual(['setosa', 'centroid']);

  const { curve } = (await analyze(sample('iris.csv'), { classes: ['versicolor', 'virginica'] })).twoClasses!;
  const counts = { truePositives: 49, falsePositives: 2 };
  const roc = curvePlot(curve!, { kind: 'roc', positive: 'virginica', counts, approximate: false }, theme);
  expect(key(roc)).toEqual(['threshold', 'chance']);
});

test.each([85, 170] as const)('an SVG is %i mm wide, with no text below 7 pt', async (width) => {
  for (const plot of Object.values(PLOTS)) {
    const svg = sizedSvg(await svgOf(plot(long, paper(width))));
    expect(svg).toContain(` width="${width}mm"`);
    const pointsPerPixel = ((width / 25.4) * 72) / Number(/viewBox="0 0 ([\d.]+)/.exec(svg)![1]);
    const sizes = [...svg.matchAll(/font-size="([\d.]+)px"/g)].map(([, size]) => Number(size) * pointsPerPixel);
    expect(Math.min(...sizes)).toBeGreaterThanOrEqual(7);
  }
});

test('a PNG has 600 dots to the inch, and says so in a valid chunk after its header', () => {
  expect((paper(85).width * PNG_SCALE) / (85 / 25.4)).toBeCloseTo(600, 6);
  const chunk = Buffer.from(sizedPng(new Uint8Array(40))).subarray(33, 54);
  expect([chunk.readUInt32BE(0), chunk.toString('latin1', 4, 8), chunk[16]]).toEqual([9, 'pHYs', 1]);
  expect([8, 12].map((at) => Math.round(chunk.readUInt32BE(at) * 0.0254))).toEqual([600, 600]);
  expect(chunk.readUInt32BE(17)).toBe(crc32(chunk.subarray(4, 17)));
});

test('a greyscale export has no colour, and twelve classes still differ', async () => {
  const theme = paper(170, true, { colours: [{ class: NAMES[0], colour: '#ff0000' }] });
  for (const plot of Object.values(PLOTS)) {
    const colours = (await svgOf(plot(long, theme))).match(/"#[\da-f]{6}"/g)!;
    expect(colours.filter((colour) => !/^"#(..)\1\1"$/.test(colour))).toEqual([]);
  }
  expect(new Set(classStyles(long, theme).map(({ colour, shape }) => colour + shape)).size).toBe(12);
});

test('a chosen colour is drawn, and the caption says what was analyzed', async () => {
  const chart = PLOTS.scores(iris, paper(85, false, { colours: [{ class: 'setosa', colour: '#123456' }] }));
  expect((await svgOf(chart)).match(/fill="#123456"/g)!.length).toBeGreaterThanOrEqual(50);
  expect(captionOf('Scores', iris, chart)).toMatch(
    /^Scores\. Linear discriminant analysis of 150 rows in 3 classes, on 4 features\. Training scores\./,
  );
});
