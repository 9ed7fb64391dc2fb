import type { Options } from '../contract/options';
import type { DetectedSchema } from '../contract/reading';
import { same } from '../contract/same';
import { applicable, choicesOf, choose, learn, type Choices, type Findings } from './choices';
import { advance, redo, undo, type History } from './history';

/** What outlives the page. */
export interface ChooserState {
  history: History<Choices>;
  /** Those that the editor has, or has been sent. */
  options: Options;
  /** They were set outside the form, and run as they are until the user changes something. */
  given: boolean;
}

function sameOptions(first: Options, second: Options | undefined): boolean {
  const entries = (options: Options): unknown =>
    Object.entries(options)
      .filter(([, value]) => value !== undefined)
      .sort(([one], [other]) => one.localeCompare(other));
  return second !== undefined && same(entries(first), entries(second));
}

/** Keeps the user's choices, and has the editor run with those that apply. */
export class Chooser {
  private readonly findings: Findings = new Map();
  /** The editor echoes each change in a status. Until the last is echoed, its options are older than the form's. */
  private unechoed: Options[] = [];

  constructor(
    private readonly run: (options: Options) => void,
    public state: ChooserState | null = null,
  ) {}

  /** Takes the options of a status. */
  hear(options: Options): void {
    const echoed = this.unechoed.findIndex((sent) => sameOptions(options, sent));
    this.unechoed = this.unechoed.slice(echoed + 1);
    if (this.unechoed.length > 0 || sameOptions(options, this.state?.options)) return;
    const present = choicesOf(options);
    const history = this.state ? advance(this.state.history, present) : { past: [], present, future: [] };
    this.state = { history, options, given: true };
  }

  /** Takes what a run found, which may wake a dormant choice. */
  found(options: Options, schema: DetectedSchema): void {
    learn(this.findings, options, schema);
    if (this.state && !this.state.given) this.move((history) => history);
  }

  change(changes: Options): void {
    this.move((history) => advance(history, choose(history.present, changes, this.findings)));
  }

  reset(): void {
    this.move((history) => (history.present.length > 0 ? advance(history, []) : history));
  }

  undo(): void {
    this.move(undo);
  }

  redo(): void {
    this.move(redo);
  }

  private move(step: (history: History<Choices>) => History<Choices>): void {
    if (!this.state) return;
    const history = step(this.state.history);
    const options = applicable(history.present, this.findings);
    const isNew = !sameOptions(options, this.state.options);
    this.state = { history, options: isNew ? options : this.state.options, given: false };
    if (!isNew) return;
    this.unechoed.push(options);
    this.run(options);
  }
}
