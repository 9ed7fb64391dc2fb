import { setImmediate as letOthersAsk } from 'node:timers/promises';
import type { RunContext } from '../../runtime/context';
import { addStatistics, emptyStatistics, type ReadStatistics } from '../../table/diagnostics/statistics';
import { checkUnchanged } from '../../table/io/unchanged';
import type { Plan } from '../../table/plan';
import type { Block } from '../../table/read/block';
import { joinBlocks } from './keep';
import type { RowJob } from './rows';
import { NOTHING, scanJob, type Chunk, type ScanRequest } from './scan';

/** With fewer values than this, starting threads costs more than it saves. */
const POOL_VALUES = 5_000_000;

/** The requests for one job that wait for a pass. */
interface Waiting<Settings, Part> {
  requests: ScanRequest<Settings>[];
  takers: ((part: Part) => unknown)[];
  done: Promise<void>;
}

/** Makes passes over the user's files. The first one settles the segments' bounds and takes the statistics. */
export class FileReader {
  readonly statistics: ReadStatistics = emptyStatistics();
  private readonly chunks: Chunk[];
  private readonly waiting = new Map<string, Waiting<unknown, never>>();
  private lastPass: Promise<unknown> = Promise.resolve();
  private counted = false;
  private joined: Block | null = null;

  /** Files of up to `room` values stay in memory, so that later passes need not read them again. */
  constructor(
    readonly plan: Plan,
    room: number,
  ) {
    const fits = plan.estimatedRows * plan.features.length <= room;
    // The estimate can be short, so each segment has a bound of its own.
    const share = fits ? (4 * room) / plan.segments.length : -1;
    this.chunks = plan.segments.map((segment) => ({ segment, blocks: null, ordinal: 0, room: share }));
  }

  /** Requests for one job that come together, as those of the folds do, share a pass. */
  scan<Settings, Part>(
    context: RunContext,
    job: RowJob<Settings, Part>,
    request: ScanRequest<Settings>,
    take: (part: Part) => unknown,
  ): Promise<void> {
    let batch = this.waiting.get(job.name) as Waiting<Settings, Part> | undefined;
    if (!batch) {
      const created: Waiting<Settings, Part> = {
        requests: [],
        takers: [],
        done: Promise.all([this.lastPass, letOthersAsk()]).then(() => {
          this.waiting.delete(job.name);
          return this.pass(context, job, created);
        }),
      };
      this.lastPass = created.done.catch(() => undefined);
      this.waiting.set(job.name, (batch = created));
    }
    batch.requests.push(request);
    batch.takers.push(take);
    return batch.done;
  }

  /** All rows as one block. */
  async load(context: RunContext): Promise<Block> {
    const width = this.plan.features.length;
    if (this.chunks.some((chunk) => !chunk.blocks)) {
      for (const chunk of this.chunks) chunk.room = Infinity;
      const selection = { width, classNames: null, withheld: [] };
      await this.scan(context, NOTHING, { selection, settings: null }, () => undefined);
    }
    return (this.joined ??= joinBlocks(
      this.chunks.flatMap((chunk) => chunk.blocks ?? []),
      width,
    ));
  }

  private async pass<Settings, Part>(
    context: RunContext,
    job: RowJob<Settings, Part>,
    { requests, takers }: Waiting<Settings, Part>,
  ): Promise<void> {
    const { chunks } = this;
    const plan = { ...this.plan, revise: undefined, gathers: this.plan.gathers && !this.counted };
    const readsFiles = chunks.some((chunk) => !chunk.blocks);
    if (readsFiles) await checkUnchanged(plan);
    const local = scanJob(job).start({ plan, requests }, context);
    const large = plan.estimatedRows * plan.features.length >= POOL_VALUES && chunks.length > 1;
    const pooled =
      large && !plan.segments.some((segment) => segment.local)
        ? context.pool.map(job.name, { plan, requests }, chunks, local)
        : null;
    const position = { ordinal: 0, end: 0, line: 0 };
    try {
      for (const [index, chunk] of chunks.entries()) {
        const ahead = (await pooled?.next())?.value;
        const trusted = ahead && (chunk.segment.aligned || ahead[0]?.span.start === position.end);
        // A segment that began inside a quoted field, or was refused, is read again from where the last one ended.
        const lineOffset = trusted && !chunk.segment.aligned ? position.line : 0;
        if (!chunk.segment.aligned)
          chunk.segment = { ...chunk.segment, start: position.end, firstLine: position.line, aligned: true };
        let kept: Block[] | null = [];
        chunk.ordinal = position.ordinal;
        for await (const output of trusted ? ahead : local(chunk)) {
          context.advance(index / chunks.length);
          if (!this.counted) addStatistics(this.statistics, output.statistics, lineOffset);
          if (output.kept && lineOffset > 0) output.kept.lines = output.kept.lines.map((line) => line + lineOffset);
          if (output.kept) kept?.push(output.kept);
          else kept = null;
          position.ordinal++;
          position.end = output.span.end;
          position.line = chunk.segment.firstLine + output.span.lines;
          for (const [request, part] of output.parts.entries()) await takers[request](part);
        }
        chunk.blocks ??= kept;
        chunk.room = -1;
      }
    } finally {
      await pooled?.return(undefined);
      // A changed file explains whatever else went wrong, so it is reported first.
      if (readsFiles) await checkUnchanged(plan);
    }
    this.counted = true;
  }
}
