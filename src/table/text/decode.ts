import { isUtf8 } from 'node:buffer';

/** How `decode` shows a byte that is not UTF-8. */
export const UNDECODED = /\ufffd[0-9A-F]{2}/;

/** Bytes as text. What is not UTF-8 is spelled out in hexadecimal, so that unlike bytes never become one name. */
export function decode(bytes: Buffer, start: number, end: number): string {
  const text = bytes.toString('utf8', start, end);
  if (!text.includes('\ufffd') || isUtf8(bytes.subarray(start, end))) return text;
  return bytes
    .toString('latin1', start, end)
    .replace(/[\x80-\xff]/g, (byte) => `\ufffd${byte.charCodeAt(0).toString(16).toUpperCase()}`);
}

const SLOTS = 2 ** 14;
const LONGEST_KEPT = 64;
const keys = new Array<string>(SLOTS).fill('');
const texts = new Array<string>(SLOTS).fill('');

/** As `decode`, but a short text that was seen lately costs no new string. */
export function decodeRepeated(bytes: Buffer, start: number, end: number): string {
  const length = end - start;
  if (length === 0 || length > LONGEST_KEPT) return decode(bytes, start, end);
  let hash = 0;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ bytes[at], 0x9e3779b1);
  const slot = hash >>> 18;
  const key = keys[slot];
  let same = key.length === length;
  for (let index = 0; same && index < length; index++) same = key.charCodeAt(index) === bytes[start + index];
  if (same) return texts[slot];
  const text = decode(bytes, start, end);
  keys[slot] = text.length === length ? text : bytes.toString('latin1', start, end);
  return (texts[slot] = text);
}
