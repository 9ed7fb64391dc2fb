const Z_95 = 1.959963984540054;

/** Wilson's 95% score interval for a proportion. */
export function wilson(proportion: number, trials: number): [number, number] {
  const pull = Z_95 ** 2 / trials;
  const middle = (proportion + pull / 2) / (1 + pull);
  const half = Math.sqrt(pull * proportion * (1 - proportion) + pull ** 2 / 4) / (1 + pull);
  return [Math.max(0, middle - half), Math.min(1, middle + half)];
}
