import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** What each folder of src may import, besides `contract`. */
const LAYERS = {
  editor: ['report', 'plots', 'model', 'analysis', 'runtime'],
  cli: ['report', 'plots', 'model', 'analysis'],
  webview: ['report', 'plots'],
  report: ['plots'],
  plots: [],
  analysis: ['model', 'table', 'transforms', 'lda', 'kernels', 'runtime'],
  model: ['transforms', 'lda', 'kernels'],
  transforms: ['lda', 'kernels'],
  table: ['kernels'],
  lda: ['kernels'],
  kernels: [],
  runtime: [],
  contract: [],
};
const MAY_USE_NODE = ['editor', 'cli', 'analysis', 'table', 'runtime'];

function layerRule([layer, allowed]) {
  const barred = Object.keys(LAYERS).filter((other) => ![layer, 'contract', ...allowed].includes(other));
  const patterns = [{ regex: `^(\\.\\./)+(${barred.join('|')})/`, message: 'Imports run one way.' }];
  if (layer !== 'editor') patterns.push({ regex: '^vscode$', message: 'Only src/editor speaks to VS Code.' });
  if (!MAY_USE_NODE.includes(layer)) patterns.push({ regex: '^node:', message: 'This layer does no I/O.' });
  return { files: [`src/${layer}/**`], rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

export default typescript.config(
  { ignores: ['dist', 'build', '.vscode-test'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: 'error' } },
  {
    files: ['src/**/*.{ts,tsx}'],
    ignores: ['src/kernels/assembly/**'],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/consistent-type-imports': 'error',
      '@typescript-eslint/no-floating-promises': 'error',
    },
  },
  Object.entries(LAYERS).map(layerRule),
);
