import { existsSync } from 'node:fs';
import { Refusal } from '../../contract/notice';
import type { Input } from '../../contract/reading';
import type { Plan } from '../plan';
import { stampOf } from './bytes';

/** The request's files as they are now. It is taken before they are read. */
export function stampAll(inputs: Input[]): Plan['requested'] {
  return inputs.map((input) => ({ input, stamp: stampOf(input) }));
}

/** Refuses if a file is no longer the one that was first read, so that no result mixes two versions. */
export async function checkUnchanged({ requested, inputs, files }: Plan): Promise<void> {
  const stamped = requested ?? inputs.map((input, file) => ({ input, stamp: files[file].stamp }));
  stamped.forEach(({ input, stamp: then }, file) => {
    if (!('path' in input)) return;
    if (!existsSync(input.path)) {
      throw new Refusal(`${input.name} was deleted or moved after it was first read.`, { place: { file } });
    }
    const now = stampOf(input);
    if (now.size !== then.size || now.modified !== then.modified || now.inode !== then.inode) {
      throw new Refusal(`${input.name} changed after it was first read. Analyze it again.`, { place: { file } });
    }
  });
}
