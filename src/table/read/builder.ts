import { csvCell } from '../../contract/csv';
import type { RowFault } from '../../contract/reading';
import { borrowValues, returnValues } from '../../kernels/workspace';
import { emptyStatistics, tallyLabel, type FaultKind } from '../diagnostics/statistics';
import { tallyIn } from '../diagnostics/tally';
import { Spare } from '../io/spare';
import type { Category, FilePlan, Plan } from '../plan';
import { cleanText, isMissing, isNoLabel, labelText, rawText, type Cell } from '../values/cells';
import { classOf } from '../values/labels';
import { stemOf } from '../values/names';
import { parseNumber } from '../values/numbers';
import { mayMarkSummary } from '../values/summary-words';
import { rowsPerBlock, type Block } from './block';
import { gatherEvidence } from './evidence';
import { NumberReader } from './number-reader';
import { countDropped, RowFaults } from './row-faults';
import { CellCoder, Coder, Packer } from './text-columns';

/** A block ends early once its echo is this long. */
const MOST_ECHO_BYTES = 2 ** 26;

const spareEcho = new Spare<Buffer>();

/**
 * Turns rows of cells into blocks, the same way for every format. A reader gives each row's cells to `setCell`,
 * or writes finite numbers straight into `values`, and then calls `endRow`.
 */
export class BlockBuilder {
  readonly file: FilePlan;
  readonly values: Float64Array;
  readonly featureCount: number;
  readonly capacity: number;
  /** For each field, whether it has any use. */
  readonly used: Uint8Array;
  readonly faults: RowFaults;
  rows = 0;
  statistics = emptyStatistics();
  names?: Packer;
  echo?: Packer;

  private labels!: Coder;
  private dropped!: Coder;
  private groups?: Coder;
  private lines!: Float64Array;
  private incomplete?: Uint8Array;
  private readonly weights?: Float64Array;
  private classRows: number[] = [];
  /** By field, the class column and the watched columns that are no numeric features. */
  private cells: (CellCoder | undefined)[] = [];
  /** For each different cell of the class column, the code of its class. */
  private classCodes: number[] = [];
  private skipped: number[] = [];
  private faulty: number[] = [];
  private readonly numbers: NumberReader;
  private readonly categories: Map<number, Category>;

  /** The current row's class, as a code of `labels`. */
  private label = -1;
  private fileLabel = -1;
  private group: string | null = null;
  private weight: Cell;
  private readonly marks: { field: number; text: string }[] = [];

  constructor(
    private readonly plan: Plan,
    fileIndex: number,
  ) {
    const file = (this.file = plan.files[fileIndex]);
    this.featureCount = plan.features.length;
    this.capacity = rowsPerBlock(this.featureCount);
    this.values = borrowValues(this.capacity * this.featureCount);
    this.categories = new Map(file.categories.map((category) => [category.field, category]));
    this.numbers = new NumberReader(plan, file);
    this.used = new Uint8Array(file.slots.length);
    for (let field = 0; field < file.slots.length; field++) if (file.slots[field] >= 0) this.used[field] = 1;
    this.faults = new RowFaults(plan, fileIndex, this.categories);
    for (const field of [
      file.labelField,
      file.groupField,
      file.weightField,
      file.idField,
      ...(plan.gathers ? file.watched : []),
      ...file.summaryMarks.keys(),
      ...this.categories.keys(),
    ]) {
      if (field >= 0) this.used[field] = 1;
    }
    if (file.idField >= 0) this.names = new Packer(this.capacity);
    if (file.weightField >= 0) this.weights = new Float64Array(this.capacity);
    if (plan.echo) this.echo = new Packer(this.capacity, spareEcho.take());
    this.startBlock();
  }

  get full(): boolean {
    return this.rows === this.capacity || (this.echo !== undefined && this.echo.startOf(this.rows) > MOST_ECHO_BYTES);
  }

  /** Whether a field serves only to name the rows, so that a reader may copy its bytes to `names`. */
  onlyNames(field: number): boolean {
    return field === this.file.idField && field !== this.file.groupField && !this.cells[field];
  }

