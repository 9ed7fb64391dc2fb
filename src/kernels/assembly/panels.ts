// AssemblyScript: lines of values, each less its shift, into the panels that the products read.
// The lines lie end to end, `lineBytes` each, and `shifts` lists the address of each one's shift.
// Their count and length are rounded up to a panel's four, and what lies beyond them fills places that are not used.

function difference(line: usize, shift: usize, offset: usize): v128 {
  return f64x2.sub(v128.load(line + offset), v128.load(shift + offset));
}

/** Each line is a row of the operand, and is multiplied by `scale`. */
export function packRows(
  lines: usize,
  lineBytes: usize,
  shifts: usize,
  count: i32,
  to: usize,
  panelBytes: usize,
  scale: usize,
): void {
  for (let done = 0; done < count; done += 4, lines += 4 * lineBytes, shifts += 16, to += panelBytes) {
    for (let pair: usize = 0; pair < 2; pair++) {
      const first = lines + 2 * pair * lineBytes;
      const firstShift = load<usize>(shifts + 8 * pair);
      const secondShift = load<usize>(shifts + 8 * pair, 4);
      for (let offset: usize = 0, out = to + 16 * pair; offset < lineBytes; offset += 16, out += 64) {
        const factors = v128.load(scale + offset);
        const upper = f64x2.mul(difference(first, firstShift, offset), factors);
        const lower = f64x2.mul(difference(first + lineBytes, secondShift, offset), factors);
        v128.store(out, v128.shuffle<f64>(upper, lower, 0, 2));
        v128.store(out, v128.shuffle<f64>(upper, lower, 1, 3), 32);
      }
    }
  }
}

/** Each line is a column of the operand. */
export function packColumns(
  lines: usize,
  lineBytes: usize,
  shifts: usize,
  count: i32,
  to: usize,
  panelBytes: usize,
): void {
  const end = shifts + 4 * count;
  for (let offset: usize = 0; offset < lineBytes; offset += 32, to += panelBytes) {
    for (let next = shifts, line = lines, out = to; next < end; next += 4, line += lineBytes, out += 32) {
      const shift = load<usize>(next);
      v128.store(out, difference(line, shift, offset));
      v128.store(out, difference(line, shift, offset + 16), 16);
    }
  }
}

/** Adding 1.5 · 2^52 rounds to a whole number, and leaves it in the lowest bits. */
const ROUNDER = memory.data<f64>([6755399441055744]);

/**
 * The same as 16-bit numbers, two columns to a word. Returns whether all entries are
 * whole numbers no larger than `largest`.
 */
export function packWholeColumns(
  lines: usize,
  lineBytes: usize,
  shifts: usize,
  count: i32,
  to: usize,
  panelBytes: usize,
  largest: f64,
): bool {
  const rounder = v128.load64_splat(ROUNDER);
  const end = shifts + 4 * count;
  let size = f64x2.splat(0);
  let fractions = size;
  for (let offset: usize = 0; offset < lineBytes; offset += 16) {
    // What lies beyond a line of odd length must not be judged.
    const within = i64x2.replace_lane(i64x2.splat(-1), 1, offset + 8 < lineBytes ? -1 : 0);
    let out = to + (offset >> 5) * panelBytes + ((offset >> 1) & 8);
    for (let next = shifts, line = lines; next < end; next += 8, line += 2 * lineBytes, out += 16) {
      const first = v128.and(difference(line, load<usize>(next), offset), within);
      const second = v128.and(difference(line + lineBytes, load<usize>(next, 4), offset), within);
      const firstRounded = f64x2.add(first, rounder);
      const secondRounded = f64x2.add(second, rounder);
      const firstOff = f64x2.ne(f64x2.sub(firstRounded, rounder), first);
      fractions = v128.or(fractions, v128.or(firstOff, f64x2.ne(f64x2.sub(secondRounded, rounder), second)));
      size = f64x2.pmax(size, f64x2.pmax(f64x2.abs(first), f64x2.abs(second)));
      const words = v128.or(i64x2.shr_u(i64x2.shl(firstRounded, 48), 48), i64x2.shl(secondRounded, 16));
      v128.store64_lane(out, v128.shuffle<i32>(words, words, 0, 2, 0, 2), 0);
    }
  }
  return !v128.any_true(v128.or(fractions, f64x2.gt(size, f64x2.splat(largest))));
}
