import { expect, test } from 'vitest';
import { contributes } from '../../package.json';
import { MENU_EXTENSIONS } from '../../src/editor/files/data-files';

test.each(['editor/title', 'explorer/context'])('the %s menu is on every kind of data file', (menu) => {
  const [, listed] = /resourceExtname =~ \/\^\\\.\((.*?)\)/.exec(contributes.menus[menu][0].when)!;
  expect(listed.split('|').sort()).toEqual(MENU_EXTENSIONS.toSorted());
});