  setCell(field: number, cell: Cell): void {
    const { file } = this;
    const coder = this.cells[field];
    const code = coder ? coder.set(this.rows, cell) : -1;
    if (coder?.marks[code] || (file.summaryMarks.size > 0 && this.isFootWord(field, cell)))
      this.marks.push({ field, text: cell as string });
    if (field === file.labelField) {
      this.label = this.classCodes[code] ??= this.labels.codeOf(classOf(cell, this.plan.labelRules));
      return;
    }
    if (file.slots[field] >= 0) this.setNumber(field, cell);
    else if (field === file.weightField) this.weight = cell;
    else if (this.categories.has(field)) this.setCategory(this.categories.get(field)!, cleanText(cell));
    else if (!coder && mayMarkSummary(cell)) this.marks.push({ field, text: cell });
    if (field === file.idField) this.names!.setText(this.rows, cleanText(cell));
    if (field === file.groupField)
      this.group = this.plan.setup.replicates?.byStem ? stemOf(labelText(cell)) : labelText(cell);
  }

  /** Adds a row whose cells are already split. */
  addRow(cells: readonly Cell[], line: number): void {
    for (let field = 0; field < this.used.length; field++) if (this.used[field]) this.setCell(field, cells[field]);
    this.setEcho(cells);
    this.endRow(line);
  }

  /** Adds a row that cannot be split into the table's columns. */
  rejectRow(cells: readonly Cell[], line: number, kind: RowFault, text: string): void {
    this.forgetRow();
    this.label = -1;
    this.faults.found.push({ kind, field: -1, text });
    this.skipRow();
    this.names?.setText(this.rows, '');
    this.setEcho(cells);
    this.endRow(line);
  }

  /** Echoes the row at the table's width. Surplus cells share the last one. */
  setEcho(cells: readonly Cell[]): void {
    if (!this.echo) return;
    const last = this.used.length - 1;
    const texts = Array.from({ length: last }, (_, field) => rawText(cells[field]));
    texts.push(cells.slice(last).map(rawText).join(','));
    this.echo.setText(this.rows, texts.map(csvCell).join(','));
  }

  endRow(line: number): void {
    const { rows: row, file } = this;
    const { only } = this.plan.labelRules;
    const isSummary = this.marks.length > 0 && this.isSummary(line);
    if (isSummary) this.label = -1;
    const { label } = this;
    const excluded = label >= 0 && only !== null && !only.has(this.labels.texts[label]);
    // Replicates that were found, and not asked for, must cost no row.
    if (this.groups && label >= 0 && (this.group === '' || this.group === '?') && !this.plan.setup.replicates) {
      this.faults.found.push({ kind: 'missing', field: file.groupField, text: this.group });
    }
    if (this.numbers.codedFields.length > 0 && !isSummary) this.blankCodes();
    let reason: string | null = null;
    if (isSummary) reason = countDropped(this.statistics, 'totals');
    else if (excluded) reason = countDropped(this.statistics, 'excluded class');
    else {
      if (this.weights) this.weights[row] = this.readWeight(line);
      if (this.faults.found.length > 0) {
        if (this.faults.isIncomplete) (this.incomplete ??= new Uint8Array(this.capacity))[row] = 1;
        reason = this.faults.record(this.statistics, line, this.labels.texts[label] ?? null);
      }
    }

    this.labels.codes[row] = label;
    if (label >= 0 && (reason === null || excluded)) this.classRows[label] = (this.classRows[label] ?? 0) + 1;
    if (reason === null) this.statistics.unlabelled += Number(label < 0);
    else if (!this.incomplete?.[row]) this.faulty.push(row);
    this.dropped.set(row, reason);
    if (this.group && label >= 0 && this.plan.setup.replicates?.byClass) this.group += ` (${this.labels.texts[label]})`;
    this.groups?.set(row, this.group || null);
    this.lines[row] = line;
    this.rows++;
    this.forgetRow();
  }

  /** Discards what was set since the last row ended. */
  forgetRow(): void {
    this.label = this.fileLabel;
    this.group = null;
    this.weight = null;
    if (this.faults.found.length > 0) this.faults.found.length = 0;
    if (this.marks.length > 0) this.marks.length = 0;
  }

  addFault(kind: FaultKind, line: number, field: number, text: string): void {
    this.faults.list(this.statistics, kind, line, field, text);
  }

