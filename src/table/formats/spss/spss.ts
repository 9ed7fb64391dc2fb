import { inMemoryFormat } from '../in-memory';

export const savFormat = inMemoryFormat(
  ({ signature }) => /^\$FL[23]/.test(signature),
  async (file, options, sampleScale) => (await import('./cases')).previewSav(file, options, sampleScale),
);
