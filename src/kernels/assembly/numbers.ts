// AssemblyScript: a run of delimited numbers, from text to doubles.
import { readCounts, readDecimals } from './digits';
import { AFTER, BEFORE, ENDS, EXPONENTS, findEnds, isLineEnd, passField, undress } from './fields';

export { LOOK_AHEAD } from './fields';
export const MOST_VALUES = 1024;
export const MOST_AHEAD = 4096;
/** Two 32-bit numbers: where in the text a call stopped, and whether that is a line end. */
export const STOP = memory.data(8);
export const VALUES = memory.data(8 * (4096 + 1));
/** For `readRecords`, two 32-bit numbers for each step of a record: how many numbers, or 0 for one other field, and their place in a row. */
export const STEPS = memory.data(8 * 256);
export const MOST_STEPS = 256;
/** Five 32-bit numbers for each run that it read: its place in the text and in VALUES, how many numbers it had, and STOP. */
export const RUNS = memory.data(20 * 4096);
/** The text lies here, and must be followed by LOOK_AHEAD bytes of anything. */
export const TEXT = (__heap_base + 63) & ~63;

const NO_EXPONENTS = memory.data(4 * 1024);

/**
 * Reads up to `count` fields that are numbers into VALUES at `place`, from `start` in the text on, and returns how many it read.
 * It stops at a line end, or before any other field.
 */
export function readNumbers(start: usize, delimiter: u32, point: u32, count: i32, place: i32): i32 {
  let at = TEXT + start;
  let done = 0;
  let ended = false;
  // Looking for quotes, padding and exponents takes time, so it starts with the first field that needs it.
  let dressed = false;
  while (done < count && !ended) {
    const out = VALUES + 8 * (place + done);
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

/**
 * Reads the runs of numbers of up to `rows` records that begin before `limit` into rows of VALUES, and returns how many
 * runs it listed in RUNS. It stops after the first that falls short, or where a record has another width.
 */
export function readRecords(
  start: usize,
  limit: usize,
  delimiter: u32,
  point: u32,
  steps: usize,
  width: i32,
  rows: i32,
): i32 {
  let at = TEXT + start;
  let runs = 0;
  for (let row = 0; row < rows && at < TEXT + limit; row++) {
    let ended = false;
    for (let step: usize = 0; step < 8 * steps; step += 8) {
      if (ended) return runs;
      const count = load<i32>(step, STEPS);
      if (count === 0) {
        at = passField(at, delimiter);
        ended = isLineEnd(load<u8>(at));
        if (!ended) at++;
        continue;
      }
      const place = row * width + load<i32>(step, STEPS + 4);
      // Numbers are written in pairs, and the place after this run may be filled already.
      const neighbour = load<f64>(VALUES + 8 * (place + count));
      const read = readNumbers(at - TEXT, delimiter, point, count, place);
      store<f64>(VALUES + 8 * (place + count), neighbour);
      const run = RUNS + 20 * runs++;
      store<u32>(run, at - TEXT);
      store<i32>(run, place, 4);
      store<i32>(run, read, 8);
      store<u32>(run, load<u32>(STOP), 12);
      store<u32>(run, load<u32>(STOP + 4), 16);
      if (read < count) return runs;
      at = TEXT + load<u32>(STOP);
      ended = load<u32>(STOP + 4) === 1;
    }
    if (!ended) return runs;
    at += load<u16>(at) === 0x0a0d ? 2 : 1;
  }
  return runs;
}
