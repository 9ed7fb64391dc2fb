const STEPS = 64;
/** ln 2 / 64, in two parts of which the first has so few bits that its multiples are exact. */
const STEP_HIGH = 0.6931471803691238 / STEPS;
const STEP_LOW = 1.9082149292705877e-10 / STEPS;
const VANISHING = 745;
const FRACTIONAL_POWERS = Float64Array.from({ length: STEPS }, (_, step) => 2 ** (-step / STEPS));
const WHOLE_POWERS = new Float64Array(1076).fill(1);
for (let power = 1; power < WHOLE_POWERS.length; power++) WHOLE_POWERS[power] = WHOLE_POWERS[power - 1] / 2;

/**
 * e to the power of -x, for x from about 0 up, within two units in the last place: a table's power of two times a
 * short series. Posteriors need one for each row and class, and `Math.exp` takes four times as long.
 */
export function expOfMinus(x: number): number {
  if (x > VANISHING) return 0;
  const steps = (x * (STEPS / Math.LN2) + 0.5) | 0;
  const rest = steps * STEP_HIGH - x + steps * STEP_LOW;
  const series = rest + rest * rest * (1 / 2 + rest * (1 / 6 + rest * (1 / 24 + rest * (1 / 120))));
  const fractional = FRACTIONAL_POWERS[steps & (STEPS - 1)];
  return (fractional + fractional * series) * WHOLE_POWERS[steps >> 6];
}
