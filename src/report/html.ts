import type { Result } from '../contract/result';
import { harmless } from './characters';
import { formatCell } from './numbers';
import { joinBlocks, outline, type Markup } from './outline';
import type { Grid, Table } from './table';

/** The page may run its own script and style, and reach nothing else. */
const POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'";
const PLOTS = '<h2>Plots</h2>\n<div id="root"><noscript>The plots need JavaScript.</noscript></div>\n';

function escaped(text: string): string {
  return harmless(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function gridHtml({ columns, rows, omitted }: Grid, title: string): string {
  const cell = (tag: string, scope: string, text: string, at: number): string =>
    `<${tag}${scope}${columns[at].format === 'text' ? '' : ' class="number"'}>${escaped(text)}</${tag}>`;
  const head = columns.map((column, at) => cell('th', ' scope="col"', column.title, at)).join('');
  const body = rows.map((row) => {
    const texts = row.map((value, at) => formatCell(value, columns[at].format));
    return `<tr>${texts.map((text, at) => (at === 0 ? cell('th', ' scope="row"', text, at) : cell('td', '', text, at))).join('')}</tr>`;
  });
  return [
    `<div class="scroller" tabindex="0" role="group" aria-label="${escaped(title)}"><table>`,
    `<thead><tr>${head}</tr></thead>`,
    `<tbody>${body.join('\n')}</tbody>`,
    `</table></div>${omitted ? `\n<p class="note">${escaped(omitted)}</p>` : ''}`,
  ].join('\n');
}

function tableHtml({ title, note, grid, secondary }: Table): string {
  const body = `<p class="note">${escaped(note)}</p>\n${grid ? gridHtml(grid('shown'), title) : ''}`;
  return secondary
    ? `<details><summary>${escaped(title)}</summary>\n${body}</details>`
    : `<h3>${escaped(title)}</h3>\n${body}`;
}

const HTML: Markup = {
  title: (text) => `<h1>${escaped(text)}</h1>`,
  section: (text) => `<h2>${escaped(text)}</h2>`,
  paragraph: (text) => `<p>${escaped(text)}</p>`,
  table: tableHtml,
  folds: true,
};

/**
 * The whole report as one page that opens offline. Its sentences and tables are plain HTML; the plots are drawn
 * by the panel's script from the embedded Result. `assets` are the texts of dist/webview.js and dist/panel.css.
 */
export function reportHtml(result: Result, assets: { script: string; style: string }): string {
  // Either sequence would end or derail a script element. In a bundle they occur only in strings and patterns.
  const script = assets.script.replace(/<(?=\/script|!--)/gi, '\\x3c');
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>LDA: ${escaped(result.files.join(', '))}</title>
<style>${assets.style}</style>
</head>
<body class="report">
<main>
${joinBlocks(outline(result, HTML, { steps: true })).replace('<h2>', `${PLOTS}<h2>`)}</main>
<script id="result" type="application/json">${JSON.stringify(result).replaceAll('<', '\\u003c')}</script>
<script>${script}</script>
</body>
</html>
`;
}
