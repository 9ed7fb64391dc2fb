import { expect, test } from 'vitest';
import { Analysis } from '../../src/analysis/analysis';
import { distancesPlot } from '../../src/plots/distances';
import { histogramPlot } from '../../src/plots/histogram';
import { histogramAsFitted, planeAsFitted } from '../../src/plots/kept-rows';
import { profilesPlot } from '../../src/plots/profiles';
import { reliabilityPlot } from '../../src/plots/reliability';
import { tuningPlot, winsPlot } from '../../src/plots/tuning';
import { selectionPlot, weightsPlot } from '../../src/plots/weights';
import { tunedKeys } from '../../src/report/conditions';
import { analyze, csvOf, gaussianRows, near, sample } from '../support/data';
import { paper, rowsOf, screen, svgOf, textsOf } from './drawn';

const sum = (values) => values.reduce((total, value) => total + value, 0);
const noise = gaussianRows(1, [20, 20], 300, 0);

test('on noise the histograms overlap and say that they are held out; training scores carry a warning', async () => {
  const plot = async (options) => {
    const result = await analyze(noise, options);
    const chart = histogramPlot(result, result.histogram, { hidden: [], density: false, cutOff: null }, screen());
    const [first, second] = result.histogram.classes.map(({ counts }) => counts);
    return { chart, shared: sum(first.map((count, bin) => Math.min(count, second[bin]))) };
  };
  const heldOut = await plot({});
  expect(heldOut.shared).toBeGreaterThan(5);
  expect(await textsOf(heldOut.chart)).toContain('Score on LD1, held out');
  expect((await plot({ scores: 'training' })).chart.description).toContain('overstate the separation');
});

test("the reliability plot's dots average to the validated accuracy", async () => {
  const result = await analyze(sample('iris.csv'));
  const chart = reliabilityPlot(result, result.reliability!, paper(85));
  expect(sum(rowsOf(chart, 'bins').map(({ y, tooltip }) => y * tooltip.Rows))).toBeCloseTo(147);
  expect(chart.description).toContain('98.0% correct');
  expect(await textsOf(chart)).toContain('Share correct');
});

test('class means are drawn at their wavelengths, and a derivative turns a ramp into its slope', async () => {
  const wavelengths = Array.from({ length: 60 }, (_, at) => 1100 + 2 * at);
  const rows = gaussianRows(2, [40, 40], 60, 0).map((row) => [
    ...wavelengths.map((_, at) => at * (1 + Number(row.at(-1)[1])) + row[at] / 1000),
    row.at(-1),
  ]);
  const result = await analyze(csvOf(rows, [...wavelengths.map((each) => `nm${each}`), 'class']), {
    transforms: ['derivative'],
    validation: 'none',
  });
  const plot = (stage) =>
    profilesPlot(result, result.preparation!.profiles!, { stage, hidden: [0], note: '' }, paper());
  const at1160 = (stage) => rowsOf(plot(stage), 'means').flatMap(({ x, y }) => (x === 1160 ? [y] : []));
  expect([at1160('before'), at1160('after')]).toEqual(near([[60], [2]], 2));
  expect(await textsOf(plot('after'))).toEqual(expect.arrayContaining(['Place in the spectrum', 'c1']));
});

test('tuning shows every choice against each setting, and one winner for each fold', async () => {
  const result = await analyze(noise, { tune: true, folds: 5 });
  const tuning = result.tuning!;
  expect(tunedKeys(tuning)).toEqual(expect.arrayContaining(['top', 'shrinkage']));
  for (const setting of tunedKeys(tuning)) {
    const chart = tuningPlot(result, tuning, { setting, varied: tunedKeys(tuning) }, paper(85));
    expect(rowsOf(chart, 'tried').length + rowsOf(chart, 'others').length).toBe(tuning.tried.length);
    expect(await textsOf(chart)).toContain('chosen');
  }
  const wins = winsPlot(tuning, tunedKeys(tuning), paper(85));
  expect(sum(rowsOf(wins, 'bars').map(({ x }) => x))).toBe(5);
  expect(await textsOf(wins)).toContain('Folds won');
});

test('a planted outlier lies above the cut-off, leads to its line, and does not widen its ellipse', async () => {
  const rows = gaussianRows(3, [40, 40], 3);
  rows[10][0] += 15;
  const analysis = new Analysis();
  const result = await analyze(rows, { robust: true, validation: 'none' }, analysis);
  const chart = distancesPlot(result, result.robustness!, [], screen());
  const [farthest] = rowsOf(chart, 'cases').toSorted((first, second) => second.y - first.y);
  expect(farthest.row).toMatchObject({ file: 0, line: 12 });
  expect(farthest.y).toBeGreaterThan(Math.max(farthest.x, rowsOf(chart, 'cutOffs')[0].y));
  expect(await textsOf(chart)).toContain('line 12');

  // The outlier adds about 15² / 40 to its class's variance of 1.36.
  const plane = await analysis.plane({ feature: 0 }, { feature: 1 });
  expect(plane.classes[0].covariance![0]).toBeGreaterThan(4);
  expect(planeAsFitted(result, plane).classes[0].covariance![0]).toBeLessThan(2);
  expect(histogramAsFitted(result, result.histogram).classes.map(({ deviation }) => deviation)).toEqual(
    near([1, 1], 0),
  );
});

test("each error bar lies about its own feature's weight, as bars and as a line", async () => {
  const result = await analyze(sample('iris.csv'), { bootstrap: 100, stepwise: true });
  const plot = (line) =>
    weightsPlot(result, { axis: 0, form: 'standardized', line, leading: [2, 3, 0, 1], beatsChance: true }, paper());
  const intervals = rowsOf(plot(false), 'intervals');
  const holds = rowsOf(plot(false), 'bars').map(({ x }, rank) => intervals[rank].x <= x && x <= intervals[rank].x2);
  expect(holds).toEqual([true, true, true, true]);
  expect(rowsOf(plot(true), 'intervals')).toHaveLength(4);
  await Promise.all([svgOf(plot(false)), svgOf(plot(true))]);
  const selected = selectionPlot(result.stability!, result.stability!.selected!, paper());
  expect(await textsOf(selected)).toEqual(expect.arrayContaining(['petal_length', '100%']));
});
