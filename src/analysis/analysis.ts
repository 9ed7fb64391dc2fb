import { statSync } from 'node:fs';
import type { AnalysisCalls, Classified, ClassifyRequest, Request } from '../contract/analysis';
import { checkOptions } from '../contract/check-options';
import { Refusal } from '../contract/notice';
import { readingOptionsOf } from '../contract/options';
import type { Input } from '../contract/reading';
import type { Result } from '../contract/result';
import { resolveOptions } from '../contract/settings';
import type { CasePage, CaseQuery, Coordinate, Histogram, Plane } from '../contract/views';
import { needsClassScatters } from '../lda/fit';
import { modelFileText, parseModelFile } from '../model/model-file';
import { createContext, type RunContext, type Watcher } from '../runtime/context';
import { Pool } from '../runtime/pool';
import { Cache } from './cache';
import { keepsAsAsked, readDataset, type Dataset } from './data/dataset';
import { withSetup } from './data/first-pass';
import { versionOf } from './data/version';
import { exportRows } from './export/rows';
import { intoFile, type Sink } from './export/sink';
import { forSaving } from './fit/portable';
import { classifyFile } from './predict/new-files';
import { previewOf } from './preview';
import { analyze, type Finished } from './run';
import { fillView } from './views/accumulator';
import { pageOfCases } from './views/cases';
import { startHistogram } from './views/first-views';
import { planeAccumulator } from './views/plane';

export interface AnalysisSettings {
  /** The path of dist/worker.js. Without it, everything runs on the calling thread. */
  workerScript?: string;
  threads?: number;
  /** There will be one run only, so nothing need be kept to speed up the next. */
  once?: boolean;
  /** Hears of progress between blocks, and cancels the call by throwing. */
  watch?: Watcher;
}

/** Files this large will need the pool, which can start while their layout is inferred. */
const POOL_BYTES = 48_000_000;

/** An open analysis: it keeps the moments and the model, and answers what a Result cannot hold. One call at a time. */
export class Analysis implements AnalysisCalls {
  private readonly context: RunContext;
  private readonly cache: Cache;
  private finished: (Finished & { version: string }) | null = null;

  constructor({ workerScript, threads, once = false, watch = () => undefined }: AnalysisSettings = {}) {
    this.cache = new Cache(!once);
    this.context = createContext(new Pool(workerScript ?? null, threads), watch);
  }

  /** Which state of the files the last Result is of. */
  get version(): string {
    return this.finished?.version ?? '';
  }

  /** On a large file, `onPreview` gets the weights as soon as they are known. */
  async run(request: Request, onPreview?: (preview: Result) => void): Promise<Result> {
    const { context, cache } = this;
    const options = checkOptions(request.options);
    const settings = resolveOptions(options);
    const reading = readingOptionsOf(options);
    const keep = needsClassScatters(settings) || settings.compare || settings.boxM ? 'always' : 'if small';
    const version = versionOf(request.files);
    cache.startRun();
    const read = (): Promise<Dataset> => {
      cache.prune();
      this.expect(request.files);
      return readDataset(context, request.files, reading, keep);
    };
    const dataset = await cache.get(['dataset', version, reading], read, (known) => keepsAsAsked(known, keep));
    try {
      const preview = onPreview && (await previewOf(context, cache, dataset, { ...request, options }, settings));
      if (preview) onPreview(preview);
      const { result, finished } = await analyze(context, cache, dataset, { ...request, options }, settings);
      cache.prune();
      this.finished = { ...finished, version };
      return result;
    } catch (error) {
      throw withSetup(error, dataset.reading);
    }
  }

  async plane(x: Coordinate, y: Coordinate): Promise<Plane> {
    const { dataset, job } = this.last();
    return fillView(this.context.at('Scoring'), dataset, job, planeAccumulator(dataset, job.shown, x, y));
  }

  async histogram(axis: number): Promise<Histogram> {
    const [context, last] = [this.context.at('Scoring'), this.last()];
    return fillView(context, last.dataset, last.job, await startHistogram(context, last, axis));
  }

  async cases(query: CaseQuery): Promise<CasePage> {
    const { dataset, job } = this.last();
    if (!dataset.source) return { total: 0, cases: [] };
    return pageOfCases(this.context.at('Scoring'), dataset, job, query);
  }

  async writeRows(path: string): Promise<void> {
    const { dataset, job } = this.last();
    await intoFile(path, (write) => exportRows(this.context.at('Writing rows'), dataset, job, write));
  }

  async modelFile(): Promise<string> {
    const { dataset, fitted, job } = this.last();
    return modelFileText(forSaving(dataset, fitted, job.classifier.rule));
  }

  /** `target` is a path, or else takes the CSV as it comes. */
  async classify({ model, file, options }: ClassifyRequest, target: string | Sink): Promise<Classified> {
    this.expect([file]);
    const classifier = parseModelFile(model.name, model.text);
    const classify = (write: Sink): Promise<Classified> =>
      classifyFile(this.context.at('Classifying'), classifier, file, checkOptions(options), write);
    return typeof target === 'string' ? intoFile(target, classify) : classify(target);
  }

  /** Ends the pool's threads. */
  dispose(): void {
    this.context.pool.dispose();
  }

  private expect(inputs: Input[]): void {
    const sizeOf = (input: Input): number =>
      'path' in input ? (statSync(input.path, { throwIfNoEntry: false })?.size ?? 0) : 0;
    if (inputs.some((input) => sizeOf(input) > POOL_BYTES)) this.context.pool.start();
  }

  private last(): Finished {
    if (!this.finished) throw new Refusal('There is no result yet. Run the analysis first.');
    return this.finished;
  }
}
