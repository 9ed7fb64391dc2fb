import { METHOD_TRAITS } from '../contract/methods';
import type { Notice } from '../contract/notice';
import { counted } from '../contract/phrases';
import type { Result } from '../contract/result';
import { headline } from './headline';
import { methodsParagraph } from './paragraph';
import { SECTIONS, type Table } from './table';
import { tablesOf } from './tables';

/** How one format writes each kind of block. */
export interface Markup {
  title(text: string): string;
  section(text: string): string;
  paragraph(text: string): string;
  table(table: Table): string;
  /** The format can fold a table away, so it has room for the secondary ones. */
  folds?: boolean;
}

export interface ReportOptions {
  /** False leaves out all but the assumptions, which are part of the answer. The CLI prints notices on standard error. */
  notices?: boolean;
  /** Adds the textbook's steps. */
  steps?: boolean;
}

export function noticeSentence({ level, message, assumed }: Notice): string {
  return `${level === 'warning' ? 'Warning' : assumed ? 'Assumed' : 'Note'}: ${message}`;
}

/** A heading, a paragraph or a table, as written in one format. */
export interface Block {
  text: string;
  tableId?: string;
}

/** The whole report, in the order that every format shares: the answer, the notices, the tables, the paragraph. */
export function outline(result: Result, markup: Markup, { notices = true, steps = false }: ReportOptions): Block[] {
  const { subject, accuracy, conditions, importance } = headline(result);
  const files = result.files.length > 3 ? counted(result.files.length, 'file') : result.files.join(', ');
  const answer = [
    `Predicting ${subject}. ${accuracy}`,
    conditions,
    ...result.notices.filter(({ assumed }) => assumed).map(noticeSentence),
    importance,
    ...result.notices.filter(({ assumed }) => notices && !assumed).map(noticeSentence),
  ];
  const tables = tablesOf(result).filter(
    ({ section, secondary }) => (steps || section !== 'steps') && (markup.folds || !secondary),
  );
  return [
    { text: markup.title(`${METHOD_TRAITS[result.method].name} of ${files}`) },
    ...answer.filter(Boolean).map((text) => ({ text: markup.paragraph(text) })),
    ...tables.flatMap((table, at) => [
      ...(table.section === tables[at - 1]?.section ? [] : [{ text: markup.section(SECTIONS[table.section]) }]),
      { text: markup.table(table), tableId: table.id },
    ]),
    { text: markup.section('Methods and results') },
    { text: markup.paragraph(methodsParagraph(result)) },
  ];
}

/** Blocks as one text, with an empty line between them. */
export function joinBlocks(blocks: Block[]): string {
  return `${blocks.map(({ text }) => text).join('\n\n')}\n`;
}
