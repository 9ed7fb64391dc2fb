// AssemblyScript: compiled to WebAssembly by the build, since JavaScript has no SIMD.
export { packColumns, packRows, packWholeColumns } from './panels';

/**
 * Adds a · b' to a strip of `out` that is 4 rows by 4 · `tiles` columns, with `stride` bytes between rows.
 * `a` is one panel and `b` is `tiles` panels, `panelBytes` apart. A panel holds four rows of an operand,
 * interleaved: the four values at depth 0, then at depth 1, and so on. Tile t sums over
 * `firstDepth` + t · `depthStep` of them, up to `depth`, which skips the zeros of a triangular b.
 */
export function addStrip(
  out: usize,
  stride: usize,
  a: usize,
  b: usize,
  panelBytes: usize,
  tiles: i32,
  depth: i32,
  firstDepth: i32,
  depthStep: i32,
): void {
  for (let tile = 0; tile < tiles; tile++, out += 32, b += panelBytes) {
    const end = a + <usize>max(0, min(depth, firstDepth + tile * depthStep)) * 32;
    // A 4 x 4 tile fills eight of the sixteen registers, which leaves room for the operands.
    let left0 = v128.load(out);
    let right0 = v128.load(out, 16);
    let left1 = v128.load(out + stride);
    let right1 = v128.load(out + stride, 16);
    let left2 = v128.load(out + 2 * stride);
    let right2 = v128.load(out + 2 * stride, 16);
    let left3 = v128.load(out + 3 * stride);
    let right3 = v128.load(out + 3 * stride, 16);
    for (let atA = a, atB = b; atA < end; atA += 32, atB += 32) {
      const left = v128.load(atB);
      const right = v128.load(atB, 16);
      let factor = v128.load64_splat(atA);
      left0 = f64x2.add(left0, f64x2.mul(factor, left));
      right0 = f64x2.add(right0, f64x2.mul(factor, right));
      factor = v128.load64_splat(atA, 8);
      left1 = f64x2.add(left1, f64x2.mul(factor, left));
      right1 = f64x2.add(right1, f64x2.mul(factor, right));
      factor = v128.load64_splat(atA, 16);
      left2 = f64x2.add(left2, f64x2.mul(factor, left));
      right2 = f64x2.add(right2, f64x2.mul(factor, right));
      factor = v128.load64_splat(atA, 24);
      left3 = f64x2.add(left3, f64x2.mul(factor, left));
      right3 = f64x2.add(right3, f64x2.mul(factor, right));
    }
    v128.store(out, left0);
    v128.store(out, right0, 16);
    v128.store(out + stride, left1);
    v128.store(out + stride, right1, 16);
    v128.store(out + 2 * stride, left2);
    v128.store(out + 2 * stride, right2, 16);
    v128.store(out + 3 * stride, left3);
    v128.store(out + 3 * stride, right3, 16);
  }
}

function addWholeRow(out: usize, sums: v128): void {
  const upper = v128.shuffle<i64>(sums, sums, 1, 1);
  v128.store(out, f64x2.add(v128.load(out), f64x2.convert_low_i32x4_s(sums)));
  v128.store(out, f64x2.add(v128.load(out, 16), f64x2.convert_low_i32x4_s(upper)), 16);
}

/**
 * The same for 16-bit whole numbers, of which one instruction multiplies eight. A panel holds two depths of each of
 * its rows side by side. The sums must fit 32 bits.
 */
export function addWholeStrip(
  out: usize,
  stride: usize,
  a: usize,
  b: usize,
  panelBytes: usize,
  tiles: i32,
  depth: i32,
): void {
  const end = a + <usize>depth * 8;
  for (let tile = 0; tile < tiles; tile++, out += 32, b += panelBytes) {
    let sums0 = i32x4.splat(0);
    let sums1 = sums0;
    let sums2 = sums0;
    let sums3 = sums0;
    for (let atA = a, atB = b; atA < end; atA += 16, atB += 16) {
      const rows = v128.load(atA);
      const columns = v128.load(atB);
      sums0 = i32x4.add(sums0, i32x4.dot_i16x8_s(v128.shuffle<i32>(rows, rows, 0, 0, 0, 0), columns));
      sums1 = i32x4.add(sums1, i32x4.dot_i16x8_s(v128.load32_splat(atA, 4), columns));
      sums2 = i32x4.add(sums2, i32x4.dot_i16x8_s(v128.load32_splat(atA, 8), columns));
      sums3 = i32x4.add(sums3, i32x4.dot_i16x8_s(v128.load32_splat(atA, 12), columns));
    }
    addWholeRow(out, sums0);
    addWholeRow(out + stride, sums1);
    addWholeRow(out + 2 * stride, sums2);
    addWholeRow(out + 3 * stride, sums3);
  }
}
