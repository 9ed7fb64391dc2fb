// AssemblyScript: compiled to WebAssembly by the build, since JavaScript has no SIMD.
export { addLines, addSquares, boundLines, closeUp, sumSquares } from './lines';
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

function addWholeTile(out: usize, stride: usize, first: v128, second: v128, third: v128, fourth: v128): void {
  addWholeRow(out, first);
  addWholeRow(out + stride, second);
  addWholeRow(out + 2 * stride, third);
  addWholeRow(out + 3 * stride, fourth);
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
  for (let tile = 0; tile < tiles; tile += 2, out += 64, b += 2 * panelBytes) {
    let left0 = i32x4.splat(0);
    let right0 = left0;
    let left1 = left0;
    let right1 = left0;
    let left2 = left0;
    let right2 = left0;
    let left3 = left0;
    let right3 = left0;

    // Two tiles at a time share the loads of a. An odd one out is worked on twice.
    const next = tile + 1 < tiles ? panelBytes : 0;
    for (let atA = a, atB = b; atA < end; atA += 16, atB += 16) {
      const left = v128.load(atB);
      const right = v128.load(atB + next);
      let factor = v128.load32_splat(atA);
      left0 = i32x4.add(left0, i32x4.dot_i16x8_s(factor, left));
      right0 = i32x4.add(right0, i32x4.dot_i16x8_s(factor, right));
      factor = v128.load32_splat(atA, 4);
      left1 = i32x4.add(left1, i32x4.dot_i16x8_s(factor, left));
      right1 = i32x4.add(right1, i32x4.dot_i16x8_s(factor, right));
      factor = v128.load32_splat(atA, 8);
      left2 = i32x4.add(left2, i32x4.dot_i16x8_s(factor, left));
      right2 = i32x4.add(right2, i32x4.dot_i16x8_s(factor, right));
      factor = v128.load32_splat(atA, 12);
      left3 = i32x4.add(left3, i32x4.dot_i16x8_s(factor, left));
      right3 = i32x4.add(right3, i32x4.dot_i16x8_s(factor, right));
    }
    addWholeTile(out, stride, left0, left1, left2, left3);
    if (next) addWholeTile(out + 32, stride, right0, right1, right2, right3);
  }
}
