import { columnSquares } from '../kernels/columns';
import { addScaled, rowOf, sum } from '../kernels/dense';
import { viewOf } from '../kernels/view';
import { betweenRows, degreesOf, type Moments } from './moments';
import { columnOf, diagonalOf } from './scatter';
import { needsShrinkage } from './standardized';

export interface StepwiseThresholds {
  fToEnter: number;
  fToRemove: number;
}

export interface StepwiseStep {
  action: 'enter' | 'remove';
  feature: number;
  wilksLambda: number;
  f: number;
  df1: number;
  df2: number;
}

export interface Standing {
  feature: number;
  tolerance: number;
  f: number | null;
}

export interface StepwiseSelection {
  features: number[];
  steps: StepwiseStep[];
  /** Where the selected features stood at the end, and the other candidates. */
  standings(): { selected: Standing[]; notEntered: Standing[] };
}

/** A feature enters only if the selected ones leave this share of its within-class variance, as in SPSS. */
const TOLERANCE = 0.001;

function addSquares(target: Float64Array, factor: number, values: Float64Array): void {
  for (let index = 0; index < target.length; index++) target[index] += factor * values[index] * values[index];
}

/** The regression of every feature on the selected ones, in one scatter matrix of which only their columns are read. */
class Regression {
  /** What the selected features leave of each feature's sum of squares. */
  readonly remaining: Float64Array;
  private readonly coefficients: Float64Array[] = [];
  /** The inverse of the selected features' own matrix. */
  private inverse: number[][] = [];

  constructor(diagonal: Float64Array) {
    this.remaining = diagonal.slice();
  }

  /** What the other selected features leave of the selected one at `place`. */
  remainingOf(place: number): number {
    return 1 / this.inverse[place][place];
  }

  enter(feature: number, column: Float64Array, selected: number[]): void {
    const rest = column.slice();
    selected.forEach((other, place) => addScaled(rest, -column[other], this.coefficients[place]));
    const pivot = rest[feature];
    const added = new Float64Array(rest.length);
    addScaled(added, 1 / pivot, rest);
    const slopes = this.coefficients.map((row) => row[feature]);
    addSquares(this.remaining, -1 / pivot, rest);
    slopes.forEach((slope, place) => {
      addScaled(this.coefficients[place], -slope, added);
      const row = this.inverse[place];
      for (let other = 0; other < slopes.length; other++) row[other] += (slope * slopes[other]) / pivot;
      row.push(-slope / pivot);
    });
    this.coefficients.push(added);
    this.inverse.push([...slopes.map((slope) => -slope / pivot), 1 / pivot]);
  }

  remove(place: number): void {
    const [removed] = this.coefficients.splice(place, 1);
    const [links] = this.inverse.splice(place, 1);
    const [pivot] = links.splice(place, 1);
    addSquares(this.remaining, 1 / pivot, removed);
    links.forEach((link, other) => addScaled(this.coefficients[other], -link / pivot, removed));
    this.inverse = this.inverse.map((row, first) =>
      row.toSpliced(place, 1).map((value, second) => value - (links[first] * links[second]) / pivot),
    );
  }
}

/** The first index with the highest score; scores equal up to rounding count as a tie. */
function best(count: number, score: (index: number) => number): number {
  let [found, highest] = [-1, 0];
  for (let index = 0; index < count; index++) {
    const value = score(index);
    if (value > highest * (1 + 1e-10)) [found, highest] = [index, value];
  }
  return found;
}

/**
 * Stepwise selection by Wilks' lambda. A feature's partial lambda is what the selected features leave of its
 * within-class sum of squares over what they leave of its total one. Selection stops short of the number of
 * features at which the plain covariance would break down.
 */
export function selectStepwise(
  moments: Moments,
  candidates: number[],
  thresholds: StepwiseThresholds,
): StepwiseSelection {
  const { counts, means, within: scatter } = moments;
  const degrees = degreesOf(counts);
  const df1 = sum(counts) - degrees - 1;
  const between = betweenRows(counts, means, 1);
  const diagonal = diagonalOf(scatter);
  const within = new Regression(diagonal);
  const total = new Regression(columnSquares(viewOf(between)).map((squares, feature) => squares + diagonal[feature]));
  const selected: number[] = [];
  const steps: StepwiseStep[] = [];
  const statistic = (ratio: number, df2: number): number => ((ratio - 1) * df2) / df1;
  const record = (action: StepwiseStep['action'], feature: number, ratio: number, df2: number): void => {
    const wilksLambda = (steps.at(-1)?.wilksLambda ?? 1) * (action === 'enter' ? 1 / ratio : ratio);
    steps.push({ action, feature, wilksLambda, f: statistic(ratio, df2), df1, df2 });
  };

  function removeOne(): boolean {
    const place = best(selected.length, (index) => within.remainingOf(index) / total.remainingOf(index));
    if (place < 0) return false;
    const [ratio, df2] = [total.remainingOf(place) / within.remainingOf(place), degrees - selected.length + 1];
    if (statistic(ratio, df2) >= thresholds.fToRemove || steps.at(-1)?.feature === selected[place]) return false;
    record('remove', selected.splice(place, 1)[0], ratio, df2);
    within.remove(place);
    total.remove(place);
    return true;
  }

  function enterOne(): boolean {
    const gain = (feature: number): number =>
      within.remaining[feature] > TOLERANCE * diagonal[feature]
        ? total.remaining[feature] / within.remaining[feature]
        : 0;
    const index = best(candidates.length, (each) => gain(candidates[each]));
    if (index < 0 || needsShrinkage(degrees, selected.length + 1)) return false;
    const [feature, df2] = [candidates[index], degrees - selected.length];
    if (!(statistic(gain(feature), df2) >= thresholds.fToEnter)) return false;
    record('enter', feature, gain(feature), df2);
    const column = columnOf(scatter, feature);
    within.enter(feature, column, selected);
    counts.forEach((_, each) => addScaled(column, rowOf(between, each)[feature], rowOf(between, each)));
    total.enter(feature, column, selected);
    selected.push(feature);
    return true;
  }

  while (steps.length < 2 * candidates.length && (removeOne() || enterOne()));
  const standingOf = (feature: number, own: number, whole: number, df2: number): Standing => {
    const tolerance = Math.max(own / diagonal[feature], 0);
    return { feature, tolerance, f: tolerance > TOLERANCE && df2 > 0 ? statistic(whole / own, df2) : null };
  };
  const df2 = degrees - selected.length;
  return {
    features: selected.toSorted((first, second) => first - second),
    steps,
    standings: () => ({
      selected: selected.map((feature, place) =>
        standingOf(feature, within.remainingOf(place), total.remainingOf(place), df2 + 1),
      ),
      notEntered: candidates
        .filter((feature) => !selected.includes(feature))
        .map((feature) => standingOf(feature, within.remaining[feature], total.remaining[feature], df2)),
    }),
  };
}
