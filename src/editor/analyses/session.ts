import { EventEmitter } from 'node:events';
import type { Progress } from '../../contract/analysis';
import { Refusal, type Refused } from '../../contract/notice';
import { same } from '../../contract/same';
import type { RunEnd, Runner, Version } from './runner';
import { afterMove, choseNothing, dependenciesOf, NO_CHOICES, type Choices, type Subject } from './subject';

/** A command gives up on files that change during this many runs in a row. */
const MOST_RERUNS = 3;

interface SessionEvents {
  change: [];
  progress: [Progress];
  /** A run starts to read the files. */
  read: [];
  /** A run gave a new result or a refusal. */
  end: [];
  dispose: [];
}

/** The analysis of some files for as long as its panel is open: its choices, and its latest run. */
export class Session<Result, Own extends Runner<Result> = Runner<Result>> extends EventEmitter<SessionEvents> {
  /** Differs from the title of every other session. */
  title = '';
  result: Result | null = null;
  refused: Refused | null = null;
  /** After a reload, a session whose panel is hidden does not run until it is needed. */
  started = false;
  running = false;
  cancelled = false;
  stale = false;

  private disposed = false;
  private controller = new AbortController();
  private questions = new AbortController();
  private latestRun = Promise.resolve();
  private versionsRead = new Map<string, Version>();

  constructor(
    public subject: Subject,
    readonly runner: Own,
  ) {
    super();
  }

  /** For a question about the present result. On a large file it takes a pass, which the next run must not wait for. */
  get untilNextRun(): AbortSignal {
    return this.questions.signal;
  }

  /** Cancels the current run and starts another, with some choices changed. `inherited` ones are dropped if they fail. */
  run(changes: Partial<Subject> = {}, { inherited = false } = {}): Promise<void> {
    if (this.disposed) return this.latestRun;
    this.controller.abort();
    this.questions.abort();
    this.questions = new AbortController();
    const controller = (this.controller = new AbortController());
    this.subject = { ...this.subject, ...changes };
    this.started = this.running = true;
    this.cancelled = this.stale = false;

    this.latestRun = (inherited ? this.attemptInherited(controller) : this.attempt(controller)).then((ending) => {
      if (controller !== this.controller) return;
      this.running = false;
      this.cancelled = controller.signal.aborted;
      if (!this.cancelled) {
        ({ result: this.result, refused: this.refused } = ending);
        this.emit('end');
      }
      this.emit('change');
    });
    this.emit('change');
    return this.latestRun;
  }

  cancel(): void {
    if (this.running) this.controller.abort();
  }

  async idle(): Promise<void> {
    while (this.running) await this.latestRun;
  }

  /** Waits for an answer, be it a refusal, about the files as they are now. It runs again if they have changed. */
  async refresh(): Promise<void> {
    if (!this.started) void this.run();
    for (let reruns = 0; ;) {
      await this.idle();
      if (this.disposed) throw new Refusal(`The analysis of ${this.title} was closed.`);
      if (this.cancelled) throw new Refusal(`The analysis of ${this.title} was cancelled. Run it again first.`);
      const changed = await this.changedVersions();
      if (changed?.length === 0) return;
      if (reruns++ === MOST_RERUNS) throw new Refusal(`${this.title} keeps changing. Try again once it is complete.`);
      if (changed) void this.run();
    }
  }

  /** The result of the present files and choices. Every command takes it from here. */
  async current(): Promise<Result> {
    await this.refresh();
    if (!this.result) throw new Refusal(`${this.title} has no result yet. ${this.refused?.message}`);
    return this.result;
  }

  /** Whether the file differs from what the last run read. `place` is the file, or the subject's folder that holds it. */
  async hasChanged(place: string): Promise<boolean> {
    return (await this.runner.version(place)).stamp !== this.versionsRead.get(place)?.stamp;
  }

  /** Follows a file or folder to its new place, if it is one of this session's. */
  move(from: string, to: string): void {
    const moved = afterMove(this.subject, from, to);
    if (moved === this.subject) return;
    this.subject = moved;
    if (this.started) void this.run();
    else this.emit('change');
  }

  dispose(): void {
    if (this.disposed) return;
    this.disposed = true;
    this.questions.abort();
    this.controller.abort();
    this.emit('dispose');
    this.removeAllListeners();
    this.runner.dispose();
  }

  private async attempt(controller: AbortController, choices?: Choices): Promise<RunEnd<Result>> {
    const { signal } = controller;
    try {
      await this.noteVersions(signal);
      const { saved, savedHash } = this.subject;
      const now = saved && (await this.runner.readSaved(saved));
      signal.throwIfAborted();
      // Choices made in the panel stand until the saved analysis itself is edited.
      if (now && now.savedHash !== savedHash) {
        this.subject = now;
        this.emit('change');
        return await this.attempt(controller);
      }
      this.emit('read');
      const onProgress = (progress: Progress): boolean => this.emit('progress', progress);
      return { result: await this.runner.run({ ...this.subject, ...choices }, controller, onProgress), refused: null };
    } catch (error) {
      return { result: null, refused: signal.aborted ? { message: 'Cancelled.' } : this.runner.explain(error) };
    }
  }

  /** Old choices may name columns or classes that the file no longer has. They must not lock the user out. */
  private async attemptInherited(controller: AbortController): Promise<RunEnd<Result>> {
    const ending = await this.attempt(controller);
    const { aborted } = controller.signal;
    if (aborted || !ending.refused || ending.refused.question || choseNothing(this.subject)) return ending;

    const versions = this.versionsRead;
    const afresh = await this.attempt(controller, NO_CHOICES);
    // If a file changed meanwhile, the choices may not have been to blame.
    const blameless = !same([...this.versionsRead], [...versions]);
    if (blameless) this.versionsRead = versions;
    if (controller.signal.aborted || blameless || (afresh.refused && !afresh.refused.question)) return ending;
    this.subject = { ...this.subject, ...NO_CHOICES };
    this.runner.inform(
      `The earlier choices for ${this.title} no longer fit, so the defaults are used. ${ending.refused.message}`,
    );
    return afresh;
  }

  private async versions(): Promise<Map<string, Version>> {
    const uris = dependenciesOf(this.subject);
    return new Map(await Promise.all(uris.map(async (uri) => [uri, await this.runner.version(uri)] as const)));
  }

  private async noteVersions(signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    await this.runner.watch(dependenciesOf(this.subject), () => void this.followFiles());
    const versions = await this.versions();
    signal.throwIfAborted();
    this.versionsRead = versions;
  }

  /** Those that differ from what the last run read; null if another run began meanwhile. */
  private async changedVersions(): Promise<Version[] | null> {
    const { controller } = this;
    const versions = await this.versions();
    if (controller !== this.controller) return null;
    return [...versions]
      .filter(([uri, { stamp }]) => stamp !== this.versionsRead.get(uri)?.stamp)
      .map(([, now]) => now);
  }

  /** A change on disk reruns a small analysis. A large one, or an edit not yet saved, only marks it stale. */
  private async followFiles(): Promise<void> {
    const changed = await this.changedVersions();
    if (!changed) return;
    const sizeOf = (versions: Version[]): number => versions.reduce((sum, { size }) => sum + size, 0);
    const bytes = Math.max(sizeOf([...this.versionsRead.values()]), sizeOf(changed));
    if (changed.some(({ unsaved }) => !unsaved) && this.runner.rerunsUnasked(bytes)) return this.run();
    if (this.stale === changed.length > 0) return;
    this.stale = !this.stale;
    this.emit('change');
  }
}
