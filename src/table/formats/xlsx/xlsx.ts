import { memoryReader } from '../../read/columns';
import type { MemoryTable } from '../../read/storage';
import type { BinaryFormat } from '../format';

// The libraries are large, so the module that uses them is loaded only for a workbook.
export const xlsxFormat: BinaryFormat<MemoryTable> = {
  content: 'binary',
  rowName: 'row',
  hasLines: false,
  detect: ({ signature }) => signature.startsWith('PK\x03\x04'),
  preview: async (file, options, sampleScale) => (await import('./sheets')).previewWorkbook(file, options, sampleScale),
  reader: memoryReader,
};
