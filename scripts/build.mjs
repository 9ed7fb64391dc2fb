// Compiles the SIMD kernels, then bundles each entry point into dist/.
import { rmSync, writeFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import asc from 'assemblyscript/asc';
import * as esbuild from 'esbuild';
import { licenceNotices } from './licence-notices.mjs';
import { precompile } from './precompile.mjs';
import { writeSchemas } from './schemas.mjs';

const KERNELS = { numbers: ['--initialMemory', '16'], product: ['--importMemory'] };
for (const [kernel, memory] of Object.entries(KERNELS)) {
  const files = [`src/kernels/assembly/${kernel}.ts`, '--outFile', `build/${kernel}.wasm`, ...memory];
  if (process.env.LDA_DEBUG) files.push('--debug');
  const { error } = await asc.main([...files, '-O3', '--noAssert', '--runtime', 'stub', '--enable', 'simd'], process);
  if (error) throw error;
}

/**
 * Libraries that only some formats need, by the path that imports them and the name of their file in dist/lib.
 * They stay out of the bundles, which every run and every thread must parse.
 */
const ON_DEMAND = {
  '@e965/xlsx': 'xlsx',
  '@exodus/bytes/encoding.js': 'encodings',
  fflate: 'fflate',
  zstddec: 'zstddec',
  './src/table/formats/parquet/library': 'hyparquet',
};
const onDemand = {
  name: 'on-demand',
  setup: (build) =>
    build.onResolve({ filter: /^[^.]|\/library$/ }, ({ path, resolveDir }) => {
      const local = `./${relative('.', join(resolveDir, path)).replaceAll(sep, '/')}`;
      const name = ON_DEMAND[path.startsWith('.') ? local : path];
      return name && { path: `./lib/${name}.js`, external: true };
    }),
};

rmSync('dist/lib', { recursive: true, force: true });
const common = { bundle: true, minify: !process.env.LDA_DEBUG, metafile: true, outdir: 'dist', logLevel: 'warning' };
const node = { ...common, platform: 'node', target: 'node20', supported: { 'dynamic-import': false } };
const builds = await Promise.all([
  esbuild.build({
    ...node,
    entryPoints: {
      extension: 'src/extension.ts',
      'editor-worker': 'src/editor/thread/main.ts',
      'lib/cli': 'src/cli/main.ts',
      'lib/worker': 'src/analysis/worker.ts',
    },
    external: ['vscode'],
    loader: { '.wasm': 'binary' },
    plugins: [onDemand],
  }),
  esbuild.build({
    ...node,
    // zstddec would fetch its WebAssembly from a data URL, and Node's fetch brings a WebAssembly memory of its own.
    define: { fetch: 'undefined' },
    entryPoints: Object.entries(ON_DEMAND).map(([path, name]) => ({ in: path, out: `lib/${name}` })),
  }),
  esbuild.build({
    ...common,
    entryPoints: { webview: 'src/webview/main.tsx', panel: 'src/webview/styles/panel.css' },
    target: 'es2022',
  }),
]);
for (const name of ['cli', 'worker']) precompile(name);
await writeSchemas();

const outputs = builds.flatMap(({ metafile }) => Object.values(metafile.outputs));
writeFileSync('dist/third-party-notices.txt', licenceNotices(outputs.flatMap(({ inputs }) => Object.keys(inputs))));
