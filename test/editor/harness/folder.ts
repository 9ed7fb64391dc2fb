import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { until } from './until';

export type Files = Record<string, string | Uint8Array>;

/** The open folder, as it is on disk. */
export class Folder {
  constructor(readonly root: string) {}

  path(name: string) {
    return path.join(this.root, name);
  }

  write(name: string, content: string | Uint8Array) {
    mkdirSync(path.dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), content);
  }

  /** Waits until the file has something in it. */
  async bytes(name: string) {
    await until(`${name} to be written`, () => statSync(this.path(name), { throwIfNoEntry: false })?.size);
    return readFileSync(this.path(name));
  }

  async text(name: string) {
    return (await this.bytes(name)).toString();
  }
}
