import type { TransformName } from './options';

// What a Result says of the steps around the fit. Features go by name.

/** What was done to the rows before the fit. */
export interface Preparation {
  /** In order. "asinh" is the log-like transform that tuning can choose. */
  transforms: {
    name: TransformName | 'asinh';
    /** How many columns it changed. */
    columns: number;
    /** Under log and clr: the columns with negative values, which it did not change, and those with zeros. */
    leftAlone: string[];
    belowDetection: string[];
  }[];
  /** The features of largest F that were kept. */
  top: string[] | null;
  /** How many principal components were used, and their share of the variance. */
  components: { count: number; share: number } | null;
  /** Class means before and after the transforms, [class][column], where the columns are many, as in a spectrum. */
  profiles: { columns: string[]; before: number[][]; after: number[][] } | null;
}

/** One way to fit that tuning can choose. */
export interface GridPoint {
  /** Skewed columns get the log-like transform. */
  asinh: boolean;
  /** Null for all features. */
  top: number | null;
  shrinkage: 'auto' | number;
  /** Not null: the method is the one that blends, whichever was asked for. */
  blend: number | null;
}

export interface Tuning {
  /** The first is the default, which stays unless another is clearly better. */
  tried: (GridPoint & {
    /** The share of rows that inner validation got wrong, with classes weighed by priors and costs. It chose, so it flatters. */
    error: number;
    /** In how many folds of the validation it was chosen. */
    wins: number;
  })[];
  /** Index into `tried`. */
  chosen: number;
  innerFolds: number;
}

/** What a robust fit set aside. */
export interface Robustness {
  setAside: number;
  /** The robust distance beyond which a row is set aside. */
  cutOff: number;
  /** Each row's distance from its own class: those set aside, farthest first, then a sample of the others. */
  rows: {
    file: number;
    line: number;
    name: string | null;
    class: number;
    robust: number;
    classical: number;
    setAside: boolean;
  }[];
}

/** Percentile intervals from refits to resampled rows, with any tuned settings fixed at those chosen. */
export interface Stability {
  replicates: number;
  byGroup: boolean;
  /** Indices into `Result.features`: all, or the most important. */
  features: number[];
  /** 95% intervals, [axis][place in `features`], for the leading axes. */
  standardized: [number, number][][];
  structure: [number, number][][];
  /** How often each feature was selected, most often first. Null where none is selected. */
  selected: { feature: string; share: number }[] | null;
}
