import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { tableCsv } from '../../src/report/csv';
import { reportHtml } from '../../src/report/html';
import { reportMarkdown, tableMarkdown } from '../../src/report/markdown';
import { classifiedText, indexedReportText, reportText, tableText } from '../../src/report/text';
import { analyze, gaussianRows, sample } from '../support/data';

const ASSETS = { script: '', style: '' };

function tableWith(...rows) {
  const columns = [
    { title: 'Name', format: 'text' },
    { title: 'Value', format: 'number' },
  ];
  return { id: 't', section: 'data', title: 'Title', note: 'Note.', grid: () => ({ columns, rows, omitted: null }) };
}

test('text lines up wide characters, combining accents and decimal points', () => {
  const table = tableWith(['猫猫', 1.5], ['q\u0301', -1234.5], ['😀', 2e-9], ['abcde', null]);
  expect(tableText(table).split('\n').slice(3)).toEqual([
    '  Name          Value',
    '  猫猫       1.500000',
    '  q\u0301      -1234.500',
    '  😀        2.0000e-9',
    '  abcde',
  ]);
});

test('Markdown keeps names as text', () => {
  const names = ['a|b', '<img src=x>', '[x](y)', '*a*_b_', 'http://x.y', 'www.x.y', 'a\nb', '&amp;', '$x$'];
  const cells = tableMarkdown(tableWith(...names.map((name) => [name, 1])))
    .split('\n')
    .slice(6, -1)
    .map((line) => line.slice(2, line.lastIndexOf(' | ')).trim());
  expect(cells.join(' ')).toBe(
    String.raw`a\|b \<img src=x\> \[x\](y) \*a\*\_b\_ http\://x.y www\.x.y a\\nb \&amp; \$x\$`,
  );
});

test('CSV keeps a formula inert, and a negative number a number', () => {
  const [, first, second] = parse(tableCsv(tableWith(['=1+1', -0.1 - 0.2], ['a,"b"', null])), { bom: true });
  expect(first).toEqual(["'=1+1", '-0.30000000000000004']);
  expect(second).toEqual(['a,"b"', '']);
});

test('no name can move the cursor, start a line or open a tag, anywhere in a report', async () => {
  const [feature, label] = ['"x\n# <b>\u202e"', '\u001b[2J<img src=x>'];
  const result = await analyze(`${feature},class\n1,${label}\n2,${label}\n3,${label}\n5,B\n6,B\n7,B\noops,B\n4,\n`);
  const [text, markdown] = [reportText(result, { steps: true }), reportMarkdown(result, { steps: true })];
  for (const character of ['\u001b', '\u202e', '\n# <', '\n# \\<']) expect(text + markdown).not.toContain(character);
  expect(text).toContain('\\u001b[2J<img src=x>');
  expect(markdown).not.toMatch(/(?<!\\)</);
});

test('a classified file is summed up, with the rows that had no prediction', () => {
  const text = classifiedText({
    classes: ['A', 'B'],
    rows: 1202,
    predicted: [1000, 200],
    performance: null,
    incomplete: 7,
    notices: [],
  });
  expect(text).toMatch(
    /^Classified 1,200 of 1,202 rows, 7 of them by only some of the values\. The others stay in place/,
  );
  expect(text).toMatch(/A +1,000\n +B +200/);
});

test('the text report knows the line of each table that the output channel scrolls to', async () => {
  const result = await analyze(sample('iris.csv'), { compare: true });
  const { text, tableLines } = indexedReportText(result);
  const lines = text.split('\n');
  expect([lines[tableLines.canonical], lines[tableLines.comparison]]).toEqual([
    'Canonical weights',
    'Methods compared',
  ]);
  expect(text).toBe(reportText(result));
});

test("the answer comes first, then Fisher's w; steps come only on request", async () => {
  const result = await analyze(gaussianRows(1, [20, 20], 2));
  const { text, tableLines } = indexedReportText(result);
  expect(Object.keys(tableLines).slice(0, 2)).toEqual(['fisher', 'canonical']);
  expect(text).toMatch(/^.*\n=+\n\nPredicting "class" from 2 features, 40 rows\./);
  expect(text + reportMarkdown(result)).not.toContain('Within-class scatter');
  for (const report of [reportText, reportMarkdown])
    expect(report(result, { steps: true })).toContain('Within-class scatter');
});

test('wide data get one table of features in the text, and the others folded in HTML', async () => {
  const result = await analyze(gaussianRows(1, [10, 10], 60), { shrinkage: 'auto' });
  expect(reportText(result).match(/^ {2}Feature /gm)).toHaveLength(1);
  expect(reportHtml(result, ASSETS)).toContain('<details><summary>Canonical weights</summary>');
});

test('an assumption stands in the answer, even where other notices are left out', async () => {
  const clean = await analyze(sample('iris.csv'));
  const notices = [
    { level: 'info', message: 'Aside.' },
    { level: 'info', message: 'Guess.', assumed: true },
  ];
  const result = { ...clean, notices };
  for (const report of [reportText(result), reportHtml(result, ASSETS)])
    expect(report).toMatch(/Assumed: Guess\..*matter most.*Note: Aside\..*Weights/s);
  expect(reportText(result, { notices: false }).match(/Guess|Aside/g)).toEqual(['Guess']);
  expect(reportText(clean)).not.toMatch(/^(Assumed|Note|Warning):/m);
});

test('what reading skipped, merged or took for missing can all be seen', async () => {
  const rows = gaussianRows(1, [20, 20], 1).map(
    ([x], at) => `${at ? x : -999},${at < 20 ? 'ill' : at < 38 ? 'well' : 'Well'}`,
  );
  const result = await analyze(['# Trial of May', 'x,class', ...rows].join('\n'));
  const [answer, rest] = reportMarkdown(result, { notices: false }).split('## Weights');
  expect(answer).toMatch(/Assumed: .*-999/);
  expect(rest).toMatch(/Skipped lines.*Trial of May.*Methods and results.*"Well" as "well".*-999/s);
});
