import type { DropCause, RowFault } from '../../contract/reading';
import { dropReason } from '../diagnostics/reasons';
import {
  type FaultKind,
  faultListFor,
  noteLevel,
  type ReadStatistics,
  tallyDropped,
  tallyLabel,
} from '../diagnostics/statistics';
import { tally } from '../diagnostics/tally';
import type { Category, FilePlan, Plan } from '../plan';

const LONGEST_QUOTED_CELL = 80;

interface CellFault {
  kind: RowFault;
  field: number;
  text: string;
}

/** What is wrong with the row that is being read, and the counts and lists that this adds to a block's statistics. */
export class RowFaults {
  readonly found: CellFault[] = [];
  /** Finds a field's characters in the current row's line. */
  locate?: (field: number) => [number, number] | undefined;
  private readonly file: FilePlan;
  /** How many fields fill the features. */
  private readonly featureFields: number;

  constructor(
    private readonly plan: Plan,
    private readonly fileIndex: number,
    private readonly categories: Map<number, Category>,
  ) {
    this.file = plan.files[fileIndex];
    this.featureFields = this.file.slots.reduce((count, slot) => count + +(slot >= 0), categories.size);
  }

  /** Whether the row has some values, and no fault but the lack of others. */
  get isIncomplete(): boolean {
    return !this.grave() && this.found.length < this.featureFields;
  }

  list(statistics: ReadStatistics, kind: FaultKind, line: number, field: number, text: string): void {
    if (kind !== 'comment' && kind !== 'totals') statistics.faultCount++;
    faultListFor(statistics, kind)?.push({
      kind,
      file: this.fileIndex,
      line,
      field,
      text: text.length > LONGEST_QUOTED_CELL ? `${text.slice(0, LONGEST_QUOTED_CELL)}…` : text,
      characters: field < 0 ? undefined : this.locate?.(field),
    });
  }

  /** Counts the row's faults, and returns the reason to drop it; null for an incomplete row that is kept. */
  record(statistics: ReadStatistics, line: number, label: string | null): string | null {
    const { file, found, isIncomplete } = this;
    const mayKeep = label === null || this.plan.keepsIncomplete;
    if (isIncomplete && label !== null) tallyLabel(statistics.incompleteLabels, label);
    for (const { kind, field, text } of found) {
      if (!(isIncomplete && mayKeep)) this.list(statistics, kind, line, field, text);
      if (kind === 'unseen category') noteLevel(statistics, file.names[field], text);
      for (const feature of this.categories.get(field)?.features.values() ?? [file.slots[field] ?? -1]) {
        if (feature < 0) continue;
        tally(statistics.unusable, feature);
        if (kind === 'not a number') tally(statistics.badCells, feature);
      }
    }
    if (isIncomplete && mayKeep) return null;
    const { kind, field } = (mayKeep && this.grave()) || found[0];
    if (label !== null) tallyLabel(statistics.lostLabels, label);
    return countDropped(statistics, kind, file.names[field]);
  }

  private grave(): CellFault | undefined {
    const { groupField, weightField } = this.file;
    return this.found.find(({ kind, field }) => kind !== 'missing' || field === groupField || field === weightField);
  }
}

/** Counts a row as dropped, and returns the reason. */
export function countDropped(statistics: ReadStatistics, cause: DropCause, column?: string): string {
  const reason = dropReason(cause, column);
  tallyDropped(statistics, cause, reason);
  return reason;
}
