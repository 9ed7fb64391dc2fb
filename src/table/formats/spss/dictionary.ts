// The records before the data of an SPSS system file. GNU PSPP's developer guide describes them.
// The sav-reader package (2.0.8) is not used. Of three files that pyreadstat wrote, it threw on the two compressed
// ones, and in the third it cut a name short and misread 25 of 40 long strings.
import type { Cursor } from '../cursor';

/** Texts and values stay bytes, as the encoding is declared last. */
export interface Variable {
  name: Buffer;
  /** 0 for a number; otherwise the bytes of a string. */
  width: number;
  /** Its first place in a case. Each place has 8 bytes. */
  slot: number;
  /** The type of its print format. */
  format: number;
  /** It is declared ordinal or a scale. */
  isOrdered: boolean;
  missing: Buffer[];
  missingRange?: Buffer[];
  labels: { value: Buffer; label: Buffer }[];
}

export interface Dictionary {
  variables: Variable[];
  slots: number;
  encoding?: string;
}

const [VARIABLE, VALUE_LABELS, DOCUMENT, EXTENSION, END] = [2, 3, 6, 7, 999];
const [MACHINE, DISPLAY, LONG_NAMES, LONG_STRINGS, ENCODING, STRING_LABELS, STRING_MISSING] = [
  3, 11, 13, 14, 20, 21, 22,
];
const CODE_PAGES: Record<number, string> = { 932: 'sjis', 936: 'gbk', 949: 'euc-kr', 950: 'big5', 65001: 'utf-8' };

const keyOf = (name: Buffer): string => name.toString('latin1').replace(/ +$/, '');

function readVariable(cursor: Cursor, slot: number): Variable {
  const [width, hasLabel, missingCount, print] = Array.from({ length: 5 }, () => cursor.int32());
  if (width < -1 || width > 255 || Math.abs(missingCount) > 3) throw new RangeError();
  const name = cursor.take(8);
  if (hasLabel) cursor.take(cursor.int32(), 4);
  const missing = Array.from({ length: Math.abs(missingCount) }, () => cursor.take(8));
  const missingRange = missingCount < 0 ? missing.splice(0, 2) : undefined;
  return { name, width, slot, format: (print >> 16) & 0xff, isOrdered: false, missing, missingRange, labels: [] };
}

function readValueLabels(cursor: Cursor, slots: Variable[]): void {
  const labels = cursor.list(() => ({
    value: cursor.take(8),
    label: cursor.take(cursor.bytes[cursor.at] + 1, 8).subarray(1),
  }));
  // A record of its own lists the variables that have them.
  cursor.int32();
  for (const slot of cursor.list(() => cursor.int32())) slots[slot - 1].labels = labels;
}

/** Applies the extension records, which come in no fixed order, and returns the variables that users see. */
function extend(records: Variable[], extension: (type: number) => Cursor): Variable[] {
  const display = extension(DISPLAY);
  const step = display.left / records.length;
  if (step === 8 || step === 12)
    for (const variable of records) variable.isOrdered = display.within(display.take(step)).int32() > 1;

  const pairs = (type: number): Map<string, string> =>
    new Map(
      extension(type)
        .bytes.toString('latin1')
        .split('\t')
        .map((pair) => pair.split('=') as [string, string]),
    );
  const [longNames, longStrings] = [pairs(LONG_NAMES), pairs(LONG_STRINGS)];
  const variables: Variable[] = [];
  for (let index = 0; index < records.length;) {
    const variable = records[index];
    const key = keyOf(variable.name);
    // A string of over 255 bytes is stored as several variables, one for each 252.
    if (variable.width === 255) variable.width = Math.max(255, parseInt(longStrings.get(key) ?? '') || 0);
    index += variable.width > 255 ? Math.ceil(variable.width / 252) : 1;
    variables.push({ ...variable, name: Buffer.from(longNames.get(key) ?? key, 'latin1') });
  }

  const named = new Map(variables.map((variable) => [keyOf(variable.name), variable]));
  const text = (cursor: Cursor): Buffer => cursor.take(cursor.int32());
  for (const cursor = extension(STRING_LABELS); cursor.left > 0;) {
    const variable = named.get(keyOf(text(cursor)));
    cursor.int32();
    const labels = cursor.list(() => ({ value: text(cursor), label: text(cursor) }));
    if (variable) variable.labels = labels;
  }
  for (const cursor = extension(STRING_MISSING); cursor.left > 0;) {
    const variable = named.get(keyOf(text(cursor)));
    const [count, length] = [cursor.take(1)[0], cursor.int32()];
    const missing = Array.from({ length: count }, () => cursor.take(length));
    if (variable) variable.missing = missing;
  }
  return variables;
}

/** Reads from the end of the header to the start of the data. */
export function readDictionary(cursor: Cursor): Dictionary {
  const slots: Variable[] = [];
  const extensions = new Map<number, Buffer>();
  for (let type = cursor.int32(); type !== END; type = cursor.int32()) {
    if (type === VARIABLE) slots.push(readVariable(cursor, slots.length));
    else if (type === VALUE_LABELS) readValueLabels(cursor, slots);
    else if (type === DOCUMENT) cursor.take(80 * cursor.int32());
    else if (type === EXTENSION) extensions.set(cursor.int32(), cursor.take(cursor.int32() * cursor.int32()));
    else throw new RangeError();
  }
  cursor.int32();
  const extension = (type: number): Cursor => cursor.within(extensions.get(type) ?? Buffer.alloc(0));
  const machine = extension(MACHINE);
  const page = machine.left === 32 ? machine.within(machine.bytes.subarray(28)).int32() : 0;
  const ofPage = CODE_PAGES[page] ?? (page >= 874 && page <= 1258 ? `windows-${page}` : undefined);
  return {
    // A width of -1 continues the string before it.
    variables: extend(
      slots.filter(({ width }) => width >= 0),
      extension,
    ),
    slots: slots.length,
    encoding: ofPage ?? extensions.get(ENCODING)?.toString('latin1'),
  };
}
