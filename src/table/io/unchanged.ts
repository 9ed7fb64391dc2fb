import { existsSync } from 'node:fs';
import { Refusal } from '../../contract/notice';
import type { Plan } from '../plan';
import { stampOf } from './bytes';

/** Refuses if a file is no longer the one that was first read, so that no result mixes two versions. */
export async function checkUnchanged(plan: Plan): Promise<void> {
  plan.inputs.forEach((input, file) => {
    if (!('path' in input)) return;
    if (!existsSync(input.path)) {
      throw new Refusal(`${input.name} was deleted or moved after it was first read.`, { place: { file } });
    }
    const [now, then] = [stampOf(input), plan.files[file].stamp];
    if (now.size !== then.size || now.modified !== then.modified || now.inode !== then.inode) {
      throw new Refusal(`${input.name} changed after it was first read. Analyze it again.`, { place: { file } });
    }
  });
}
