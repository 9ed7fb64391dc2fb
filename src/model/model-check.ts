import { methodOf } from '../lda/methods/table';
import { MODEL_FORMAT, type StoredAxes, type StoredCovariance, type StoredModel } from './model-schema';
import { damaged } from './stored-json';
import type { StoredTransform } from './transform-schema';

type Path = (string | number)[];

/** The fields of transforms that have one entry for each column. */
const PER_COLUMN = ['floors', 'scales', 'means', 'centre'];

/** Refuses a model whose parts, each valid alone, do not fit together. */
export function checkModel(name: string, stored: StoredModel): void {
  const { method, features, classes, decision } = stored;
  const { transforms = [], inputs, ranges } = stored;
  const last = transforms.at(-1);
  const transformed = last?.kind === 'pca' ? last.loadings.length : features.length;
  const width = inputs?.length ?? transformed;

  function demand(holds: unknown, path: Path, fault: string): void {
    if (!holds) throw damaged(name, MODEL_FORMAT, path, fault);
  }
  function checkLength(list: unknown[], length: number, path: Path): void {
    demand(list.length === length, path, `the list has ${list.length} entries instead of ${length}`);
  }
  function checkMatrix(rows: number[][], height: number, length: (row: number) => number, path: Path): void {
    checkLength(rows, height, path);
    rows.forEach((row, at) => checkLength(row, length(at), [...path, at]));
  }
  function checkAxes({ eigenvalues, weights, centroids }: StoredAxes, path: Path): void {
    checkMatrix(weights, eigenvalues.length, () => width, [...path, 'weights']);
    checkMatrix(centroids, classes.length, () => eigenvalues.length, [...path, 'centroids']);
  }
  function checkCovariance(covariance: StoredCovariance, path: Path): void {
    if (covariance.form === 'triangular') {
      checkMatrix(covariance.whitening, width, (row) => row + 1, [...path, 'whitening']);
    } else {
      checkLength(covariance.diagonal, width, [...path, 'diagonal']);
      checkMatrix(covariance.correction, covariance.correction.length, () => width, [...path, 'correction']);
    }
  }
  function checkPlaces(places: number[], count: number, path: Path): void {
    demand(
      places.every((place) => place < count),
      path,
      `each entry must be below ${count}`,
    );
    demand(new Set(places).size === places.length, path, 'an entry is repeated');
  }
  function checkTransform(transform: StoredTransform, path: Path): void {
    const count = transform.columns.length;
    checkPlaces(transform.columns, features.length, [...path, 'columns']);
    for (const [field, list] of Object.entries(transform))
      if (PER_COLUMN.includes(field)) checkLength(list as number[], count, [...path, field]);
    if (transform.kind === 'derivative') {
      const { window } = transform;
      demand(window % 2 === 1 && window <= count, [...path, 'window'], `it must be odd, and at most ${count}`);
    } else if (transform.kind === 'pca') {
      demand(transform === last, path, 'principal components must come last');
      checkMatrix(transform.loadings, transform.variances.length, () => count, [...path, 'loadings']);
    }
  }

  transforms.forEach((transform, at) => checkTransform(transform, ['transforms', at]));
  if (inputs) checkPlaces(inputs, transformed, ['inputs']);
  if (ranges) checkLength(ranges, features.length, ['ranges']);
  features.forEach(({ level, levels }, at) => {
    const fits = level === undefined ? !levels : levels?.includes(level);
    demand(fits, ['features', at], '"level" must be one of "levels"');
  });
  const names = new Set(classes.map((entry) => entry.name));
  demand(names.size === classes.length, ['classes'], 'two classes have the same name');
  classes.forEach(({ mean, covariance, axes }, at) => {
    const path = ['classes', at];
    checkLength(mean, width, [...path, 'mean']);
    for (const [field, part, isPresent] of [
      ['covariance', 'classPrecisions', !!covariance],
      ['axes', 'classAxes', !!axes],
    ] as const) {
      const isRequired = methodOf(stored).requiredParts.includes(part);
      demand(
        isPresent === isRequired,
        path,
        `under the method ${method}, a class has ${isRequired ? 'its own' : 'no'} "${field}"`,
      );
    }
    if (covariance) checkCovariance(covariance, [...path, 'covariance']);
    if (axes) checkAxes(axes, [...path, 'axes']);
  });
  checkLength(stored.centre, width, ['centre']);
  checkAxes(stored.axes, ['axes']);
  if (stored.pooledCovariance) checkCovariance(stored.pooledCovariance, ['pooledCovariance']);

  demand(decision.axes < classes.length, ['decision', 'axes'], 'there are fewer axes than classes');
  if (decision.costs) checkMatrix(decision.costs, classes.length, () => classes.length, ['decision', 'costs']);
  demand(
    decision.positive === null || names.has(decision.positive),
    ['decision', 'positive'],
    'no class has this name',
  );
  demand(
    decision.threshold === null || (classes.length === 2 && decision.positive !== null),
    ['decision', 'threshold'],
    'a threshold needs two classes, one of them positive',
  );
}
