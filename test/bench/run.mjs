// npm run bench -- [peer] [resampling] [formats] [scale] [features]. See docs/performance.md.
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { FOLDER, tableFile, varied } from './data.mjs';
import { inTurn, megabytes, ours, peer, printHeader, printRow, runOnce, seconds, times } from './measure.mjs';
import { resampling } from './resampling.mjs';

const SMALL = { rows: 100_000, features: 20, classes: 3 };
const MILLION = { rows: 1_000_000, features: 50, classes: 10 };
const PIXELS = { rows: 60_000, features: 784, classes: 10, cells: 'pixels' };
const WIDE = { rows: 200, features: 20_000, classes: 4 };
const scratch = (name) => path.join(FOLDER, name);
const nameOf = ({ rows, features, classes, cells }) =>
  `${rows.toLocaleString('en')} x ${features.toLocaleString('en')}, ${classes}${{ digits: ', 17 digits', pixels: ', pixels' }[cells] ?? ''}`;

const COMPARED = ['Ours', 'Peer', 'Ratio', 'Without its imports', 'Our memory', 'Its memory'];
const compared = (mine, theirs) => [
  seconds(mine.seconds),
  seconds(theirs.seconds),
  times(theirs.seconds / mine.seconds),
  times(theirs.work / mine.seconds),
  megabytes(mine.megabytes),
  megabytes(theirs.megabytes),
];

function besidePeer(name, file, solver = 'eigen') {
  const [mine, theirs, validated] = inTurn([
    ours(file, '--validation', 'none'),
    peer('analyze', file, solver),
    ours(file),
  ]);
  printRow([
    name,
    ...compared(mine, theirs),
    `${seconds(validated.seconds)} (${times(validated.seconds / mine.seconds)})`,
  ]);
}

function converted(shape, extension) {
  const file = tableFile(shape).replace(/csv$/, extension);
  if (!existsSync(file)) runOnce(peer('convert', tableFile(shape), file));
  return file;
}

/** The same table as other text. */
function rewritten(shape, extension, rewrite) {
  const file = tableFile(shape).replace(/csv$/, extension);
  if (!existsSync(file)) writeFileSync(file, rewrite(readFileSync(tableFile(shape), 'utf8')));
  return file;
}

/** The same rows several times over. */
function repeated(file, copies) {
  const [target, text] = [scratch('repeated.csv'), readFileSync(file)];
  writeFileSync(target, text);
  for (let copy = 1; copy < copies; copy++) appendFileSync(target, text.subarray(text.indexOf('\n') + 1));
  return target;
}

function jsonRecords(csv) {
  const [header, ...rows] = csv
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  return rows.map((row) =>
    JSON.stringify(Object.fromEntries(row.map((cell, at) => [header[at], header[at] === 'class' ? cell : +cell]))),
  );
}

function arff(csv) {
  const end = csv.indexOf('\n');
  const attributes = csv
    .slice(0, end)
    .split(',')
    .map((name) => `@attribute ${name} ${name === 'class' ? 'string' : 'numeric'}\n`);
  return `@relation bench\n${attributes.join('')}@data${csv.slice(end)}`;
}

