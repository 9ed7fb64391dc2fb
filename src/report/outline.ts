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
}

export function noticeSentence({ level, message }: Notice): string {
  return `${level === 'warning' ? 'Warning' : 'Note'}: ${message}`;
}

/** A heading, a paragraph or a table, as written in one format. */
export interface Block {
  text: string;
  tableId?: string;
}

/** The whole report, in the order that every format shares: the answer, the notices, the tables, the paragraph. */
export function outline(result: Result, markup: Markup, notices: Notice[]): Block[] {
  const { accuracy, importance } = headline(result);
  const files = result.files.length > 3 ? counted(result.files.length, 'file') : result.files.join(', ');
  return [
    { text: markup.title(`${METHOD_TRAITS[result.method].name} of ${files}`) },
    ...[accuracy, importance, ...notices.map(noticeSentence)].map((text) => ({ text: markup.paragraph(text) })),
    ...tablesOf(result).flatMap((table, at, tables) => [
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
