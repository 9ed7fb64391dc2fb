// AssemblyScript: lines of values, each less its shift, into the panels that the products read.
// `lines` lists the address of each line, and `shifts` that of its shift.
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
  for (let done = 0; done < count; done += 4, lines += 16, shifts += 16, to += panelBytes) {
    for (let pair: usize = 0; pair < 2; pair++) {
      const first = load<usize>(lines + 8 * pair);
      const second = load<usize>(lines + 8 * pair, 4);
      const firstShift = load<usize>(shifts + 8 * pair);
      const secondShift = load<usize>(shifts + 8 * pair, 4);
      for (let offset: usize = 0, out = to + 16 * pair; offset < lineBytes; offset += 16, out += 64) {
        const factors = v128.load(scale + offset);
        const upper = f64x2.mul(difference(first, firstShift, offset), factors);
        const lower = f64x2.mul(difference(second, secondShift, offset), factors);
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
  for (let done = 0; done < count; done += 4, lines += 16, shifts += 16, to += 128) {
    // Four lines at a time fill whole cache lines of each panel.
    for (let offset: usize = 0, out = to; offset < lineBytes; offset += 32, out += panelBytes) {
      for (let next: usize = 0; next < 16; next += 4) {
        const line = load<usize>(lines + next);
        const shift = load<usize>(shifts + next);
        v128.store(out + 8 * next, difference(line, shift, offset));
        v128.store(out + 8 * next, difference(line, shift, offset + 16), 16);
      }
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
  let size = f64x2.splat(0);
  let fractions = size;
  // Eight lines at a time fill a whole cache line of each panel.
  for (let top = 0; top < count; top += 8) {
    const end = <usize>(4 * min(count, top + 8));
    for (let offset: usize = 0; offset < lineBytes; offset += 16) {
      // What lies beyond a line of odd length must not be judged.
      const within = i64x2.replace_lane(i64x2.splat(-1), 1, offset + 8 < lineBytes ? -1 : 0);
      let out = to + 8 * top + (offset >> 5) * panelBytes + ((offset >> 1) & 8);
      for (let next = <usize>(4 * top); next < end; next += 8, out += 16) {
        const first = v128.and(difference(load<usize>(lines + next), load<usize>(shifts + next), offset), within);
        const second = v128.and(
          difference(load<usize>(lines + next, 4), load<usize>(shifts + next, 4), offset),
          within,
        );
        const firstRounded = f64x2.add(first, rounder);
        const secondRounded = f64x2.add(second, rounder);
        const firstOff = f64x2.ne(f64x2.sub(firstRounded, rounder), first);
        fractions = v128.or(fractions, v128.or(firstOff, f64x2.ne(f64x2.sub(secondRounded, rounder), second)));
        size = f64x2.pmax(size, f64x2.pmax(f64x2.abs(first), f64x2.abs(second)));
        const words = v128.or(i64x2.shr_u(i64x2.shl(firstRounded, 48), 48), i64x2.shl(secondRounded, 16));
        v128.store64_lane(out, v128.shuffle<i32>(words, words, 0, 2, 0, 2), 0);
      }
    }
    if (v128.any_true(fractions)) return false;
  }
  return !v128.any_true(f64x2.gt(size, f64x2.splat(largest)));
}
