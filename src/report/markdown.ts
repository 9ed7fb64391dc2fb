import type { Result } from '../contract/result';
import { alignedCells } from './aligned';
import { harmless } from './characters';
import { joinBlocks, outline, type Markup, type ReportOptions } from './outline';
import type { Extent, Table } from './table';

/** Backslashes before all that Markdown, GitHub's autolinks or a math extension would act on within a line. */
function inline(text: string): string {
  return harmless(text).replace(/[\\`*_~[\]<>|&#$@]|:(?=\/\/)|(?<=www)\./gi, '\\$&');
}

/** At the start of a line, a dash or a number would also begin a list. */
function paragraph(text: string): string {
  return inline(text.trim()).replace(/(?<=^\d+)[.)](?= )|^[-+]/, '\\$&');
}

export function tableMarkdown({ title, note, grid }: Table, extent: Extent = 'all'): string {
  const blocks = [`### ${inline(title)}`, paragraph(note)];
  if (grid) {
    const built = grid(extent);
    const [header, ...rows] = alignedCells(built, inline);
    const rule = header.map((cell, at) => {
      const dashes = '-'.repeat(Math.max(1, cell.length - 1));
      return built.columns[at].format === 'text' ? `:${dashes}` : `${dashes}:`;
    });
    blocks.push([header, rule, ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n'));
    if (built.omitted) blocks.push(built.omitted);
  }
  return `${blocks.join('\n\n')}\n`;
}

const MARKDOWN: Markup = {
  title: (text) => `# ${inline(text)}`,
  section: (text) => `## ${inline(text)}`,
  paragraph,
  table: (table) => tableMarkdown(table, 'shown').trimEnd(),
};

export function reportMarkdown(result: Result, options: ReportOptions = {}): string {
  return joinBlocks(outline(result, MARKDOWN, options));
}
