// Writes the two textbook samples into media/samples. The seed is fixed, so every run writes the same files.
import { writeFileSync } from 'node:fs';

let state = 1936;

/** Uniform on (0, 1): the Park-Miller generator, whose products stay exact in a double. */
function uniform() {
  state = (state * 48271) % 2147483647;
  return state / 2147483647;
}

/** Points of a bivariate Gaussian: Box-Muller pairs times the covariance's Cholesky factor. */
function gaussian(count, [meanX, meanY], [[xx, xy], [, yy]]) {
  return Array.from({ length: count }, () => {
    const radius = Math.sqrt(-2 * Math.log(uniform()));
    const angle = 2 * Math.PI * uniform();
    const [u, v] = [radius * Math.cos(angle), radius * Math.sin(angle)];
    const x = meanX + Math.sqrt(xx) * u;
    const y = meanY + (xy / Math.sqrt(xx)) * u + Math.sqrt(yy - (xy * xy) / xx) * v;
    return [x.toFixed(4), y.toFixed(4)];
  });
}

const write = (name, lines) =>
  writeFileSync(new URL(`../media/samples/${name}`, import.meta.url), `${lines.join('\n')}\n`);

// prettier-ignore
const shared = [[2, 1], [1, 2]];
for (const [name, mean] of Object.entries({ x1: [0, 3], x2: [3, 2.5] })) {
  const points = gaussian(200, mean, shared);
  write(`two-classes/${name}.txt`, [
    `# Class ${name}: 200 samples of a Gaussian with mean ${JSON.stringify(mean)} and covariance ${JSON.stringify(shared)}.`,
    '# Each line is a variable, and each column a sample.',
    '',
    ...['x', 'y'].map((variable, index) => [variable, ...points.map((point) => point[index])].join('\t')),
  ]);
}

// prettier-ignore
const threeClasses = [
  ['A', [2, 12], [[5, -1], [-1, 3]]],
  ['B', [2.5, 1.5], [[4, 0], [0, 4]]],
  ['C', [12, 10], [[3.5, 2], [2, 6]]],
];
write('three-classes.csv', [
  'x,y,class',
  ...threeClasses.flatMap(([name, mean, covariance]) =>
    gaussian(500, mean, covariance).map((point) => [...point, name].join()),
  ),
]);
