import type { Block } from '../../table/read/block';
import { addStatistics, emptyStatistics, type ReadStatistics } from '../../table/diagnostics/statistics';
import type { Plan } from '../../table/plan';
import { checkUnchanged } from '../../table/io/unchanged';
import { startTask, type JobOf, type PartOf, type TaskName } from '../tasks/tasks';
import type { Work } from '../../runtime/context';
import { joinBlocks } from './keep';
import { workOn, type Output, type Piece } from './piece';
import type { RowSource } from './source';

/** With fewer values than this, starting threads costs more than it saves. */
const POOL_VALUES = 5_000_000;

/** The rows of the user's files. The first pass settles the segments' bounds and takes the statistics. */
export class FileRows implements RowSource {
  readonly statistics: ReadStatistics = emptyStatistics();
  private readonly pieces: Piece[];
  private surveyed = false;
  private held: Block | null = null;

  /** Files of up to `room` values stay in memory, so that later passes need not read them again. */
  constructor(
    readonly plan: Plan,
    room: number,
  ) {
    const fits = plan.estimatedRows * plan.features.length <= room;
    // The estimate can be short, so each segment has a bound of its own.
    const share = fits ? (4 * room) / plan.segments.length : -1;
    this.pieces = plan.segments.map((segment) => ({ segment, blocks: null, ordinal: 0, room: share }));
  }

  async pass<Name extends TaskName>(
    work: Work,
    name: Name,
    job: JobOf<Name>,
    take: (part: PartOf<Name>) => unknown,
  ): Promise<void> {
    const { plan, pieces } = this;
    const readsFiles = pieces.some((piece) => !piece.blocks);
    if (readsFiles) await checkUnchanged(plan);
    const task = startTask(name, job);
    const here = (piece: Piece): AsyncGenerator<Output<PartOf<Name>>> => workOn(plan, piece, task);
    const large = plan.estimatedRows * plan.features.length >= POOL_VALUES && pieces.length > 1;
    const pooled =
      large && !plan.segments.some((segment) => segment.local)
        ? work.pool.spread({ plan, name, job }, pieces, here)
        : null;
    const position = { ordinal: 0, end: 0, line: 0 };
    try {
      for (const [index, piece] of pieces.entries()) {
        const ahead = (await pooled?.next())?.value;
        const trusted = ahead && (piece.segment.aligned || ahead[0]?.span.start === position.end);
        // A segment that began inside a quoted field, or failed, is read again from where the last one ended.
        const lineOffset = trusted && !piece.segment.aligned ? position.line : 0;
        if (!piece.segment.aligned)
          piece.segment = { ...piece.segment, start: position.end, firstLine: position.line, aligned: true };
        let kept: Block[] | null = [];
        piece.ordinal = position.ordinal;
        for await (const output of trusted ? ahead : here(piece)) {
          work.advance(index / pieces.length);
          if (!this.surveyed) addStatistics(this.statistics, output.statistics, lineOffset);
          if (output.kept && lineOffset > 0) output.kept.lines = output.kept.lines.map((line) => line + lineOffset);
          if (output.kept) kept?.push(output.kept);
          else kept = null;
          position.ordinal++;
          position.end = output.span.end;
          position.line = piece.segment.firstLine + output.span.lines;
          await take(output.part);
        }
        piece.blocks ??= kept;
        piece.room = -1;
      }
    } finally {
      await pooled?.return(undefined);
      // A changed file explains whatever else went wrong, so it is reported first.
      if (readsFiles) await checkUnchanged(plan);
    }
    this.surveyed = true;
  }

  async hold(work: Work, classNames: string[]): Promise<Block> {
    if (this.held) return this.held;
    if (this.pieces.some((piece) => !piece.blocks)) {
      for (const piece of this.pieces) piece.room = Infinity;
      await this.pass(work, 'nothing', null, () => undefined);
    }
    const blocks = this.pieces.flatMap((piece) => piece.blocks ?? []);
    return (this.held = joinBlocks(blocks, { width: this.plan.features.length, classNames }));
  }
}
