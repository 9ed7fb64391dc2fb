import type { BinaryFormat } from '../format';
import { inMemoryFormat } from '../in-memory';

const ZIP = 'PK\x03\x04';

// The library is large, so the module that uses it is loaded only for a workbook.
function workbookFormat(format: 'xlsx' | 'xls' | 'ods', detect: BinaryFormat['detect']): BinaryFormat {
  return inMemoryFormat(detect, async (file, options, sampleScale) =>
    (await import('./sheets')).workbookSheets(file, format, options, sampleScale),
  );
}

export const odsFormat = workbookFormat(
  'ods',
  ({ input, signature }) => signature.startsWith(ZIP) && (signature.includes('mimetype') || /\.ods$/i.test(input.name)),
);
export const xlsxFormat = workbookFormat('xlsx', ({ signature }) => signature.startsWith(ZIP));
export const xlsFormat = workbookFormat('xls', ({ signature }) => signature.startsWith('\xd0\xcf\x11\xe0'));
