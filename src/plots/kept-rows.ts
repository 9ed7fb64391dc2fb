import type { Result } from '../contract/result';
import type { Histogram, Plane } from '../contract/views';

// A view's class means and spreads are over all rows. After a robust fit, they would follow the outliers that it set aside.

/** For each class, the indices of its points that the fit kept. Null unless the fit is robust and every row is a point. */
function keptPoints({ robustness, points: { cases, total }, classes }: Result): number[][] | null {
  if (!robustness || cases.length < total) return null;
  const aside = new Set(robustness.rows.flatMap(({ file, line, setAside }) => (setAside ? [`${file}:${line}`] : [])));
  const kept = classes.map((): number[] => []);
  cases.forEach((row, point) => !aside.has(`${row.file}:${row.line}`) && kept[row.class]?.push(point));
  return kept;
}

function momentsOf(points: number[], xs: Plane['xs'], ys: Plane['ys']): Plane['classes'][number] | null {
  const pairs = points
    .map((point) => [xs[point], ys[point]])
    .filter((pair): pair is number[] => pair.every(Number.isFinite));
  if (pairs.length < 2) return null;
  const sum = (term: (pair: number[]) => number): number => pairs.reduce((total, pair) => total + term(pair), 0);
  const [x, y] = [0, 1].map((side) => sum((pair) => pair[side]) / pairs.length);
  const scatters = [sum(([u]) => (u - x) ** 2), sum(([u, v]) => (u - x) * (v - y)), sum(([, v]) => (v - y) ** 2)];
  const [xx, xy, yy] = scatters.map((scatter) => scatter / (pairs.length - 1));
  return { mean: [x, y], covariance: [xx, xy, yy] };
}

/** The plane with its ellipses fitted to the rows that the model was. */
export function planeAsFitted(result: Result, plane: Plane): Plane {
  const kept = keptPoints(result);
  if (!kept) return plane;
  return { ...plane, classes: plane.classes.map((all, index) => momentsOf(kept[index], plane.xs, plane.ys) ?? all) };
}

/** The same for a histogram's densities. */
export function histogramAsFitted(result: Result, histogram: Histogram): Histogram {
  const kept = keptPoints(result);
  if (!kept) return histogram;
  const classes = histogram.classes.map((all, index) => {
    const own = momentsOf(kept[index], histogram.scores, histogram.scores);
    return own?.covariance ? { ...all, mean: own.mean[0], deviation: Math.sqrt(own.covariance[0]) } : all;
  });
  return { ...histogram, classes };
}
