import { Refusal } from '../../contract/notice';

/** A refusal that a larger sample might lift. */
export class InconclusiveSample extends Refusal {}
