import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { contributes, engines } from '../../package.json';
import { MENU_EXTENSIONS } from '../../src/editor/files/data-files';

test.each(['editor/title', 'explorer/context'])('the %s menu is on every kind of data file', (menu) => {
  const [, listed] = /resourceExtname =~ \/\^\\\.\((.*?)\)/.exec(contributes.menus[menu][0].when)!;
  expect(listed.split('|').sort()).toEqual(MENU_EXTENSIONS.toSorted());
});

test('the manual links only to pages and pictures that ship with it', () => {
  const pages = readdirSync('docs').filter((name) => name.endsWith('.md'));
  const links = pages.flatMap((page) =>
    [
      ...readFileSync(`docs/${page}`, 'utf8')
        .replace(/```[^]*?```|`[^`\n]*`/g, '')
        .matchAll(/\]\((?!https?:|#)([^)#]+)/g),
    ].map(([, link]) => link),
  );
  expect(links).toContain('panel.md');
  expect(links.filter((link) => link.startsWith('..') || !existsSync(`docs/${link}`))).toEqual([]);
});

test('the workflow tests the oldest VS Code that the manifest allows', () => {
  expect(readFileSync('.github/workflows/test.yml', 'utf8')).toContain(`vscode: [${engines.vscode.slice(1)}, stable]`);
});
