import { shuffledTrial } from '../permutation';
import { refit } from '../tasks/fold-fits';

/** What can be done in numbered turns at one block that holds all rows. As with a task, each starts from a job. */
export const TURNS = { refit, shuffledTrial };
