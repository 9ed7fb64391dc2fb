// AssemblyScript: sums and bounds of the columns of some lines. `lines` lists the address of each.
// Results are written for pairs of columns, so there may be one more than a line has.

/** Adds each line less `origin` to `sums`. */
export function addLines(lines: usize, count: i32, lineBytes: usize, origin: usize, sums: usize): void {
  for (let done = 0; done < count; done += 4, lines += 16) {
    // Four lines at a time; past the end, the origin stands in and adds zero.
    const line0 = load<usize>(lines);
    const line1 = done + 1 < count ? load<usize>(lines, 4) : origin;
    const line2 = done + 2 < count ? load<usize>(lines, 8) : origin;
    const line3 = done + 3 < count ? load<usize>(lines, 12) : origin;
    for (let offset: usize = 0; offset < lineBytes; offset += 16) {
      const zero = v128.load(origin + offset);
      const first = f64x2.add(f64x2.sub(v128.load(line0 + offset), zero), f64x2.sub(v128.load(line1 + offset), zero));
      const second = f64x2.add(f64x2.sub(v128.load(line2 + offset), zero), f64x2.sub(v128.load(line3 + offset), zero));
      v128.store(sums + offset, f64x2.add(v128.load(sums + offset), f64x2.add(first, second)));
    }
  }
}

/** Adds the squares of each line less its shift to `sums`. `shifts` lists their addresses. */
export function addSquares(lines: usize, shifts: usize, count: i32, lineBytes: usize, sums: usize): void {
  for (let done = 0; done < count; done++, lines += 4, shifts += 4) {
    const line = load<usize>(lines);
    const shift = load<usize>(shifts);
    for (let offset: usize = 0; offset < lineBytes; offset += 16) {
      const pair = f64x2.sub(v128.load(line + offset), v128.load(shift + offset));
      v128.store(sums + offset, f64x2.add(v128.load(sums + offset), f64x2.mul(pair, pair)));
    }
  }
}

/** Widens `least` and `most` to hold each line. A NaN changes neither. */
export function boundLines(lines: usize, count: i32, lineBytes: usize, least: usize, most: usize): void {
  for (let done = 0; done < count; done += 2, lines += 8) {
    const line0 = load<usize>(lines);
    const line1 = done + 1 < count ? load<usize>(lines, 4) : line0;
    for (let offset: usize = 0; offset < lineBytes; offset += 16) {
      const first = v128.load(line0 + offset);
      const second = v128.load(line1 + offset);
      v128.store(least + offset, f64x2.pmin(f64x2.pmin(v128.load(least + offset), first), second));
      v128.store(most + offset, f64x2.pmax(f64x2.pmax(v128.load(most + offset), first), second));
    }
  }
}

/** Writes the sum of squares of the first `width` values of each row. */
export function sumSquares(rows: usize, count: i32, rowBytes: usize, width: usize, out: usize): void {
  for (let done = 0; done < count; done++, rows += rowBytes, out += 8) {
    let sums = f64x2.splat(0);
    let at = rows;
    for (const end = rows + 8 * (width & ~1); at < end; at += 16) {
      const pair = v128.load(at);
      sums = f64x2.add(sums, f64x2.mul(pair, pair));
    }
    const last = width & 1 ? load<f64>(at) : 0;
    store<f64>(out, f64x2.extract_lane(sums, 0) + f64x2.extract_lane(sums, 1) + last * last);
  }
}

/** Copies the first `keptBytes` of each row to `out`, end to end. */
export function closeUp(rows: usize, count: i32, rowBytes: usize, keptBytes: usize, out: usize): void {
  for (let done = 0; done < count; done++, rows += rowBytes, out += keptBytes)
    for (let offset: usize = 0; offset < keptBytes; offset += 16) v128.store(out + offset, v128.load(rows + offset));
}
