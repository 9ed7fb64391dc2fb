import { parse } from 'csv-parse/sync';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Analysis } from '../../src/analysis/analysis';
import { Refusal } from '../../src/contract/notice';
import { parseModelFile } from '../../src/model/model-file';
import cases from '../reference/cases.json';
import { differences } from '../reference/close';
import fromR from '../reference/fixtures/r.json';
import { fileInput, scratchFolder } from '../support/data';

const inScratch = scratchFolder();
const textOf = (fixture) => readFileSync(`test/model/fixtures/${fixture}-v2.lda-model.json`, 'utf8');

async function classify(fixture, name) {
  const request = { model: { name: 'm.json', text: textOf(fixture) }, file: fileInput(cases.preparation[name].file) };
  const { classes } = await new Analysis().classify({ ...request, options: {} }, inScratch('rows.csv'));
  const rows = parse(readFileSync(inScratch('rows.csv')), { columns: true, bom: true }).filter((row) => row.class);
  return {
    predicted: rows.map(({ predicted }) => classes.indexOf(predicted)),
    posterior: rows.map((row) => Number(row[`P(${row.predicted})`])),
  };
}

test.each([
  ['clr', 'clr, with zeros and a negative column'],
  ['derivative', 'snv, then a narrow derivative'],
  ['components', 'log, top and components under QDA'],
  ['rda', 'shrunk RDA'],
])('the %s model still opens, and classifies as R does', async (fixture, name) => {
  expect(differences(await classify(fixture, name), fromR.preparation[name].training)).toEqual([]);
});

test("the calibrated model still opens, with R's predictions and less confidence", async () => {
  const { predicted, posterior } = await classify('calibrated', 'top of wide data');
  const { training } = fromR.preparation['top of wide data'];
  expect(predicted).toEqual(training.predicted);
  expect(posterior.filter((value, row) => value >= training.posterior[row])).toEqual([]);
});

test.each([
  ['clr', (json) => json.transforms[0].floors.pop(), /"transforms\[0\]\.floors".*4 entries instead of 5/],
  ['clr', (json) => (json.transforms[0].floors[1] = 0), /"transforms\[0\]\.floors\[1\]"/],
  ['clr', (json) => (json.transforms[1].columns[0] = 6), /"transforms\[1\]\.columns".*below 6/],
  ['clr', (json) => (json.transforms[1].kind = 'sqrt'), /"transforms\[1\]\.kind"/],
  ['clr', (json) => (json.inputs[1] = json.inputs[0]), /"inputs".*repeated/],
  ['clr', (json) => delete json.inputs, /"classes\[0\]\.mean"/],
  ['clr', (json) => json.ranges.pop(), /"ranges"/],
  ['derivative', (json) => (json.transforms[1].window = 4), /window.*odd/],
  ['derivative', (json) => (json.transforms[1].window = 15), /window.*at most 14/],
  ['components', (json) => json.transforms.push(json.transforms[0]), /must come last/],
  ['components', (json) => json.transforms[1].loadings[2].pop(), /loadings\[2\]/],
  ['components', (json) => (json.inputs = [0, 1, 3]), /"inputs".*below 3/],
  ['calibrated', (json) => (json.decision.calibration = 0), /"decision\.calibration"/],
])('a damaged %s model is refused, and the fault is named (%#)', (fixture, damage, message) => {
  const json = JSON.parse(textOf(fixture));
  damage(json);
  expect(() => parseModelFile('m.json', JSON.stringify(json))).toThrow(Refusal);
  expect(() => parseModelFile('m.json', JSON.stringify(json))).toThrow(message);
});
