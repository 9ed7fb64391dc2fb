const Z_95 = 1.959963984540054;

/** Wilson's 95% score interval for a proportion. */
export function wilson(proportion: number, trials: number): [number, number] {
  const pull = Z_95 ** 2 / trials;
  const middle = (proportion + pull / 2) / (1 + pull);
  const half = Math.sqrt(pull * proportion * (1 - proportion) + pull ** 2 / 4) / (1 + pull);
  return [Math.max(0, middle - half), Math.min(1, middle + half)];
}

/** On noise, a cross-validated accuracy varies about this many times as much as one from independent trials. */
const SHARED_TRAINING = 1.8;

/**
 * The interval for a cross-validated share of right predictions. Where the rule is mostly noise, each row sways the
 * others' predictions, so unless the share is above `chance` even then, the trials count for fewer.
 */
export function validatedInterval(proportion: number, trials: number, chance: number): [number, number] {
  const wide = wilson(proportion, trials / SHARED_TRAINING);
  return wide[0] > chance ? wilson(proportion, trials) : wide;
}
