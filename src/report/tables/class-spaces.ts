import { axisName } from '../../contract/phrases';
import type { ClassSpace, Result } from '../../contract/result';
import { transformNote } from '../conditions';
import {
  axisIndices,
  classIndices,
  featureIndices,
  field,
  gridOf,
  nested,
  sentences,
  SHOWN,
  type TableContent,
} from './grid';
import { isWide } from './leading';

/** Each class's own axes, one block of rows per class. */
export function classSpaceTables(result: Result, spaces: ClassSpace[]): TableContent[] {
  const blocks = (
    id: string,
    title: string,
    note: string,
    rows: 'Feature' | 'Centroid of' | null,
    value: (space: ClassSpace, row: number, axis: number) => number | undefined,
  ): TableContent => ({
    id,
    title,
    note: sentences(note, rows === 'Feature' && transformNote(result)),
    secondary: rows === 'Feature' && isWide(result),
    grid: (extent) => {
      const axes = axisIndices(result, extent);
      const owners = classIndices(result, extent, rows ? SHOWN.blocks : SHOWN.rows);
      const inner = rows === 'Feature' ? featureIndices(result, extent) : classIndices(result, extent);
      const name = (row: number): string => (rows === 'Feature' ? result.features[row] : result.classes[row].name);
      return gridOf(
        nested(owners, rows ? inner : { items: [0], omitted: null }),
        [
          field('Space of', 'text', ([owner]) => result.classes[owner].name),
          ...(rows ? [field(rows, 'text', ([, row]: [number, number]) => name(row))] : []),
          ...axes.items.map((axis) =>
            field(
              axisName(axis),
              'number',
              ([owner, row]: [number, number]) => value(spaces[owner], row, axis) ?? null,
            ),
          ),
        ],
        axes,
      );
    },
  });
  return [
    blocks(
      'class-eigenvalues',
      "Eigenvalues in each class's space",
      "Those of inv((n - K)·C_j)·Sb, where C_j is the class's own covariance.",
      null,
      (space, _, axis) => space.eigenvalues[axis],
    ),
    blocks(
      'class-weights',
      "Weights in each class's space",
      'They apply to x minus the mean of all classes, and give unit variance in their own class.',
      'Feature',
      (space, feature, axis) => space.weights[axis]?.[feature],
    ),
    blocks(
      'class-centroids',
      "Centroids in each class's space",
      "A row goes to the class whose centroid is nearest in that class's own space.",
      'Centroid of',
      (space, index, axis) => space.centroids[index][axis],
    ),
  ];
}
