import { expect, test, vi } from 'vitest';
import { Analysis } from '../../src/analysis/analysis';
import { csvOf, gaussianRows, sample, textInput } from '../support/data';

test('a large file gives its final weights before any row is scored, and the same Result as without', async () => {
  const rows = gaussianRows(1, [700, 700, 600], 20).map((row) => row.map((cell) => cell.toFixed?.(2) ?? cell));
  const request = { files: [textInput(csvOf(Array(50).fill(rows).flat()))], options: {} };
  const stages = new Set();
  const previews = [];
  const analysis = new Analysis({ watch: (stage) => void stages.add(stage) });
  const result = await analysis.run(request, (preview) => previews.push({ preview, scored: stages.has('Scoring') }));

  const { weights, eigenvalues } = result;
  expect(previews).toMatchObject([
    { scored: false, preview: { weights, eigenvalues, validation: null, training: null } },
  ]);
  expect(previews[0].preview.scorePlane.classes).toHaveLength(3);
  expect(result).toEqual(await new Analysis().run(request));
});

test('a small file has no preview', async () => {
  const onPreview = vi.fn();
  await new Analysis().run({ files: [sample('iris.csv')], options: {} }, onPreview);
  expect(onPreview).not.toHaveBeenCalled();
});
