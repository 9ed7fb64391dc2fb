import { statSync } from 'node:fs';
import type { AnalysisCalls, Classified, ClassifyRequest, Request } from '../contract/analysis';
import { Refusal } from '../contract/notice';
import { checkOptions } from '../contract/options';
import type { Input } from '../contract/reading';
import type { Result } from '../contract/result';
import type { CasePage, CaseQuery, Coordinate, Histogram, Plane } from '../contract/views';
import { needsClassScatters } from '../lda/fit';
import { modelFileText, parseModelFile } from '../model/model-file';
import { classifyFile, headerOf } from './apply';
import { loadDataset, withSetup, type Dataset } from './dataset';
import { intoFile, type Sink } from './export/sink';
import { sourceOf } from './fitting';
import { columnsOf } from './labelled';
import { Reuse } from './reuse';
import { analyze } from './run';
import type { Judging } from './tasks/judge';
import { Pool } from '../runtime/pool';
import { forSaving, trainedOf } from './trained';
import { pageOfCases } from './views/cases';
import { startSample } from './views/sample';
import { histogramTally, planeTally, type Tally } from './views/tallies';
import { startWork, type Watcher, type Work } from '../runtime/context';

export interface AnalysisSettings {
  /** The path of dist/worker.js. Without it, everything runs on the calling thread. */
  workerScript?: string;
  threads?: number;
  /** Hears of progress between blocks, and cancels the call by throwing. */
  watch?: Watcher;
}

/** Files this large will need the pool, which can start while they are being looked at. */
const POOL_BYTES = 48_000_000;

/** An open analysis: it keeps the moments and the model, and answers what a Result cannot hold. One call at a time. */
export class Analysis implements AnalysisCalls {
  private readonly work: Work;
  private readonly reuse = new Reuse();
  /** The last dataset read, though its run may have been refused. */
  private dataset: Dataset | null = null;
  private finished: { dataset: Dataset; judging: Judging } | null = null;

  constructor({ workerScript, threads, watch = () => undefined }: AnalysisSettings = {}) {
    this.work = startWork(new Pool(workerScript ?? null, threads), watch);
  }

  async run(request: Request): Promise<Result> {
    const options = checkOptions(request.options);
    const { method = 'lda', pooling = 'size', compare, boxM } = options;
    const wish = needsClassScatters({ method, pooling }) || compare || boxM ? 'always' : 'if small';
    if (!this.dataset) this.expect(request.files);
    const dataset = (this.dataset = await loadDataset(this.work, request.files, options, wish, this.dataset));
    this.reuse.startRun(dataset.labelled);
    try {
      const { result, judging } = await analyze(this.work, dataset, { ...request, options }, this.reuse);
      this.reuse.finishRun();
      this.finished = { dataset, judging };
      return result;
    } catch (error) {
      throw withSetup(error, dataset.reading);
    }
  }

  async plane(x: Coordinate, y: Coordinate): Promise<Plane> {
    const { dataset, judging } = this.last();
    return this.fill(planeTally(dataset.labelled, judging.model, x, y));
  }

  async histogram(axis: number): Promise<Histogram> {
    const { dataset, judging } = this.last();
    return this.fill(histogramTally(dataset.labelled, judging.model, axis));
  }

  async cases(query: CaseQuery): Promise<CasePage> {
    const { dataset, judging } = this.last();
    const { labelled } = dataset;
    return labelled.source ? pageOfCases(this.work.at('Scoring'), labelled, judging, query) : { total: 0, cases: [] };
  }

  async writeRows(path: string): Promise<void> {
    const { dataset, judging } = this.last();
    const { inputs, reading, label, labelled } = dataset;
    const source = sourceOf(labelled);
    const files = inputs.length > 1 ? inputs.map(({ name }) => name) : null;
    const id = reading.columns.find(({ role }) => role === 'id')?.name;
    const own = [
      ...(files ? ['file'] : []),
      reading.transposed ? 'column' : 'line',
      ...(id === undefined ? [] : [id]),
      label ?? 'class',
    ];
    await intoFile(path, async (write) => {
      await write(headerOf(own, judging));
      await source.pass(
        this.work.at('Writing rows'),
        'csvRows',
        { ...judging, files, named: id !== undefined },
        (part) => write(part.bytes),
      );
    });
  }

  async modelFile(): Promise<string> {
    const { dataset, judging } = this.last();
    return modelFileText(forSaving(trainedOf(dataset, judging.model, judging.rule)));
  }

  /** `target` is a path, or else takes the CSV as it comes. */
  async classify({ model, file, options }: ClassifyRequest, target: string | Sink): Promise<Classified> {
    this.expect([file]);
    const trained = parseModelFile(model.name, model.text);
    const classify = (write: Sink): Promise<Classified> =>
      classifyFile(this.work.at('Classifying'), trained, file, checkOptions(options), write);
    return typeof target === 'string' ? intoFile(target, classify) : classify(target);
  }

  /** Ends the pool's threads. */
  dispose(): void {
    this.work.pool.dispose();
  }

  private expect(inputs: Input[]): void {
    const sizeOf = (input: Input): number =>
      'path' in input ? (statSync(input.path, { throwIfNoEntry: false })?.size ?? 0) : 0;
    if (inputs.some((input) => sizeOf(input) > POOL_BYTES)) this.work.pool.start();
  }

  private last(): { dataset: Dataset; judging: Judging } {
    if (!this.finished) throw new Refusal('There is no result yet. Run the analysis first.');
    return this.finished;
  }

  private async fill<View>(tally: Tally<View>): Promise<View> {
    const { dataset, judging } = this.last();
    const sample = startSample(dataset.labelled);
    const job = { ...columnsOf(judging), model: judging.model, coordinates: tally.coordinates };
    await dataset.labelled.source?.pass(this.work.at('Scoring'), 'project', job, ({ classes, along }) =>
      tally.add(classes, along, sample(classes)),
    );
    return tally.finish();
  }
}
