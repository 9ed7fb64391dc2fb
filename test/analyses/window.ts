// An editor window without the editor: files in a map, and a run that only says what it read.
import { setImmediate as tick } from 'node:timers/promises';
import { Refusal } from '../../src/contract/notice';
import { Analyses } from '../../src/editor/analyses/analyses';
import { ChoiceMemory } from '../../src/editor/analyses/memory';
import { Session } from '../../src/editor/analyses/session';
import { isWithin } from '../../src/editor/analyses/subject';

export class Window {
  /** By URI: what is on disk, and the editor's unsaved text. */
  files = new Map<string, { saved: string; unsaved?: string }>();
  told: string[] = [];
  rerunsUnasked = true;
  analyses: Analyses<Session<{ read: string[]; options: object }>>;

  private state = new Map<string, string>();
  private watchers = new Map<object, () => void>();
  private generation = 0;

  constructor(files: Record<string, string>) {
    for (const [uri, saved] of Object.entries(files)) this.files.set(uri, { saved });
    this.reload();
  }

  text(uri: string) {
    const file = this.files.get(uri);
    return file?.unsaved ?? file?.saved;
  }

  /** Nothing outlasts it but the files and the stored state. */
  reload() {
    const generation = ++this.generation;
    const store = {
      keys: () => [...this.state.keys()],
      get: (key) => JSON.parse(this.state.get(key) ?? 'null'),
      update: (key, value) => generation === this.generation && this.state.set(key, JSON.stringify(value ?? null)),
    };
    this.watchers = new Map();
    const memory = new ChoiceMemory(store, () => true);
    this.analyses = new Analyses(store, memory, (subject) => new Session(subject, this.runner(this.watchers)));
  }

  edit(uri: string, text: string, { save = true } = {}) {
    this.files.set(uri, save ? { saved: text } : { ...this.files.get(uri)!, unsaved: text });
    for (const changed of this.watchers.values()) changed();
  }

  rename(from: string, to: string) {
    for (const [uri, file] of [...this.files].filter(([uri]) => isWithin(uri, from))) {
      this.files.delete(uri);
      this.files.set(to + uri.slice(from.length), file);
    }
    for (const changed of this.watchers.values()) changed();
    this.analyses.move(from, to);
  }

  private runner(watchers: Window['watchers']) {
    const runner = {
      version: async (uri) => ({ stamp: `${this.text(uri)}`, unsaved: !!this.files.get(uri)?.unsaved, size: 1 }),
      watch: async (_, changed) => void watchers.set(runner, changed),
      readSaved: async (uri) => ({ ...JSON.parse(this.text(uri)!), saved: uri, savedHash: this.text(uri) }),
      run: async ({ files, options }, { signal }) => {
        await tick();
        const read = files.map((uri) => this.text(uri));
        await tick();
        signal.throwIfAborted();
        if (read.includes(undefined)) throw new Refusal('A file does not exist.');
        if (options.label && !read[0].includes(options.label)) throw new Refusal(`No column "${options.label}".`);
        return { read, options };
      },
      rerunsUnasked: () => this.rerunsUnasked,
      explain: (error) => error.refused,
      inform: (message) => this.told.push(message),
      dispose: () => watchers.delete(runner),
    };
    return runner;
  }
}
