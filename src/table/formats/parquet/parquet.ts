import { readColumns } from '../../read/columns';
import type { BinaryFormat } from '../format';
import type { ParquetStorage } from './row-groups';

// The libraries are large, so the module that uses them is loaded only for a Parquet file.
export const parquetFormat: BinaryFormat<ParquetStorage> = {
  content: 'binary',
  rowName: 'row',
  hasLines: false,
  detect: ({ signature }) => signature.startsWith('PAR1\x15'),
  preview: async (file, options, sampleScale) =>
    (await import('./row-groups')).previewParquet(file, options, sampleScale),
  reader: {
    cut({ groupRows }) {
      let end = 0;
      return groupRows.map((rows) => {
        const start = end;
        end += rows;
        return { start, end, aligned: true, firstLine: start + 1, local: false };
      });
    },
    async *read(storage, input, segment, builder) {
      const { readRowGroup } = await import('./row-groups');
      const wanted = storage.columns.map((name, field) => (builder.echo || builder.used[field] ? name : null));
      const columns = await readRowGroup(input, builder.file.stamp, wanted, segment);
      yield* readColumns(builder, columns, segment, (row) => segment.firstLine + row);
    },
  },
};
