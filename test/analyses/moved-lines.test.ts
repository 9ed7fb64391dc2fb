import { expect, test } from 'vitest';
import { lineAfter } from '../../src/editor/analyses/moved-lines';

const edit = (from: [number, number], to: [number, number], breaks: number) => ({
  start: { line: from[0], character: from[1] },
  end: { line: to[0], character: to[1] },
  breaks,
});

test.each([
  ['a line is deleted', [edit([1, 0], [2, 0], 0)], [0, null, 1, 2]],
  ['a line is deleted with the break before it', [edit([0, 9], [1, 9], 0)], [0, null, 1, 2]],
  ['two lines are pasted', [edit([2, 0], [2, 0], 2)], [0, 1, 4, 5]],
  ['Enter is pressed at the end of a line', [edit([1, 9], [1, 9], 1)], [0, 1, 3, 4]],
  ['a cell is retyped', [edit([1, 0], [1, 3], 0)], [0, 1, 2, 3]],
  ['one edit follows another', [edit([0, 0], [1, 0], 0), edit([1, 0], [2, 0], 0)], [null, 0, null, 1]],
])('lines are found again after %s', (_, edits, expected) => {
  expect([0, 1, 2, 3].map((line) => lineAfter(edits, line))).toEqual(expected);
});
