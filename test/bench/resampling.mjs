// The resampling section of the benchmark. The peer's runs are long, so each is timed once.
import path from 'node:path';
import { tableFile } from './data.mjs';
import { inTurn, ours, printHeader, printRow, runOnce, seconds, times } from './measure.mjs';

const JOBS = [
  ['permute', { rows: 500, features: 30, classes: 3 }, ['--permutations', '1000']],
  ['permute', { rows: 50_000, features: 30, classes: 3 }, ['--permutations', '100']],
  ['permute', { rows: 100, features: 5000, classes: 3 }, ['--permutations', '100']],
  ['bootstrap', { rows: 500, features: 30, classes: 3 }, ['--bootstrap', '1000']],
  ['bootstrap', { rows: 50_000, features: 30, classes: 3 }, ['--bootstrap', '100']],
  ['tune', { rows: 200, features: 20_000, classes: 4 }, []],
];

export function resampling() {
  printHeader('Resampling beside scikit-learn', ['Job', 'Rows x features', 'Ours', 'Peer', 'Ratio']);
  const script = path.join(import.meta.dirname, 'resampling.py');
  for (const [job, shape, flags] of JOBS) {
    const file = tableFile(shape);
    const [mine] = inTurn([ours(file, ...flags)], 3);
    const theirs = runOnce([process.env.PYTHON ?? 'python3', script, job, file, ...flags.slice(1)]);
    printRow([
      flags.length > 0 ? `\`${flags.join(' ')}\`` : 'Tuned by default',
      `${shape.rows.toLocaleString('en')} x ${shape.features.toLocaleString('en')}`,
      seconds(mine.seconds),
      seconds(theirs.seconds),
      times(theirs.seconds / mine.seconds),
    ]);
  }
}
