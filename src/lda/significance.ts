import type { ChiSquareTest, FTest, MultivariateTest, Tests } from '../contract/statistics';
import { entryAt, sum, type Dense } from '../kernels/dense';
import { chiSquareTail, fTail } from './distributions';
import { degreesOf } from './moments';

type Present<Part extends keyof Tests> = Exclude<Tests[Part], { absent: string }>;

/** What every test needs to know. Without `pValues` they give their statistics alone. */
export interface Design {
  counts: number[];
  features: number;
  pValues: boolean;
}

function fTest({ pValues }: Design, f: number, df1: number, df2: number): FTest {
  return { f, df1, df2, p: pValues ? fTail(f, df1, df2) : null };
}

function chiSquareTest({ pValues }: Design, chiSquare: number, df: number): ChiSquareTest {
  return { chiSquare, df, p: pValues ? chiSquareTail(chiSquare, df) : null };
}

/** Wilks' lambda, the product of 1 / (1 + eigenvalue), for the axes from each one on, with Bartlett's and Rao's tests. */
export function axisTests(design: Design, eigenvalues: number[]): Present<'axes'> {
  const classes = design.counts.length;
  const multiplier = sum(design.counts) - 1 - (design.features + classes) / 2;
  return eigenvalues.map((_, first) => {
    const minusLog = sum(eigenvalues.slice(first).map(Math.log1p));
    const [p, q] = [design.features - first, classes - 1 - first];
    const root = p * p + q * q > 5 ? Math.sqrt((p * p * q * q - 4) / (p * p + q * q - 5)) : 1;
    const df2 = multiplier * root - (p * q) / 2 + 1;
    return {
      wilksLambda: Math.exp(-minusLog),
      bartlett: chiSquareTest(design, multiplier * minusLog, p * q),
      rao: df2 > 0 ? fTest(design, (Math.expm1(minusLog / root) * df2) / (p * q), p * q, df2) : null,
    };
  });
}

/** The four MANOVA statistics with the F approximations that R's summary.manova uses. */
export function multivariateTests(design: Design, eigenvalues: number[]): Present<'multivariate'> {
  const [p, q, degrees] = [design.features, design.counts.length - 1, degreesOf(design.counts)];
  const [fewer, more] = [Math.min(p, q), Math.max(p, q)];
  const test = (value: number, ratio: number, df1: number, df2: number): MultivariateTest | undefined =>
    df2 > 0 ? { value, ...fTest(design, (ratio * df2) / df1, df1, df2) } : undefined;
  const [{ wilksLambda, rao }] = axisTests(design, eigenvalues);
  const pillai = sum(eigenvalues.map((value) => value / (1 + value)));
  const unexplained = fewer - eigenvalues.length + sum(eigenvalues.map((value) => 1 / (1 + value)));
  const trace = sum(eigenvalues);
  return {
    wilks: rao ? { value: wilksLambda, ...rao } : undefined,
    pillai: test(pillai, pillai / unexplained, p * q, fewer * (degrees - p + fewer)),
    hotellingLawley: test(trace, trace / fewer, p * q, fewer * (degrees - p - 1) + 2),
    roy: test(eigenvalues[0], eigenvalues[0], more, degrees - more + q),
  };
}

/** One-way analysis of variance of each feature, from its sums of squares. */
export function univariateTests(design: Design, within: number[], between: number[]): Tests['univariate'] {
  const [df1, df2] = [design.counts.length - 1, degreesOf(design.counts)];
  const f = within.map((squares, feature) => (between[feature] * df2) / (squares * df1));
  const wilksLambda = within.map((squares, feature) => squares / (squares + between[feature]));
  return { df1, df2, wilksLambda, f, p: design.pValues ? f.map((value) => fTail(value, df1, df2)) : null };
}

/** Hotelling's T² for each pair of classes, from the squared distances between their centroids. */
export function distanceTests(design: Design, separations: Dense): Present<'distances'> {
  const { counts, features } = design;
  const degrees = degreesOf(counts);
  const df2 = degrees - features + 1;
  return counts.flatMap((firstCount, first) =>
    counts.slice(first + 1).map((secondCount, later) => {
      const second = first + 1 + later;
      const squared = entryAt(separations, first, second);
      const hotelling = (squared * firstCount * secondCount) / (firstCount + secondCount);
      return { first, second, squared, ...fTest(design, (hotelling * df2) / (degrees * features), features, df2) };
    }),
  );
}

/** Box's (1949) test that the class covariances are equal, with his chi-square and F approximations. */
export function boxM(design: Design, logDeterminants: number[], pooledLogDeterminant: number): Present<'boxM'> {
  const [p, q, degrees] = [design.features, design.counts.length - 1, degreesOf(design.counts)];
  const own = design.counts.map((count) => count - 1);
  const m = Math.max(0, sum(own.map((each, index) => each * (pooledLogDeterminant - logDeterminants[index]))));
  const excess = (power: number): number => sum(own.map((each) => each ** -power)) - degrees ** -power;
  const first = (excess(1) * (2 * p * p + 3 * p - 1)) / (6 * (p + 1) * q);
  const second = (excess(2) * (p - 1) * (p + 2)) / (6 * q);
  const df1 = (q * p * (p + 1)) / 2;
  const df2 = (df1 + 2) / Math.abs(second - first ** 2);
  const ceiling = df2 / (1 - first + 2 / df2);
  const f =
    second > first ** 2
      ? (m * (1 - first - df1 / df2)) / df1
      : (df2 * m) / (df1 * Math.max(ceiling - m, Number.EPSILON));
  return {
    m,
    logDeterminants,
    pooledLogDeterminant,
    chi: chiSquareTest(design, m * (1 - first), df1),
    f: fTest(design, f, df1, df2),
  };
}
