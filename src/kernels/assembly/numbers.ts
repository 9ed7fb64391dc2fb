// AssemblyScript: a run of delimited numbers, from text to doubles.
import { readCounts, readDecimals } from './digits';
import { AFTER, BEFORE, ENDS, EXPONENTS, findEnds, undress } from './fields';

export { LOOK_AHEAD } from './fields';
export const MOST_VALUES = 1024;
/** Two 32-bit numbers: where in the text a call stopped, and whether that is a line end. */
export const STOP = memory.data(8);
export const VALUES = memory.data(8 * (1024 + 1));
/** The text lies here, and must be followed by LOOK_AHEAD bytes of anything. */
export const TEXT = (__heap_base + 63) & ~63;

const NO_EXPONENTS = memory.data(4 * 1024);

/**
 * Reads up to `count` fields that are numbers into VALUES, from `start` in the text on, and returns how many it read.
 * It stops at a line end, or before any other field.
 */
export function readNumbers(start: usize, delimiter: u32, point: u32, count: i32): i32 {
  let at = TEXT + start;
  let done = 0;
  let ended = false;
  // Looking for quotes, padding and exponents takes time, so it starts with the first field that needs it.
  let dressed = false;
  while (done < count && !ended) {
    const out = VALUES + 8 * done;
    // Padding can make more delimiters than fields.
    let found = findEnds(at, delimiter, (count - done) << (dressed ? 1 : 0));
    if (dressed) found = undress(found, point);
    found = min(found, count - done);
    let read = dressed ? readDecimals(BEFORE, AFTER, EXPONENTS, point, found, out) : readCounts(ENDS, found, out);
    if (!dressed && read < found) {
      const ends = ENDS + 4 * read;
      read += readDecimals(ends - 4, ends, NO_EXPONENTS, point, found - read, out + 8 * read);
    }
    if (read > 0) {
      const end = load<usize>(ENDS + 4 * (read - 1));
      ended = load<u8>(end) !== delimiter;
      at = ended ? end : end + 1;
      done += read;
    }
    if (read === found && read > 0) continue;
    if (dressed) break;
    dressed = true;
  }
  store<u32>(STOP, at - TEXT);
  store<u32>(STOP + 4, ended);
  return done;
}
