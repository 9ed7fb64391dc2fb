import type { Input } from '../../contract/reading';
import { stampOf } from '../../table/io/bytes';

/** The module takes a while to load, and a file on disk does not need it. */
const hashOf = (bytes: Uint8Array): string =>
  process.getBuiltinModule('node:crypto').createHash('sha1').update(bytes).digest('base64');

/** A text that changes when any of the inputs does. */
export function versionOf(inputs: Input[]): string {
  const contentOf = (input: Input): unknown => ('bytes' in input ? hashOf(input.bytes) : [input.path, stampOf(input)]);
  return JSON.stringify(inputs.map((input) => [input.name, input.encoding, contentOf(input)]));
}
