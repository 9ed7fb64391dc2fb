import { createHash } from 'node:crypto';
import type { Input } from '../../contract/reading';
import { stampOf } from '../../table/io/bytes';

/** A text that changes when any of the inputs does. */
export function versionOf(inputs: Input[]): string {
  const contentOf = (input: Input): unknown =>
    'bytes' in input ? createHash('sha1').update(input.bytes).digest('base64') : [input.path, stampOf(input)];
  return JSON.stringify(inputs.map((input) => [input.name, input.encoding, contentOf(input)]));
}
