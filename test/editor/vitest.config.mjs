import { defineConfig } from 'vitest/config';

/** Seconds to wait for any one thing. */
const patience = Number(process.env.PATIENCE ?? 30);

export default defineConfig({
  test: {
    root: import.meta.dirname,
    include: ['**/*.test.ts'],
    globalSetup: 'harness/global-setup.ts',
    // Each file starts an editor of its own.
    fileParallelism: false,
    testTimeout: 4000 * patience,
    hookTimeout: 4000 * patience,
    expect: { poll: { timeout: 1000 * patience, interval: 100 } },
  },
});
