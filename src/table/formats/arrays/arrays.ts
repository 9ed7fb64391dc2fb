import { inMemoryFormat } from '../in-memory';

export const matFormat = inMemoryFormat(
  ({ signature }) => signature.startsWith('MATLAB 5.0 MAT-file'),
  async (file, _, sampleScale) => (await import('./matlab')).matVariables(file, sampleScale),
);

export const npyFormat = inMemoryFormat(
  ({ signature }) => signature.startsWith('\x93NUMPY'),
  async (file, _, sampleScale) => (await import('./numpy')).previewNpy(file, sampleScale),
);

/** A zip archive names its first entry from byte 30 on. */
export const npzFormat = inMemoryFormat(
  ({ signature }) => signature.startsWith('PK\x03\x04') && /^[ -~]+\.npy/.test(signature.slice(30)),
  async (file, _, sampleScale) => (await import('./numpy')).npzArrays(file, sampleScale),
);
