// AssemblyScript: the digits of numbers in text, sixteen at a time.
import { ENTRIES, entryOf, MOST_LONG_SCALE, MOST_SCALE, OCTETS, writeQuotients } from './quotients';

/** Sixteen zeros and sixteen ones: a load at n keeps the last n bytes of a vector. */
const KEEP_LAST = memory.data(32);
/** For a point at each place, and at 16 for none: the shuffle that takes it out and moves what precedes it up. */
const WITHOUT_POINT = memory.data(17 * 16);
/** The engine would build a constant vector anew at each use, so these are loaded. */
const SPLATS = memory.data<u32>([0x30303030, 0x76767676, 0x0a010a01, 0x00010064, 0x00012710, 0]);

store<i64>(KEEP_LAST + 16, -1);
store<i64>(KEEP_LAST + 24, -1);
for (let point = 0; point <= 16; point++) {
  for (let place = 0; place < 16; place++)
    store<i8>(WITHOUT_POINT + 16 * point + place, point < 16 && place <= point ? place - 1 : place);
}

/** The place of the first point among sixteen bytes, or 16. */
function placeOfPoint(bytes: v128, points: v128): u32 {
  return ctz(i8x16.bitmask(i8x16.eq(bytes, points)) | 0x10000);
}

/** Joins digits into pairs, and those into four numbers of four digits. */
function quads(digits: v128, tens: v128, hundreds: v128): v128 {
  return i32x4.dot_i16x8_s(i16x8.shr_u(i16x8.mul(digits, tens), 8), hundreds);
}

/**
 * Reads fields of one to four digits, such as counts and pixels, from the list of their `ends` into `out`, and returns
 * how many there were. They fit one 32-bit word, in which two multiplications join the digits.
 */
export function readCounts(ends: usize, count: i32, out: usize): i32 {
  let before = load<usize>(ends - 4);
  let done = 0;
  for (; done < count; done++) {
    const end = load<usize>(ends + 4 * done);
    const spare = <u32>(before + 5 - end);
    if (spare > 3) break;
    const word = (load<u32>(end - 4) ^ 0x30303030) & (0xffffffff << (8 * spare));
    if (((word + 0x76767676) | word) & 0x80808080) break;
    store<f64>(out + 8 * done, <f64>(<i32>(((((word * 0x0a01) >> 8) & 0x00ff00ff) * 0x00640001) >> 16)));
    before = end;
  }
  return done;
}

/**
 * Reads decimals into `out`, and returns how many there were before any other text. The three lists give, for each,
 * the bytes before and after it and a power of ten to apply.
 */
export function readDecimals(befores: usize, afters: usize, exponents: usize, point: u32, count: i32, out: usize): i32 {
  const zeros = v128.load32_splat(SPLATS);
  const pastNine = v128.load32_splat(SPLATS, 4);
  const tens = v128.load32_splat(SPLATS, 8);
  const hundreds = v128.load32_splat(SPLATS, 12);
  const myriads = v128.load32_splat(SPLATS, 16);
  store<u8>(SPLATS, point ^ 48, 20);
  const points = v128.load8_splat(SPLATS, 20);
  const last = <usize>(4 * count);
  let long = false;
  let index: usize = 0;
  for (; index < last; index += 4) {
    const before = load<usize>(befores + index);
    const end = load<usize>(afters + index);
    // Signs are a coin toss to the branch predictor, so they are arithmetic.
    const minus = <usize>(load<u8>(before, 1) === 45);
    const length = end - before - 1 - minus;
    let right = v128.xor(v128.load(end - 16), zeros);
    let scale = -load<i32>(exponents + index);
    let mostScale = MOST_SCALE;
    let left = i32x4.splat(0);
    if (length <= 16) {
      right = v128.and(right, v128.load(length, KEEP_LAST));
      const place = placeOfPoint(right, points);
      if (length + (place >> 4) < 2) break;
      right = i8x16.swizzle(right, v128.load(16 * place, WITHOUT_POINT));
      if (i8x16.bitmask(i8x16.add_sat_u(right, pastNine))) break;
      scale += 15 - place + (place >> 4);
    } else {
      if (length > 32) break;
      left = v128.and(v128.xor(v128.load(end - 32), zeros), v128.load(length - 16, KEEP_LAST));
      let place = placeOfPoint(left, points);
      if (place < 16) {
        left = i8x16.swizzle(left, v128.load(16 * place, WITHOUT_POINT));
        scale += 31 - place;
      } else if ((place = placeOfPoint(right, points)) < 16) {
        // The gap in front is filled with the last digit on the left.
        right = i8x16.swizzle(right, v128.load(16 * place, WITHOUT_POINT));
        right = i8x16.replace_lane(right, 0, i8x16.extract_lane_u(left, 15));
        left = i8x16.swizzle(left, v128.load(16 * 15, WITHOUT_POINT));
        scale += 15 - place;
      }
      if (i8x16.bitmask(i8x16.add_sat_u(i8x16.max_u(left, right), pastNine))) break;
      // Over 20 digits are not gathered exactly, and a multiplication would add too much to that error.
      if (scale < 0) if (length > 20) break;
      left = quads(left, tens, hundreds);
      long = true;
      mostScale = MOST_LONG_SCALE;
    }
    if (<u32>(scale + MOST_SCALE) > <u32>(mostScale + MOST_SCALE)) break;
    v128.store(4 * index, i32x4.dot_i16x8_s(i16x8.narrow_i32x4_s(left, quads(right, tens, hundreds)), myriads), OCTETS);
    store<u32>(index, entryOf(scale, <u32>minus), ENTRIES);
  }
  writeQuotients(<i32>(index >> 2), long, out);
  return <i32>(index >> 2);
}
