import { addScaled, valuesAt, type Dense } from '../../kernels/dense';
import { columnSquares, copyOf, gather, pick, viewOf, widthOf, type View } from '../../kernels/view';
import { screenCandidates } from '../../lda/fit';
import { betweenRows, degreesOf, grandMeanOf, momentsOf } from '../../lda/moments';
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

/** Where they are many, the rows' inner products stand for them, and a fold reads only its held-out rows in full. */
function wideTrials(rows: Rows, candidates: number[] | undefined, mostTop: number): FoldTrials {
  const { values, classes, classNames } = rows;
  const count = classes.length;
  const moments = momentsOf(values, classes, classNames.length, 'never');
  const [all, offered] = [spreadOf(moments), screenCandidates(moments, candidates).usable];
  const centre = grandMeanOf(all.counts, all.means);
  const coordinatesOf = (features: number[], deviations: Float64Array): View =>
    viewOf(rowCoordinates(pick(values, null, features), valuesAt(centre, features), deviations));
  const deviationsOf = (squares: Float64Array, features: number[], degrees: number): Float64Array =>
    valuesAt(squares, features).map((value) => Math.sqrt(value / degrees));

  // The shared scale ignores the classes, so that it tells a fold nothing about its held-out rows' labels.
  const totals = columnSquares(viewOf(betweenRows(all.counts, all.means, 1)));
  addScaled(totals, 1, all.squares);
  const isShared = count ** 2 * offered.length > SHARED_PRODUCTS;
  let shared: View | undefined;

  return (fold) => {
    const heldOut = momentsOf(pick(values, fold.test), gather(classes, fold.test), classNames.length, 'never');
    const spread = spreadWithout(all, spreadOf(heldOut));
    const usable = offered.filter((feature) => spread.squares[feature] > 0);
    const degrees = degreesOf(spread.counts);
    const ranked = mostTop > 0 ? rankByF(spread, usable, mostTop) : [];
    const best = splitOf(rows, viewOf(copyOf(pick(values, null, ranked))), fold);
    return (top, shrinkages) => {
      if (top !== null) {
        const deviations = deviationsOf(spread.squares, ranked.slice(0, top), degrees);
        return distancesByShrinkage(
          best,
          { features: [...deviations.keys()], deviations, dimension: deviations.length },
          shrinkages,
        );
      }
      const coordinates = isShared
        ? (shared ??= coordinatesOf(offered, deviationsOf(totals, offered, count - 1)))
        : coordinatesOf(usable, deviationsOf(spread.squares, usable, degrees));
      const deviations = new Float64Array(count).fill(1);
      return distancesByShrinkage(
        splitOf(rows, coordinates, fold),
        { features: [...deviations.keys()], deviations, dimension: usable.length },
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