  /** Hands over the rows so far. The block is valid until the next row is begun. */
  takeBlock(span: Block['span']): Block {
    const { rows, statistics, values, lines, cells, skipped, featureCount: width } = this;
    statistics.rows = rows;
    if (this.plan.gathers) gatherEvidence(this.plan, this.file, { rows, values, width, cells, skipped }, statistics);
    for (const row of this.faulty) values.fill(0, row * width, (row + 1) * width);
    this.classRows.forEach((count, code) => count > 0 && tallyLabel(statistics.labels, this.labels.texts[code], count));
    const [labels, dropped] = [this.labels.plain(), this.dropped.plain()];
    const block: Block = { file: this.file.source, rows, values, labels, dropped, lines, span, statistics };
    if (this.groups) block.groups = this.groups.plain();
    if (this.incomplete) block.incomplete = this.incomplete;
    if (this.weights) block.weights = this.weights;
    if (this.names) block.names = this.names.plain(rows);
    if (this.echo) block.echo = this.echo.plain(rows);
    this.startBlock();
    return block;
  }

  dispose(): void {
    returnValues(this.values);
    if (this.echo) spareEcho.keep(this.echo.bytes);
  }

  private startBlock(): void {
    this.rows = 0;
    this.statistics = emptyStatistics();
    this.classRows = [];
    [this.classCodes, this.skipped, this.faulty] = [[], [], []];
    const { labelField, watched, slots, className } = this.file;
    for (const field of [labelField, ...(this.plan.gathers ? watched : [])])
      if (slots[field] < 0) this.cells[field] = new CellCoder(this.capacity);
    this.incomplete = undefined;
    this.labels = new Coder(this.capacity);
    this.label = this.fileLabel =
      className === null ? -1 : this.labels.codeOf(classOf(className, this.plan.labelRules));
    this.dropped = new Coder(this.capacity);
    if (this.file.groupField >= 0) this.groups = new Coder(this.capacity);
    this.lines ??= new Float64Array(this.capacity);
  }

  /** Keeps the current row out of the columns' statistics. */
  private skipRow(): void {
    const { rows: row, featureCount: width } = this;
    this.values.fill(NaN, row * width, (row + 1) * width);
    this.cells.forEach((coder) => (coder!.codes[row] = -1));
    this.skipped.push(row);
  }

  /** Whether the plan knows a cell to head a summary row, though it is none of the usual words. */
  private isFootWord(field: number, cell: Cell): boolean {
    return this.file.summaryMarks.get(field)?.has(cell as string) === true && !mayMarkSummary(cell);
  }

  /** Counts the row's marks, and passes it over if the plan knows one of them. */
  private isSummary(line: number): boolean {
    const { file, marks } = this;
    for (const { field, text } of marks) tallyIn(this.statistics.marks, file.names[field], text);
    const mark = marks.find(({ field, text }) => file.summaryMarks.get(field)?.has(text));
    if (!mark) return false;
    this.addFault('totals', line, -1, mark.text);
    this.skipRow();
    return true;
  }

  private setNumber(field: number, cell: Cell): void {
    const value = this.numbers.read(field, cell, this.statistics);
    this.values[this.rows * this.featureCount + this.file.slots[field]] = value;
    if (!Number.isNaN(value)) return;
    const text = cleanText(cell);
    this.faults.found.push({ kind: this.numbers.isMissing(text) ? 'missing' : 'not a number', field, text });
    if (mayMarkSummary(cell)) this.marks.push({ field, text: cell });
  }

  /** Readers write plain numbers straight into `values`, so codes are looked for afterwards. */
  private blankCodes(): void {
    const { values, file } = this;
    for (const { field, feature, codes } of this.numbers.codedFields) {
      const at = this.rows * this.featureCount + feature;
      if (!codes.includes(values[at])) continue;
      const text = String(values[at]);
      this.faults.found.push({ kind: 'missing', field, text });
      tallyIn(this.statistics.coded, file.names[field], text);
      values[at] = NaN;
    }
  }

  private setCategory({ field, features }: Category, text: string): void {
    const offset = this.rows * this.featureCount;
    const feature = features.get(text);
    for (const each of features.values()) if (each >= 0) this.values[offset + each] = feature === undefined ? NaN : 0;
    if (feature === undefined)
      this.faults.found.push({ kind: isNoLabel(text) ? 'missing' : 'unseen category', field, text });
    else if (feature >= 0) this.values[offset + feature] = 1;
  }

  /** An unknown needs no weight. A row whose weight is missing is dropped. */
  private readWeight(line: number): number {
    if (this.label < 0) return 1;
    const { weightField: field, decimal } = this.file;
    const weight = parseNumber(this.weight, decimal);
    if (Number.isSafeInteger(weight) && weight >= 0) return weight;
    const text = cleanText(this.weight);
    if (isMissing(text)) this.faults.found.push({ kind: 'missing', field, text });
    else this.addFault('bad weight', line, field, text);
    return 0;
  }
}
