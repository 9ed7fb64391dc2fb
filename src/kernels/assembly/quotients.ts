// AssemblyScript: digits and a power of ten to the nearest double, two numbers at a time.

/** For each number, 32 digits as four 32-bit numbers of eight, and its entry in the table of powers. */
export const OCTETS = memory.data(16 * (1024 + 1));
export const ENTRIES = memory.data(4 * (1024 + 1));

/** The largest power of ten that is exact in a double. */
export const MOST_SCALE = 22;
/** Long numbers may be divided by larger ones, which are held in two parts. */
export const MOST_LONG_SCALE = 44;
/** For each scale from -22 to 44, and each sign: what to multiply and to divide by. One of them is ±1. */
const POWERS = memory.data(2 * 67 * 16);
/** At the same places: what rounding took from the divisor. */
const LOST_POWERS = memory.data(2 * 67 * 16);
const CONSTANTS = memory.data<f64>([1e8, 1e16, 134217729, 1]);

export function entryOf(scale: i32, minus: u32): u32 {
  return 32 * (scale + MOST_SCALE) + 16 * minus;
}

for (let scale = 0, power: f64 = 1, lost: f64 = 0; scale <= MOST_LONG_SCALE; scale++, power *= 10) {
  for (let minus = 0; minus < 2; minus++) {
    v128.store(entryOf(scale, minus), f64x2(1 - 2 * minus, power), POWERS);
    store<f64>(entryOf(scale, minus), lost, LOST_POWERS);
    if (scale <= MOST_SCALE) v128.store(entryOf(-scale, minus), f64x2((1 - 2 * minus) * power, 1), POWERS);
  }
  // Ten times is eight times plus twice, and both of those are exact.
  lost = 10 * lost + (2 * power - (10 * power - 8 * power));
}

function lowerPair(first: v128, second: v128): v128 {
  return v128.shuffle<f64>(first, second, 0, 2);
}

function upperPair(first: v128, second: v128): v128 {
  return v128.shuffle<f64>(first, second, 1, 3);
}

/** The upper 26 bits of a number, by Veltkamp's split: products of such halves are exact. */
function upperHalf(value: v128, splitter: v128): v128 {
  const stretched = f64x2.mul(value, splitter);
  return f64x2.sub(stretched, f64x2.sub(stretched, value));
}

/** What rounding took from `sum`, where `larger` and `smaller` were added. */
function lostIn(sum: v128, larger: v128, smaller: v128): v128 {
  return f64x2.sub(smaller, f64x2.sub(sum, larger));
}

/**
 * Writes `count` doubles to `out`, and may write one more. Up to 15 digits are exact in a double, so one division
 * by a power of ten rounds correctly (Clinger 1990). Where some numbers are `long`, Dekker's exact product recovers
 * what that division loses, which leaves them within one unit in the last place.
 */
export function writeQuotients(count: i32, long: bool, out: usize): void {
  const e8 = v128.load64_splat(CONSTANTS);
  const e16 = v128.load64_splat(CONSTANTS, 8);
  const splitter = v128.load64_splat(CONSTANTS, 16);
  const one = v128.load64_splat(CONSTANTS, 24);
  for (let index: usize = 0; index < <usize>(4 * count); index += 8) {
    const first = v128.load(4 * index, OCTETS);
    const second = v128.load(4 * index, OCTETS + 16);
    const firstEntry = load<u32>(index, ENTRIES);
    const secondEntry = load<u32>(index, ENTRIES + 4);
    const firstPowers = v128.load(firstEntry, POWERS);
    const secondPowers = v128.load(secondEntry, POWERS);
    const divisor = upperPair(firstPowers, secondPowers);
    const last = v128.shuffle<i32>(first, second, 2, 6, 3, 7);
    const third = f64x2.mul(f64x2.convert_low_i32x4_s(last), e8);
    const fourth = f64x2.convert_low_i32x4_s(upperPair(last, last));
    let quotient: v128;
    if (long) {
      const leading = v128.shuffle<i32>(first, second, 0, 4, 1, 5);
      const top = f64x2.mul(f64x2.convert_low_i32x4_s(leading), e8);
      const upper = f64x2.mul(f64x2.add(top, f64x2.convert_low_i32x4_s(upperPair(leading, leading))), e16);
      const most = f64x2.add(upper, third);
      const rest = f64x2.add(lostIn(most, upper, third), fourth);
      const whole = f64x2.add(most, rest);
      const inverse = f64x2.div(one, divisor);
      const rough = f64x2.mul(whole, inverse);
      const roughUpper = upperHalf(rough, splitter);
      const roughLower = f64x2.sub(rough, roughUpper);
      const divisorUpper = upperHalf(divisor, splitter);
      const divisorLower = f64x2.sub(divisor, divisorUpper);
      let remainder = f64x2.sub(whole, f64x2.mul(roughUpper, divisorUpper));
      remainder = f64x2.sub(remainder, f64x2.mul(roughUpper, divisorLower));
      remainder = f64x2.sub(remainder, f64x2.mul(roughLower, divisorUpper));
      remainder = f64x2.sub(remainder, f64x2.mul(roughLower, divisorLower));
      const lost = lowerPair(v128.load(firstEntry, LOST_POWERS), v128.load(secondEntry, LOST_POWERS));
      remainder = f64x2.sub(remainder, f64x2.mul(rough, lost));
      quotient = f64x2.add(rough, f64x2.mul(f64x2.add(remainder, lostIn(whole, most, rest)), inverse));
    } else quotient = f64x2.div(f64x2.add(third, fourth), divisor);
    v128.store(out + 2 * index, f64x2.mul(quotient, lowerPair(firstPowers, secondPowers)));
  }
}
