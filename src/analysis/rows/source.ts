import type { Block } from '../../table/read/block';
import { startTask, type JobOf, type PartOf, type TaskName } from '../tasks/tasks';
import type { Work } from '../../runtime/context';

/** Rows that can be gone through any number of times. */
export interface RowSource {
  /** Does a task on every block, and hands over its parts in file order. */
  pass<Name extends TaskName>(
    work: Work,
    name: Name,
    job: JobOf<Name>,
    take: (part: PartOf<Name>) => unknown,
  ): Promise<void>;
  /** All rows as one block, labelled by the given classes. */
  hold(work: Work, classNames: string[]): Promise<Block>;
}

export function heldRows(block: Block): RowSource {
  return {
    async pass(work, name, job, take) {
      work.advance(0);
      await take(startTask(name, job)(block, 0));
    },
    hold: async () => block,
  };
}
