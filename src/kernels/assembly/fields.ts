// AssemblyScript: where the numbers of a line of delimited text lie.
// Hot conditions are tested one by one, here and in digits.ts: the engine compiles "||" to several times the code.

/** The text is searched for the ends of fields up to this far ahead, in steps of 64 bytes. */
export const LOOK_AHEAD = 1024;

/** Lists of 32-bit numbers, one for each field. ENDS has the address of the byte after it, and room for one more in front. */
export const ENDS = memory.data(4 * (1 + 1024 + 8)) + 4;
/** What `undress` finds: the addresses of the bytes before and after the number, and its exponent. */
export const BEFORE = memory.data(4 * 1024);
export const AFTER = memory.data(4 * 1024);
export const EXPONENTS = memory.data(4 * 1024);

const SPACE = 32;
const QUOTE = 34;
const PERCENT = 37;
const PLUS = 43;
const MINUS = 45;
const LETTER_E = 101;

function bitsOf(first: v128, second: v128, third: v128, fourth: v128): u64 {
  const lower = <u32>(i8x16.bitmask(first) | (i8x16.bitmask(second) << 16));
  const upper = <u32>(i8x16.bitmask(third) | (i8x16.bitmask(fourth) << 16));
  return (<u64>lower) | ((<u64>upper) << 32);
}

/** Marks the bytes that end a line or are no part of any number, and the tab. */
function controls(bytes: v128): v128 {
  return i8x16.lt_s(bytes, i8x16.splat(14));
}

/**
 * Lists in ENDS where the next fields of a line end, and returns how many it found. With their bounds known, the
 * processor works on several fields at once. They are listed eight at a time, as a loop of varying length is mispredicted.
 */
export function findEnds(start: usize, delimiter: u32, wanted: i32): i32 {
  const delimiters = i8x16.splat(<i8>delimiter);
  let found = 0;
  store<usize>(ENDS - 4, start - 1);
  for (let at = start; at < start + LOOK_AHEAD; at += 64) {
    const a = v128.load(at);
    const b = v128.load(at, 16);
    const c = v128.load(at, 32);
    const d = v128.load(at, 48);
    let bits = bitsOf(
      i8x16.eq(a, delimiters),
      i8x16.eq(b, delimiters),
      i8x16.eq(c, delimiters),
      i8x16.eq(d, delimiters),
    );
    if (v128.any_true(controls(i8x16.min_s(i8x16.min_s(a, b), i8x16.min_s(c, d))))) {
      const stops = bitsOf(controls(a), controls(b), controls(c), controls(d)) & ~bits;
      if (stops) {
        const byte = load<u8>(at + <usize>ctz(stops));
        bits &= (stops & -stops) - 1;
        if (byte === 10 || byte === 13) bits |= stops & -stops;
        wanted = 0;
      }
    }
    let out = <usize>(4 * found);
    found += <i32>popcnt(bits);
    do {
      store<u32>(out, at + <usize>ctz(bits), ENDS);
      store<u32>(out, at + <usize>ctz((bits &= bits - 1)), ENDS + 4);
      store<u32>(out, at + <usize>ctz((bits &= bits - 1)), ENDS + 8);
      store<u32>(out, at + <usize>ctz((bits &= bits - 1)), ENDS + 12);
      store<u32>(out, at + <usize>ctz((bits &= bits - 1)), ENDS + 16);
      store<u32>(out, at + <usize>ctz((bits &= bits - 1)), ENDS + 20);
      store<u32>(out, at + <usize>ctz((bits &= bits - 1)), ENDS + 24);
      store<u32>(out, at + <usize>ctz((bits &= bits - 1)), ENDS + 28);
      out += 32;
    } while ((bits &= bits - 1));
    if (found >= wanted) break;
  }
  return found;
}

/** Takes an exponent of up to three digits off the end of field `index`. */
function splitExponent(index: usize, from: usize, to: usize): void {
  let before = to - 1;
  let power = 0;
  for (let unit = 1; unit < 1000; unit *= 10) {
    const digit = <u32>load<u8>(before) - 48;
    if (digit > 9) break;
    power += unit * digit;
    before--;
  }
  const sign = load<u8>(before);
  const letter = before - <usize>(sign === MINUS) - <usize>(sign === PLUS);
  const hasOne = (<u32>(before < to - 1)) & (<u32>(letter > from)) & (<u32>((load<u8>(letter) | 32) === LETTER_E));
  store<usize>(index, hasOne ? letter : to, AFTER);
  store<i32>(index, hasOne * (sign === MINUS ? -power : power), EXPONENTS);
}

/**
 * Finds the numbers within the quotes, padding and percent signs of the fields in ENDS, and returns how many fields
 * there then are: a run of spaces is one delimiter, and a decimal comma in quotes is none.
 */
export function undress(found: i32, point: u32): i32 {
  const last = <usize>(4 * found);
  let kept: usize = 0;
  let from = load<usize>(ENDS - 4) + 1;
  for (let next: usize = 0; next < last; next += 4) {
    let end = load<usize>(next, ENDS);
    if (from === end) {
      if (load<u8>(end) === SPACE) {
        from++;
        continue;
      }
    }
    let to = end;
    if (load<u8>(from) === QUOTE) {
      if (load<u8>(end - 1) !== QUOTE) {
        if (load<u8>(end) !== point || (next += 4) === last) break;
        end = load<usize>(next, ENDS);
        if (load<u8>(end - 1) !== QUOTE) break;
      }
      from++;
      to = end - 1;
    }
    for (; load<u8>(from) === SPACE; from++) if (from >= to) break;
    for (; load<u8>(to - 1) === SPACE; to--) if (from >= to) break;
    store<usize>(kept, from - 1, BEFORE);
    splitExponent(kept, from, to - <usize>(load<u8>(to - 1) === PERCENT));
    store<usize>(kept, end, ENDS);
    kept += 4;
    from = end + 1;
  }
  return <i32>(kept >> 2);
}

export function isLineEnd(byte: u32): bool {
  return byte === 10 || byte === 13;
}

/** Guesses where a field that is no number ends: at its line's end, or at the last byte of its delimiter. */
export function passField(at: usize, delimiter: u32): usize {
  while (load<u8>(at) === SPACE) at++;
  if (load<u8>(at) === QUOTE) for (at++; load<u8>(at) !== QUOTE; at++) if (isLineEnd(load<u8>(at))) return at;
  while (load<u8>(at) !== delimiter && !isLineEnd(load<u8>(at))) at++;
  if (delimiter === SPACE) while (load<u16>(at) === 0x2020) at++;
  return at;
}
