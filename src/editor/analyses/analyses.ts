import { same } from '../../contract/same';
import type { ChoiceMemory, Store } from './memory';
import type { Session } from './session';
import { belongsTo, keyOf, loadSubject, NO_CHOICES, type Subject } from './subject';
import { titlesOf } from './titles';

const OPEN = 'open analyses';

/** The open analyses of one window. It knows which of them a file belongs to, through renames and reloads. */
export class Analyses<Open extends Session<unknown>> {
  /** The most recently used first. */
  all: Open[] = [];
  /** The same in the order of opening, so that a number in a title stays with its session. */
  private opened: Open[] = [];

  /** Starts with the analyses that were open before the reload, none of them running. */
  constructor(
    private readonly store: Store,
    private readonly memory: ChoiceMemory,
    private readonly create: (subject: Subject) => Open,
  ) {
    const stored = store.get(OPEN);
    for (const entry of Array.isArray(stored) ? stored.toReversed() : []) {
      const subject = loadSubject(entry);
      if (subject) this.add(subject);
    }
  }

  /** The analysis that a command on this file means, if one is open. */
  ofFile(uri: string): Open | undefined {
    return this.all.find(({ subject }) => belongsTo(uri, subject));
  }

  /** Runs the files' analysis, open or new. Without `options`, the choices last made for the files apply. */
  open(what: Subject | Pick<Subject, 'files'>): Open {
    const given = 'options' in what;
    const session = this.find(what) ?? this.add({ ...NO_CHOICES, ...this.memory.recall(what.files), ...what });
    this.use(session);
    void session.run(given ? { ...NO_CHOICES, ...what } : {}, { inherited: !given });
    return session;
  }

  find(what: Pick<Subject, 'files' | 'saved'>): Open | undefined {
    return this.all.find(({ subject }) => keyOf(subject) === keyOf(what));
  }

  /** Adds an analysis that is not running yet. Disposing of it closes it. */
  add(subject: Subject): Open {
    const session = this.create(subject);
    session.on('change', () => {
      this.displaceTwin(session);
      this.update();
    });
    session.on('end', () => session.result && this.memory.remember(session.subject));
    session.on('dispose', () => {
      this.all = this.all.filter((other) => other !== session);
      this.opened = this.opened.filter((other) => other !== session);
      this.update();
    });
    this.opened.push(session);
    this.all.unshift(session);
    this.update();
    return session;
  }

  use(session: Open): void {
    this.all = this.all.toSorted((first, second) => Number(second === session) - Number(first === session));
    this.update();
  }

  /** A file or folder was renamed, or with `copied` saved under another name. Its analyses go with it. */
  move(from: string, to: string, { copied = false } = {}): void {
    if (!copied) this.memory.move(from, to);
    for (const session of [...this.all]) session.move(from, to);
  }

  /** A session that came to another's files, as by a rename over them, takes its place. */
  private displaceTwin(session: Open): void {
    this.all.find((other) => other !== session && keyOf(other.subject) === keyOf(session.subject))?.dispose();
  }

  private update(): void {
    const subjects = this.all.map(({ subject }) => subject);
    if (!same(subjects, this.store.get(OPEN))) this.store.update(OPEN, subjects);
    const titles = titlesOf(this.opened.map(({ subject }) => subject));
    const renamed = this.opened.filter(({ title }, at) => title !== titles[at]);
    this.opened.forEach((session, at) => (session.title = titles[at]));
    for (const session of renamed) session.emit('change');
  }
}
