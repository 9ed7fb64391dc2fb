import betainc from '@stdlib/math-base-special-betainc';
import gammainc from '@stdlib/math-base-special-gammainc';

export function chiSquareTail(chiSquare: number, df: number): number {
  return chiSquare > 0 ? gammainc(chiSquare / 2, df / 2, true, true) : 1;
}

export function fTail(f: number, df1: number, df2: number): number {
  return f > 0 ? betainc(df2 / (df2 + df1 * f), df2 / 2, df1 / 2) : 1;
}

/** The value at which a falling tail is `probability`, by bisection of its logarithm. */
function invertTail(tail: (value: number) => number, probability: number): number {
  let [low, high] = [-20, 60];
  while (high - low > 1e-11) {
    const middle = (low + high) / 2;
    if (tail(Math.exp(middle)) > probability) low = middle;
    else high = middle;
  }
  return Math.exp(high);
}

/** The F whose tail is `probability`. */
export function criticalF(probability: number, df1: number, df2: number): number {
  return invertTail((f) => fTail(f, df1, df2), probability);
}

export function chiSquareQuantile(probability: number, df: number): number {
  return invertTail((chiSquare) => chiSquareTail(chiSquare, df), 1 - probability);
}
