import { defineConfig } from 'vitest/config';
import base from '../../vitest.config.mjs';

export default defineConfig({
  plugins: base.plugins,
  test: { include: ['test/engines/*.test.ts'], testTimeout: 120_000, hookTimeout: 600_000, fileParallelism: false },
});
