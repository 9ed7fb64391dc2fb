import { expect, test } from 'vitest';
import { sampleNote } from '../../src/plots/cases';
import { curvePlot } from '../../src/plots/curves';
import { originalSpacePlot } from '../../src/plots/original-space';
import { scoresPlot } from '../../src/plots/scores';
import { confusionAt, countsAbove } from '../../src/plots/threshold';
import { analyze, gaussianRows, near, normals, sample } from '../support/data';
import { rowsOf, SCATTER, SCORES, screen } from './drawn';

test('misclassified rows lie above the others, and the whole of each ring leads to its line', async () => {
  const iris = await analyze(sample('iris.csv'));
  const chart = scoresPlot(iris, iris.scorePlane!, SCORES, screen());
  const layers = chart.layer.map(({ data }) => data.name);
  expect(layers.indexOf('flags')).toBeGreaterThan(Math.max(layers.indexOf('cases'), layers.indexOf('centroids')));
  expect(
    rowsOf(chart, 'flags')
      .map(({ row }) => row.line)
      .sort(),
  ).toEqual([135, 72, 85]);
  // Vega finds a mark under the pointer only where it is filled.
  expect(chart.layer[layers.indexOf('flags')]).toMatchObject({ mark: { fill: 'transparent' } });
});

test('the few errors among many rows are all drawn', async () => {
  const normal = normals(1);
  const wrong = [1003, 7777, 20_001, 31_234, 39_998];
  const rows = Array.from({ length: 40_000 }, (_, row) => [
    (normal() + 20 * (row % 2)).toFixed(2),
    normal().toFixed(2),
    'ab'[(row + Number(wrong.includes(row))) % 2],
  ]);
  const result = await analyze(rows);
  const drawn = result.points.cases.filter((row) => row.class !== row.predicted);
  expect(drawn.map(({ line }) => line - 2)).toEqual(wrong);
  expect(sampleNote(result)).toMatch(/of 40,000 rows is drawn, with all 5 misclassified/);
});

test('on thousands of rows, the dot and the counts at a held threshold are those of a run with it', async () => {
  const rows = gaussianRows(3, [6000, 300], 3, 0.8);
  const { curve, positive } = (await analyze(rows)).twoClasses!;
  for (const threshold of [-5.697, -1.2, 1.1]) {
    const { confusion, precision } = (await analyze(rows, { threshold })).validation!;
    expect(confusionAt(curve!, positive, threshold)).toEqual(confusion);
    const view = { kind: 'precisionRecall' as const, positive: 'c1', approximate: false };
    const chart = curvePlot(curve!, { ...view, counts: countsAbove(curve!, threshold) }, screen());
    expect(rowsOf(chart, 'threshold')[0].y).toBeCloseTo(precision[positive]!, 12);
  }
});

test('the directions in the original space do not depend on the units of a feature', async () => {
  const rows = gaussianRows(2, [30, 30, 30], 4);
  const slopes = async (unit) => {
    const result = await analyze(rows.map(([first, ...rest]) => [first * unit, ...rest]));
    const plane = { ...result.featurePlane!, x: { feature: 0 }, y: { feature: 1 } };
    const arrows = rowsOf(originalSpacePlot(result, plane, { ...SCATTER, equalAspect: false }, screen()), 'arrows');
    return arrows.filter(({ faint }) => !faint).map(({ x, y, x2, y2 }) => ((y2 - y) / (x2 - x)) * unit);
  };
  const plain = await slopes(1);
  expect(plain).toHaveLength(2);
  expect(await slopes(1000)).toEqual(near(plain));
});

test('eleven crowded classes are all labelled, and each border ends on another or at the frame', async () => {
  const result = await analyze(gaussianRows(7, Array(11).fill(30), 6, 0.7));
  const chart = scoresPlot(result, result.scorePlane!, SCORES, screen(460));
  expect(rowsOf(chart, 'labels')).toHaveLength(11);

  const [xs, ys] = [chart.encoding.x.scale.domain, chart.encoding.y.scale.domain];
  const ends = rowsOf(chart, 'borders').flatMap(({ x, y, x2, y2 }) => [
    [x, y],
    [x2, y2],
  ]);
  const counts = new Map<string, number>();
  for (const end of ends) counts.set(String(end), (counts.get(String(end)) ?? 0) + 1);
  const isAt = (value, edges) => edges.some((edge) => Math.abs(value - edge) < 1e-9);
  expect(ends.length).toBeGreaterThan(200);
  expect(ends.filter(([x, y]) => counts.get(String([x, y])) === 1 && !isAt(x, xs) && !isAt(y, ys))).toEqual([]);
});
