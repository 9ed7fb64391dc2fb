import type { ReadStatistics } from '../diagnostics/statistics';
import { tallyIn } from '../diagnostics/tally';
import type { FilePlan, Plan } from '../plan';
import { cleanText, isMissing, type Cell } from '../values/cells';
import { isBelowLimit, valueAtLimit } from '../values/limits';
import { markEvidence, parseNumber, withoutUnit } from '../values/numbers';

/** Reads the cells of a file's numeric features that are more than plain numbers. */
export class NumberReader {
  /** The features in which some numbers mark a missing value. */
  readonly codedFields: { field: number; feature: number; codes: number[] }[] = [];
  private readonly otherDecimal: Set<number>;
  private readonly declaredMissing: Set<string>;
  private readonly readsLimits: boolean;

  constructor(
    private readonly plan: Plan,
    private readonly file: FilePlan,
  ) {
    this.otherDecimal = new Set(file.otherDecimal);
    this.declaredMissing = new Set(plan.options.missing?.map(cleanText));
    this.readsLimits = !plan.options.asTyped?.includes('limits');
    file.slots.forEach((feature, field) => {
      const codes = plan.features[feature]?.missing;
      if (codes) this.codedFields.push({ field, feature, codes });
    });
  }

  isMissing(text: string): boolean {
    return isMissing(text) || this.declaredMissing.has(text);
  }

  /** NaN for a missing value or a bad cell. */
  read(field: number, cell: Cell, statistics: ReadStatistics): number {
    const { file } = this;
    const value = this.parse(field, cell);
    if (!Number.isNaN(value)) {
      if (file.tentativeDecimal && markEvidence(cell) === ',') statistics.decimalCommas++;
      return value;
    }
    const text = cleanText(cell);
    if (!this.readsLimits || this.isMissing(text)) return NaN;
    let standIn = valueAtLimit(text, (limit) => this.parse(field, limit));
    if (isBelowLimit(text)) {
      standIn = this.plan.features[file.slots[field]].belowLimit ?? NaN;
      if (Number.isNaN(standIn)) statistics.belowLimit.add(file.slots[field]);
    }
    if (!Number.isNaN(standIn)) tallyIn(statistics.censored, file.names[field], text);
    return standIn;
  }

  private parse(field: number, cell: Cell): number {
    const mark = this.otherDecimal.has(field) === (this.file.decimal === '.') ? ',' : '.';
    const unit = this.file.units.get(field);
    return parseNumber(unit === undefined ? cell : withoutUnit(cell, unit), mark);
  }
}
