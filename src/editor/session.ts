import * as vscode from 'vscode';
import type { Progress } from '../contract/analysis';
import { Refusal, type Refused } from '../contract/notice';
import { same } from '../contract/same';
import { SourceFile, type Version } from './files/source-file';
import { sameUri } from './files/uris';
import { watch } from './files/watch';
import { inform, messageOf } from './prompts/notify';
import { askRemedy } from './prompts/pick';
import { withProgressIfSlow, type ProgressMonitor } from './prompts/progress';
import { setting } from './settings';
import type { Choices, Subject } from './subject';
import type { RenderedResult } from './thread/calls';
import { openAnalysis } from './thread/open';

type RunEnd = { rendered: RenderedResult; refused: null } | { rendered: null; refused: Refused };

/** The analysis of some files for as long as its panel is open: its thread, its choices and its latest run. */
export class Session implements vscode.Disposable {
  readonly analysis = openAnalysis();
  readonly files: SourceFile[];
  readonly title: string;
  test: SourceFile | undefined;
  rendered: RenderedResult | null = null;
  refused: Refused | null = null;
  running = false;
  cancelled = false;
  stale = false;

  private readonly changed = new vscode.EventEmitter<void>();
  private readonly progressed = new vscode.EventEmitter<Progress>();
  private readonly ended = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  readonly onDidProgress = this.progressed.event;
  /** A run gave a new Result or a refusal. */
  readonly onDidEnd = this.ended.event;

  private disposed = false;
  private controller = new AbortController();
  private questions = new AbortController();
  private latestRun = Promise.resolve();
  private versionsRead: Version[] = [];
  private watcher: vscode.Disposable | undefined;

  constructor(public subject: Subject) {
    this.files = subject.files.map((uri) => new SourceFile(uri));
    const [first, second, third] = this.files.map(({ name }) => name);
    this.title = third ? `${first} and ${this.files.length - 1} more` : second ? `${first}, ${second}` : first;
  }

  get sources(): SourceFile[] {
    return this.test ? [...this.files, this.test] : this.files;
  }

  /** For a question about the present Result. On a large file it takes a pass, which the next run must not wait for. */
  get untilNextRun(): AbortSignal {
    return this.questions.signal;
  }

  /** Cancels the current run and starts another. `inherited` choices are remembered ones, dropped if they fail. */
  run(choices = this.subject.choices, { inherited = false } = {}): Promise<void> {
    if (this.disposed) return this.latestRun;
    this.controller.abort();
    this.questions.abort();
    this.questions = new AbortController();
    const controller = (this.controller = new AbortController());
    this.adopt(choices);
    this.running = true;
    this.cancelled = this.stale = false;
    this.changed.fire();

    const attempt = (monitor: ProgressMonitor): Promise<RunEnd> =>
      inherited ? this.attemptInherited(monitor) : this.attempt(choices, monitor);
    this.latestRun = withProgressIfSlow(`Analyzing ${this.title}`, attempt, controller).then((ending) => {
      if (controller !== this.controller) return;
      this.running = false;
      this.cancelled = controller.signal.aborted;
      if (!this.cancelled) {
        ({ rendered: this.rendered, refused: this.refused } = ending);
        this.ended.fire();
      }
      this.changed.fire();
    });
    return this.latestRun;
  }

  /** Asks the question that a refusal has, and any that follow, until the user or the panel settles them. */
  async askWhatIsUnclear(): Promise<void> {
    for (await this.idle(); this.refused && !this.cancelled; await this.idle()) {
      const overtaken = new vscode.CancellationTokenSource();
      this.controller.signal.addEventListener('abort', () => overtaken.cancel());
      const remedy = await askRemedy(this.refused, overtaken.token);
      if (!remedy) return;
      const { choices } = this.subject;
      void this.run({ ...choices, options: { ...choices.options, ...remedy.options } });
    }
  }

  cancel(): void {
    if (this.running) this.controller.abort();
  }

  async idle(): Promise<void> {
    while (this.running) await this.latestRun;
  }

  /** The Result of the present choices, once there is one. */
  async finished(): Promise<RenderedResult> {
    await this.idle();
    if (this.cancelled) throw new Refusal(`The analysis of ${this.title} was cancelled. Run it again first.`);
    if (!this.rendered) throw new Refusal(`${this.title} has no result yet. ${this.refused?.message}`);
    return this.rendered;
  }

  dispose(): void {
    this.disposed = true;
    this.controller.abort();
    vscode.Disposable.from(this.changed, this.progressed, this.ended).dispose();
    this.watcher?.dispose();
    void this.analysis.dispose();
  }

  private adopt(choices: Choices): void {
    this.subject = { ...this.subject, choices };
    const sameTest = choices.test && this.test ? sameUri(choices.test, this.test.uri) : !choices.test && !this.test;
    if (sameTest && this.watcher) return;
    this.test = choices.test && new SourceFile(choices.test);
    this.watcher?.dispose();
    this.watcher = watch(
      this.sources.map(({ uri }) => uri),
      () => void this.followSources(),
    );
  }

  private async attempt({ options, test }: Choices, { signal, onProgress }: ProgressMonitor): Promise<RunEnd> {
    const report = (progress: Progress): void => {
      onProgress(progress);
      this.progressed.fire(progress);
    };
    try {
      const versions = await this.versions();
      signal.throwIfAborted();
      this.versionsRead = versions;
      const files = await Promise.all(this.files.map((file) => file.input(options.encoding)));
      const request = { files, test: test && (await this.test?.input(options.encoding)), options };
      signal.throwIfAborted();
      return { rendered: await this.analysis.call('run', [request], { signal, onProgress: report }), refused: null };
    } catch (error) {
      if (error instanceof Refusal) return { rendered: null, refused: error.refused };
      return { rendered: null, refused: { message: signal.aborted ? 'Cancelled.' : messageOf(error) } };
    }
  }

  /** Old choices may name columns or classes that the file no longer has. They must not lock the user out. */
  private async attemptInherited(monitor: ProgressMonitor): Promise<RunEnd> {
    const { choices } = this.subject;
    const ending = await this.attempt(choices, monitor);
    const choseNothing = !choices.test && Object.keys(choices.options).length === 0;
    if (!ending.refused || ending.refused.question || choseNothing) return ending;

    const versions = this.versionsRead;
    const afresh = await this.attempt({ options: {} }, monitor);
    // If a file changed meanwhile, the choices may not have been to blame.
    const blameless = !same(this.versionsRead, versions);
    if (monitor.signal.aborted || blameless || (afresh.refused && !afresh.refused.question)) return ending;
    this.adopt({ options: {} });
    inform(`The earlier choices for ${this.title} no longer fit, so the defaults are used. ${ending.refused.message}`);
    return afresh;
  }

  private versions(): Promise<Version[]> {
    return Promise.all(this.sources.map((source) => source.version()));
  }

  /** A change on disk reruns a small analysis. A large one, or an edit not yet saved, only marks it stale. */
  private async followSources(): Promise<void> {
    const { controller } = this;
    const versions = await this.versions();
    if (controller !== this.controller) return;
    const changed = versions.filter(({ stamp }, index) => stamp !== this.versionsRead[index]?.stamp);
    const megabytes = versions.reduce((sum, { size }) => sum + size, 0) / 2 ** 20;
    if (changed.some(({ unsaved }) => !unsaved) && setting('rerunOnSave') && megabytes <= setting('rerunLimitMB')) {
      return this.run();
    }
    const stale = changed.length > 0;
    if (stale === this.stale) return;
    this.stale = stale;
    this.changed.fire();
  }
}
