import { copyOf, viewOf, type View } from '../kernels/view';
import { asinh, type Asinh } from './asinh';
import { centre, type Centre } from './centre';
import { components, type Components } from './components';
import { derivative, type Derivative } from './derivative';
import { log, type Log } from './log';
import { snv, type Snv } from './snv';
import type { TransformKind } from './transform';

/** A fitted step before the model, as plain data. Components, if there are any, come last. */
export type Transform = Log | Asinh | Centre | Snv | Derivative | Components;

const KINDS: { [Kind in Transform['kind']]: TransformKind<Extract<Transform, { kind: Kind }>> } = {
  log,
  asinh,
  centre,
  snv,
  derivative,
  pca: components,
};

export function kindOf({ kind }: Transform): TransformKind<Transform> {
  return KINDS[kind];
}

export function applyTransforms(transforms: readonly Transform[], rows: View): View {
  if (transforms.length === 0) return rows;
  return viewOf(transforms.reduce((values, each) => kindOf(each).apply(each, values), copyOf(rows)));
}

/** The transforms that keep each column in its place, and the components that follow them, if any. */
export function splitTransforms(transforms: readonly Transform[]): [Transform[], Components | undefined] {
  return [transforms.filter(({ kind }) => kind !== 'pca'), transforms.find((each) => each.kind === 'pca')];
}

/** The columns of a row from which the transforms make the given ones, in order. */
export function columnsNeeded(transforms: readonly Transform[], made: number[]): number[] {
  const [rowWise, pca] = splitTransforms(transforms);
  const mixed = rowWise.filter((each) => !kindOf(each).restrict).flatMap(({ columns }) => columns);
  return [...new Set([...(pca?.columns ?? made), ...mixed])].sort((first, second) => first - second);
}

/** The same transforms for rows that hold just the `needed` columns. */
export function restrictTransforms(transforms: readonly Transform[], needed: number[]): Transform[] {
  const placeOf = new Map(needed.map((column, place) => [column, place]));
  return transforms
    .map((each) => {
      const places = [...each.columns.keys()].filter((place) => placeOf.has(each.columns[place]));
      const kept = kindOf(each).restrict?.(each, places) ?? each;
      return { ...kept, columns: kept.columns.map((column) => placeOf.get(column) ?? -1) };
    })
    .filter(({ columns }) => columns.length > 0);
}
