// Compiles the SIMD kernels, then bundles each entry point into dist/.
import { writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';
import * as esbuild from 'esbuild';
import { licenceNotices } from './licence-notices.mjs';
import { writeSchemas } from './schemas.mjs';

const kernels = ['src/kernels/assembly/product.ts', '--outFile', 'build/product.wasm'];
const { error } = await asc.main([...kernels, '-O3', '--noAssert', '--runtime', 'stub', '--enable', 'simd'], process);
if (error) throw error;

const common = { bundle: true, minify: !process.env.LDA_DEBUG, metafile: true, outdir: 'dist', logLevel: 'warning' };
const builds = await Promise.all([
  esbuild.build({
    ...common,
    entryPoints: {
      extension: 'src/extension.ts',
      'editor-worker': 'src/editor/thread/main.ts',
      cli: 'src/cli/main.ts',
      worker: 'src/analysis/threads/worker.ts',
    },
    platform: 'node',
    target: 'node20',
    external: ['vscode'],
    loader: { '.wasm': 'binary' },
  }),
  esbuild.build({ ...common, entryPoints: { webview: 'src/webview/main.tsx' }, target: 'es2022' }),
]);
await writeSchemas();

const outputs = builds.flatMap(({ metafile }) => Object.values(metafile.outputs));
writeFileSync('dist/third-party-notices.txt', licenceNotices(outputs.flatMap(({ inputs }) => Object.keys(inputs))));
