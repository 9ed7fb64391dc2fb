import { axisName } from '../../contract/phrases';
import type { Result } from '../../contract/result';
import type { NumberFormat } from '../numbers';
import type { Extent, Grid } from '../table';
import { axisIndices, classField, classIndices, featureField, featureIndices, field, gridOf, SHOWN } from './grid';

type Build = (extent: Extent) => Grid;

/** `values` is [axis][feature]. Constants, one per axis, make a last row. */
export function featuresByAxes(result: Result, format: NumberFormat, values: number[][], constants?: number[]): Build {
  return (extent) => {
    const axes = axisIndices(result, extent);
    const fields = axes.items.map((axis) => field(axisName(axis), format, (feature: number) => values[axis][feature]));
    const grid = gridOf(featureIndices(result, extent), [featureField(result), ...fields], axes);
    if (constants) grid.rows.push(['(constant)', ...axes.items.map((axis) => constants[axis])]);
    return grid;
  };
}

/** `values` is [class][feature]. Constants, one per class, make a last row; `others` are further columns. */
export function featuresByClasses(
  result: Result,
  values: (number[] | null)[],
  { constants, others = [] }: { constants?: number[]; others?: [string, number[]][] },
): Build {
  return (extent) => {
    const classes = classIndices(result, extent, SHOWN.columns);
    const columns = classes.items.map((index): [string, number[] | null] => [
      result.classes[index].name,
      values[index],
    ]);
    const fields = [...columns, ...others].map(([title, column]) =>
      field(title, 'number', (at: number) => column?.[at] ?? null),
    );
    const grid = gridOf(featureIndices(result, extent), [featureField(result), ...fields], classes);
    if (constants) grid.rows.push(['(constant)', ...classes.items.map((index) => constants[index])]);
    return grid;
  };
}

/** `values` is [class][axis]. */
export function classesByAxes(result: Result, format: NumberFormat, values: number[][]): Build {
  return (extent) => {
    const axes = axisIndices(result, extent);
    const fields = axes.items.map((axis) => field(axisName(axis), format, (index: number) => values[index][axis]));
    return gridOf(classIndices(result, extent), [classField(result), ...fields], axes);
  };
}

export function meansGrid(result: Result): Build {
  const others: [string, number[]][] = [
    ['All classes', result.grandMean],
    ['Pooled SD', result.deviations],
  ];
  return featuresByClasses(result, result.means, { others });
}
