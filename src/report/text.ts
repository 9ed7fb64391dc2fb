import type { Classified } from '../contract/analysis';
import { counted, grouped } from '../contract/phrases';
import type { Result } from '../contract/result';
import { alignedCells } from './aligned';
import { displayWidth, harmless } from './characters';
import { joinBlocks, noticeSentence, outline, type Markup, type ReportOptions } from './outline';
import type { Table } from './table';
import { classifiedTables } from './tables';

const LINE_WIDTH = 100;
const INDENT = '  ';

function wrapped(text: string, indent = ''): string {
  const lines: string[] = [];
  for (const word of harmless(text).split(' ')) {
    const last = lines.length - 1;
    if (last >= 0 && lines[last].length + word.length < LINE_WIDTH) lines[last] += ` ${word}`;
    else lines.push(indent + word);
  }
  return lines.join('\n');
}

function underlined(text: string, line: string): string {
  const heading = harmless(text);
  return `${heading}\n${line.repeat(Math.min(LINE_WIDTH, displayWidth(heading)))}`;
}

export function tableText({ title, note, grid }: Table): string {
  const lines = [harmless(title), wrapped(note, INDENT)];
  if (grid) {
    const shown = grid('shown');
    lines.push('', ...alignedCells(shown, harmless).map((cells) => (INDENT + cells.join('  ')).trimEnd()));
    if (shown.omitted) lines.push(wrapped(shown.omitted, INDENT));
  }
  return lines.join('\n');
}

const PLAIN: Markup = {
  title: (text) => underlined(text, '='),
  section: (text) => `\n${underlined(text, '-')}`,
  paragraph: (text) => wrapped(text),
  table: tableText,
};

/** The report for a fixed-width font: the output channel and the terminal. */
export function reportText(result: Result, options: ReportOptions = {}): string {
  return joinBlocks(outline(result, PLAIN, options));
}

export interface IndexedText {
  text: string;
  /** The line, from 0, on which each table starts, by the table's id. */
  tableLines: Partial<Record<string, number>>;
}

/** The same report, for a view that scrolls to a table. */
export function indexedReportText(result: Result, options: ReportOptions = {}): IndexedText {
  const blocks = outline(result, PLAIN, options);
  const tableLines: IndexedText['tableLines'] = {};
  let line = 0;
  for (const { text, tableId } of blocks) {
    if (tableId) tableLines[tableId] = line;
    line += text.split('\n').length + 1;
  }
  return { text: joinBlocks(blocks), tableLines };
}

export function classifiedText(classified: Classified, { notices = true }: ReportOptions = {}): string {
  const predicted = classified.predicted.reduce((sum, count) => sum + count, 0);
  const others = classified.rows - predicted;
  const summary =
    `Classified ${grouped(predicted)} of ${counted(classified.rows, 'row')}` +
    (classified.incomplete > 0 ? `, ${grouped(classified.incomplete)} of them by only some of the values.` : '.') +
    (others > 0 ? ` The ${others === 1 ? 'other stays' : 'others stay'} in place, with the reason.` : '');
  const blocks = [
    wrapped(summary),
    ...(notices ? classified.notices : []).map((notice) => wrapped(noticeSentence(notice))),
    ...classifiedTables(classified).map(tableText),
  ];
  return joinBlocks(blocks.map((text) => ({ text })));
}