const SECTIONS = {
  resampling,

  peer() {
    printHeader('CSV beside the peer', ['Rows x features, classes', ...COMPARED, 'Ours with validation']);
    const shapes = [
      SMALL,
      MILLION,
      { rows: 3_000_000, features: 15, classes: 3 },
      { ...MILLION, rows: 300_000, cells: 'digits' },
      PIXELS,
      WIDE,
    ].map(varied);
    for (const shape of shapes)
      besidePeer(nameOf(shape), tableFile(shape), shape.rows < shape.features ? 'svd' : 'eigen');

    printHeader('Classifying beside the peer', ['Rows x features, classes', ...COMPARED]);
    const file = tableFile(varied(MILLION));
    runOnce(ours(file, '--save-model', scratch('model.json')));
    runOnce(peer('fit', file, scratch('model.pickle')));
    printRow([
      nameOf(varied(MILLION)),
      ...compared(
        ...inTurn([ours('classify', scratch('model.json'), file), peer('classify', scratch('model.pickle'), file)]),
      ),
    ]);
  },

  formats() {
    printHeader('Other formats beside the peer', ['File', ...COMPARED, 'Ours with validation']);
    for (const [shape, extension] of [
      [SMALL, 'parquet'],
      [varied(MILLION), 'parquet'],
      [SMALL, 'xlsx'],
    ])
      besidePeer(`${extension}: ${nameOf(shape)}`, converted(shape, extension));

    printHeader(`Other text, ${nameOf(SMALL)}, with validation`, ['Format', 'Time', 'Memory']);
    const rewrites = {
      'csv.gz': gzipSync,
      'utf16.csv': (csv) => Buffer.from(`\ufeff${csv}`, 'utf16le'),
      'decimal-comma.csv': (csv) => csv.replaceAll(',', ';').replaceAll('.', ','),
      'quoted.csv': (csv) => csv.replace(/[^,\n]+/g, '"$&"'),
      'spaces.txt': (csv) => csv.replaceAll(',', '   '),
      arff,
      jsonl: (csv) => jsonRecords(csv).join('\n'),
      json: (csv) => `[${jsonRecords(csv).join(',\n')}]`,
    };
    for (const [extension, rewrite] of Object.entries(rewrites)) {
      const [run] = inTurn([ours(rewritten(SMALL, extension, rewrite))]);
      printRow([extension, seconds(run.seconds), megabytes(run.megabytes)]);
    }
  },

  scale() {
    printHeader('Scale, with validation', ['Rows x features, classes', 'Flags', 'Time', 'Memory']);
    for (const [shape, ...flags] of [
      [{ rows: 100_000, features: 256, classes: 500 }],
      [{ rows: 5000, features: 1200, classes: 1000 }],
      [{ rows: 500, features: 99_999, classes: 4 }],
      [varied(PIXELS), '--method', 'qda', '--validation', 'kfold'],
    ]) {
      const run = runOnce(ours(tableFile(shape), ...flags));
      printRow([nameOf(shape), flags.join(' '), seconds(run.seconds), megabytes(run.megabytes)]);
    }
    const file = tableFile(varied(MILLION));
    for (const copies of [1, 10]) {
      const run = runOnce(ours(copies > 1 ? repeated(file, copies) : file));
      printRow([
        nameOf({ ...varied(MILLION), rows: copies * varied(MILLION).rows }),
        '',
        seconds(run.seconds),
        megabytes(run.megabytes),
      ]);
    }
  },

  features() {
    const shapes = [
      { rows: 300, features: 8, classes: 3 },
      { rows: 200_000, features: 37, classes: 6 },
      { rows: 150, features: 7000, classes: 3 },
    ];
    printHeader('Each feature', ['Flags', ...shapes.map(nameOf)]);
    const flags = [
      '--validation none',
      '--validation auto',
      '--validation kfold',
      '--method qda',
      '--method class-dependent',
      '--stepwise',
      '--compare',
      '--permutations 20',
      '--transform log',
      '--transform snv --transform derivative --window 5',
      '--top 5',
      '--pca 5',
      '--tune',
      '--method rda --blend 0.5',
      '--bootstrap 20',
      '--repeats 3',
      '--validation blocks',
      '--test FILE',
      '--rows OUT',
      '--save-model OUT',
    ];
    for (const typed of flags) {
      const commands = shapes
        .map(tableFile)
        .map((file) =>
          ours(file, ...typed.split(' ').map((word) => ({ FILE: file, OUT: scratch('out') })[word] ?? word)),
        );
      printRow([`\`${typed}\``, ...inTurn(commands, 1).map((run) => seconds(run.seconds))]);
    }
  },
};

const asked = process.argv.slice(2);
for (const name of asked.length > 0 ? asked : ['peer']) SECTIONS[name]();
