import { valuesAt, type Dense } from '../../kernels/dense';
import { copyOf, gather, pick, viewOf, widthOf, type View } from '../../kernels/view';
import { screenCandidates } from '../../lda/fit';
import { degreesOf, grandMeanOf, momentsOf } from '../../lda/moments';
import { distancesByShrinkage, rowCoordinates, type Split } from '../../lda/shrinkage-path';
import { spreadOf, spreadWithout } from '../../lda/spread';
import { rankByF } from '../../transforms/top';
import type { Rows } from '../data/rows';
import type { FixedSpec } from '../fit/fixed';
import type { InnerFold, Trials } from './trials';

/** Beyond this many multiplications, one matrix of inner products serves all folds. */
const SHARED_PRODUCTS = 2e7;

type FoldTrials = (fold: InnerFold) => (top: number | null, shrinkages: FixedSpec['shrinkage'][]) => Dense[];

function splitOf({ classes, classNames }: Rows, values: View, { training, test }: InnerFold): Split {
  const own = { training: pick(values, training), classes: gather(classes, training), test: pick(values, test) };
  return { ...own, moments: momentsOf(own.training, own.classes, classNames.length, 'never') };
}

/** Where the features are few, each fold's covariance serves all settings. */
function narrowTrials(rows: Rows, candidates: number[] | undefined): FoldTrials {
  return (fold) => {
    const split = splitOf(rows, rows.values, fold);
    const { usable, deviations } = screenCandidates(split.moments, candidates);
    return (top, shrinkages) => {
      const features = top === null ? usable : rankByF(spreadOf(split.moments), usable, top);
      return distancesByShrinkage(
        split,
        { features, deviations: valuesAt(deviations, features), dimension: features.length },
        shrinkages,
      );
    };
  };
}

function deviationsOf(squares: Float64Array, features: number[], degrees: number): Float64Array {
  return valuesAt(squares, features).map((value) => Math.sqrt(value / degrees));
}

/** Many features as one coordinate for each row. */
export interface Coordinates {
  values: View;
  dimension: number;
}

/** The scale ignores the classes, so these serve any fold and any labels, and tell nothing of a held-out row's. */
export function sharedCoordinates({ values, classes }: Rows, candidates: number[] | undefined): Coordinates {
  const moments = momentsOf(values, new Int32Array(classes.length), 1, 'never');
  const { usable, deviations } = screenCandidates(moments, candidates);
  const rows = rowCoordinates(
    pick(values, null, usable),
    valuesAt(moments.means.data, usable),
    valuesAt(deviations, usable),
  );
  return { values: viewOf(rows), dimension: usable.length };
}

export function distancesIn(
  { values, dimension }: Coordinates,
  rows: Rows,
  fold: InnerFold,
  shrinkages: FixedSpec['shrinkage'][],
): Dense[] {
  const deviations = new Float64Array(rows.classes.length).fill(1);
  return distancesByShrinkage(
    splitOf(rows, values, fold),
    { features: [...deviations.keys()], deviations, dimension },
    shrinkages,
  );
}

/** Where the features are many, the rows' inner products stand for them, and a fold reads only its held-out rows in full. */
function wideTrials(rows: Rows, candidates: number[] | undefined, mostTop: number): FoldTrials {
  const { values, classes, classNames } = rows;
  const moments = momentsOf(values, classes, classNames.length, 'never');
  const [all, offered] = [spreadOf(moments), screenCandidates(moments, candidates).usable];
  const centre = grandMeanOf(all.counts, all.means);
  const isShared = classes.length ** 2 * offered.length > SHARED_PRODUCTS;
  let shared: Coordinates | undefined;

  return (fold) => {
    const heldOut = momentsOf(pick(values, fold.test), gather(classes, fold.test), classNames.length, 'never');
    const spread = spreadWithout(all, spreadOf(heldOut));
    const usable = offered.filter((feature) => spread.squares[feature] > 0);
    const deviationsAt = (features: number[]): Float64Array =>
      deviationsOf(spread.squares, features, degreesOf(spread.counts));
    const ownCoordinates = (): Coordinates => ({
      values: viewOf(rowCoordinates(pick(values, null, usable), valuesAt(centre, usable), deviationsAt(usable))),
      dimension: usable.length,
    });
    const ranked = mostTop > 0 ? rankByF(spread, usable, mostTop) : [];
    const best = splitOf(rows, viewOf(copyOf(pick(values, null, ranked))), fold);
    return (top, shrinkages) => {
      if (top === null)
        return distancesIn(
          isShared ? (shared ??= sharedCoordinates(rows, offered)) : ownCoordinates(),
          rows,
          fold,
          shrinkages,
        );
      const deviations = deviationsAt(ranked.slice(0, top));
      return distancesByShrinkage(
        best,
        { features: [...deviations.keys()], deviations, dimension: deviations.length },
        shrinkages,
      );
    };
  };
}

/** Plain LDA, with the work shared between settings. */
export function linearTrials(rows: Rows, specs: FixedSpec[]): Trials {
  const tops = [...new Set(specs.map(({ top }) => top))];
  const { candidates } = specs[0];
  const isWide = (candidates?.length ?? widthOf(rows.values)) > 2 * rows.classes.length;
  const ofFold = isWide ? wideTrials(rows, candidates, Math.max(...tops.map(Number))) : narrowTrials(rows, candidates);
  return (fold) => {
    const measureBy = ofFold(fold);
    const byTop = new Map(
      tops.map((top) => [
        top,
        measureBy(
          top,
          specs.filter((spec) => spec.top === top).map(({ shrinkage }) => shrinkage),
        ),
      ]),
    );
    return specs.map(({ top }) => byTop.get(top)!.shift()!);
  };
}
