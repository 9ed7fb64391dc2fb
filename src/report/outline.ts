import type { Notice } from '../contract/notice';
import { counted } from '../contract/phrases';
import type { Result } from '../contract/result';
import { headline } from './headline';
import { methodsParagraph } from './paragraph';
import { SECTIONS, type Table } from './table';
import { tablesOf } from './tables';
import { METHOD_NAMES } from './wording';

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

/** The whole report, in the order that every format shares: the answer, the notices, the tables, the paragraph. */
export function outline(result: Result, markup: Markup, notices: Notice[]): string {
  const { accuracy, importance } = headline(result);
  const source = result.files.length > 3 ? counted(result.files.length, 'file') : result.files.join(', ');
  const blocks = [
    markup.title(`${METHOD_NAMES[result.method]} of ${source}`),
    markup.paragraph(accuracy),
    markup.paragraph(importance),
    ...notices.map((notice) => markup.paragraph(noticeSentence(notice))),
    ...tablesOf(result).flatMap((table, at, tables) => [
      ...(table.section === tables[at - 1]?.section ? [] : [markup.section(SECTIONS[table.section])]),
      markup.table(table),
    ]),
    markup.section('Methods and results'),
    markup.paragraph(methodsParagraph(result)),
  ];
  return `${blocks.join('\n\n')}\n`;
}
