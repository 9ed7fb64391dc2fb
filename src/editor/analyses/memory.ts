import { afterMove, choicesOf, choseNothing, keyOf, loadSubject, type Choices, type Subject } from './subject';

/** The workspace's state, which outlasts the window. */
export interface Store {
  keys(): readonly string[];
  get(key: string): unknown;
  update(key: string, value: unknown): unknown;
}

/** The choices last made for each set of files. */
export class ChoiceMemory {
  constructor(
    private readonly store: Store,
    /** Whether choices are remembered for this file. */
    private readonly appliesTo: (uri: string) => boolean,
  ) {}

  recall(files: string[]): Choices | undefined {
    const subject = files.every(this.appliesTo) ? loadSubject(this.store.get(keyOf({ files }))) : undefined;
    return subject && choicesOf(subject);
  }

  remember(subject: Subject): void {
    // A saved analysis has its own choices.
    if (subject.saved || !subject.files.every(this.appliesTo)) return;
    this.store.update(keyOf(subject), choseNothing(subject) ? undefined : subject);
  }

  /** Choices go with a renamed file, whether or not its panel is open. */
  move(from: string, to: string): void {
    for (const key of this.store.keys()) {
      const subject = loadSubject(this.store.get(key));
      const moved = subject && afterMove(subject, from, to);
      if (!moved || moved === subject) continue;
      this.store.update(key, undefined);
      this.remember(moved);
    }
  }
}
