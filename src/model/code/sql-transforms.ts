import { toRows } from '../../kernels/dense';
import { ROUNDING } from '../../lda/screening';
import { slopeWeights, windowStart } from '../../transforms/derivative';
import type { Transform } from '../../transforms/table';
import { chained, double } from './sql-dialect';
import { differences, named, numbered, type Subquery, weightedSum } from './sql-steps';

/** A transform of the terms `x`: the row's own figures that it needs, each after the last, and the changed values. */
interface Written {
  figures?: Record<string, string>;
  values: string[];
}

const meanOf = (x: string[]): string => `(${chained(x, '+')}) / ${x.length}`;

function write(transform: Transform, x: string[]): Written {
  switch (transform.kind) {
    case 'log':
      return {
        values: x.map((term, at) => `LN(CASE WHEN ${term} <= 0 THEN ${double(transform.floors[at])} ELSE ${term} END)`),
      };
    case 'asinh':
      return { values: x.map((term, at) => `ASINH(${term} / ${double(transform.scales[at])})`) };
    case 'centre':
      return { figures: { mean: meanOf(x) }, values: x.map((term) => `${term} - mean`) };
    case 'snv': {
      const squares = x.map((term) => `POWER(${term} - mean, 2)`);
      const deviation = `SQRT((${chained(squares, '+')}) / ${Math.max(x.length - 1, 1)})`;
      const scale = `CASE WHEN deviation > ${double(ROUNDING)} * ABS(${x[0]}) THEN 1e0 / deviation ELSE 0e0 END`;
      return { figures: { mean: meanOf(x), deviation, scale }, values: x.map((term) => `(${term} - mean) * scale`) };
    }
    case 'derivative': {
      const { window } = transform;
      const weights = toRows(slopeWeights(window));
      const slopeAt = (place: number): string => {
        const first = windowStart(place, window, x.length);
        const near = x.slice(first, first + window).map((term) => `(${term} - ${x[place]})`);
        return weightedSum(weights[place - first], near);
      };
      return { values: x.map((_, place) => slopeAt(place)) };
    }
    case 'pca': {
      const centred = differences(x, transform.centre);
      return { values: toRows(transform.loadings).map((loading) => weightedSum(loading, centred)) };
    }
  }
}

/** About how many terms a transform takes to write. */
export function termsOfTransform(transform: Transform): number {
  if (transform.kind === 'pca') return transform.loadings.data.length;
  return transform.columns.length * (transform.kind === 'derivative' ? transform.window : 1);
}

/** The subqueries that apply the transforms to the columns `features`, and the columns that they leave. */
export function transformSteps(transforms: Transform[], features: string[]): { steps: Subquery[]; left: string[] } {
  const steps: Subquery[] = [];
  let left = features;
  transforms.forEach((transform, index) => {
    const { kind, columns } = transform;
    const [name, prefix] = [`lda_${kind}_${index + 1}`, `t${index + 1}_`];
    const { figures = {}, values } = write(
      transform,
      columns.map((column) => left[column]),
    );
    Object.entries(figures).forEach(([figure, expression], at) => {
      steps.push([`${name}_${figure}`, [...left, ...Object.keys(figures).slice(0, at), `${expression} AS ${figure}`]]);
    });
    const changed = new Map(columns.map((column, place) => [column, values[place]]));
    const row = kind === 'pca' ? values : left.map((term, column) => changed.get(column) ?? term);
    steps.push([name, named(prefix, row)]);
    left = numbered(prefix, row.length);
  });
  return { steps, left };
}
