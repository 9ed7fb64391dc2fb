import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { launch } from './launch';
import type { Workbench } from './workbench';

export { sample } from './project';
export { until } from './until';
export type { Workbench };

/**
 * Gives the tests of one file an editor to share. After each test its tabs are closed, and the test fails if the
 * extension logged an error. A failed test leaves a screenshot.
 */
export function useEditor(options: Parameters<typeof launch>[0], started: (workbench: Workbench) => void) {
  let workbench: Workbench;
  beforeAll(async () => started((workbench = await launch(options))));
  afterEach(async ({ task }) => {
    if (task.result?.state === 'fail') await workbench.screenshot(`failed-${task.name.replace(/\W+/g, '-')}`);
    await workbench.reset();
    expect(workbench.errors.splice(0)).toEqual([]);
  });
  afterAll(() => workbench?.stop());
}
