import type { Coordinate, Plane } from '../../contract/views';
import type { Model } from '../../lda/methods/table';
import type { Dataset } from '../data/dataset';
import type { Accumulator } from './accumulator';
import { classMeansAlong, classScattersAlong } from './along';

/** For each class: its rows, and the sums of their offsets x, y, xx, xy and yy from the model's mean. */
const SUMS = 6;

export function planeAccumulator(
  { moments, source }: Dataset,
  model: Model,
  x: Coordinate,
  y: Coordinate,
): Accumulator<Plane> {
  const { counts } = moments;
  const [meanX, meanY] = [classMeansAlong(model, x), classMeansAlong(model, y)];
  const sums = new Float64Array(SUMS * counts.length);
  if (!source)
    classScattersAlong(moments, model, [x, y])?.forEach(({ data }, index) =>
      sums.set([counts[index], 0, 0, data[0], data[1], data[3]], SUMS * index),
    );
  const [xs, ys]: Plane['xs'][] = [[], []];
  const orNull = (value: number): number | null => (Number.isNaN(value) ? null : value);
  return {
    coordinates: [x, y],
    add(classes, [alongX, alongY], sampled) {
      for (let row = 0; row < classes.length; row++) {
        const index = classes[row];
        if (index < 0) continue;
        const offX = alongX[row] - meanX[index];
        const offY = alongY[row] - meanY[index];
        if (Number.isNaN(offX + offY)) continue;
        const at = SUMS * index;
        sums[at]++;
        sums[at + 1] += offX;
        sums[at + 2] += offY;
        sums[at + 3] += offX * offX;
        sums[at + 4] += offX * offY;
        sums[at + 5] += offY * offY;
      }
      for (const row of sampled) {
        xs.push(orNull(alongX[row]));
        ys.push(orNull(alongY[row]));
      }
    },
    finish(thin) {
      const classes = counts.map((_, index): Plane['classes'][number] => {
        const [rows, sumX, sumY, xx, xy, yy] = sums.subarray(SUMS * index);
        const [offX, offY] = [sumX / rows || 0, sumY / rows || 0];
        const entry = (products: number, excess: number): number => (products - rows * excess) / (rows - 1);
        return {
          mean: [meanX[index] + offX, meanY[index] + offY],
          covariance:
            rows > 1
              ? [Math.max(entry(xx, offX ** 2), 0), entry(xy, offX * offY), Math.max(entry(yy, offY ** 2), 0)]
              : null,
        };
      });
      return { x, y, xs: thin(xs), ys: thin(ys), classes };
    },
  };
}
