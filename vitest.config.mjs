import { readFileSync } from 'node:fs';
import { defineConfig } from 'vitest/config';

/** Imports a .wasm file as its bytes, as the bundler does. */
const wasmBytes = {
  name: 'wasm-bytes',
  enforce: 'pre',
  load: (id) => (id.endsWith('.wasm') ? `export default Uint8Array.of(${readFileSync(id).join()})` : undefined),
};

export default defineConfig({
  plugins: [wasmBytes],
  test: {
    include: ['test/**/*.test.{ts,tsx}'],
    exclude: ['test/editor/**', 'test/engines/**'],
    // The default spares a core, which is half of a small machine.
    maxWorkers: '100%',
    testTimeout: 180_000,
  },
});
