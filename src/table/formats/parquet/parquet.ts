import { readColumns } from '../../read/columns';
import type { BinaryFormat } from '../format';
import type { ParquetStorage } from './storage';

/** A long row group is cut for the threads to share. The page that a cut falls in is decoded twice. */
const SEGMENT_ROWS = 2 ** 18;

// The library is large, so the modules that use it are loaded only for a Parquet file.
export const parquetFormat: BinaryFormat<ParquetStorage> = {
  content: 'binary',
  rowName: 'row',
  hasLines: false,
  detect: ({ signature }) => signature.startsWith('PAR1\x15'),
  preview: async (file, options, sampleScale) => (await import('./preview')).previewParquet(file, options, sampleScale),
  reader: {
    cut({ groupRows, columns }) {
      // Only its levels say where a list's page starts, so such a group stays whole.
      const hasLists = columns.some(({ listLength }) => listLength);
      let first = 0;
      return groupRows.flatMap((rows) => {
        const count = hasLists ? 1 : Math.min(64, Math.max(1, Math.round(rows / SEGMENT_ROWS)));
        const bounds = Array.from({ length: count + 1 }, (_, index) => first + Math.round((rows * index) / count));
        first += rows;
        return bounds.slice(1).map((end, index) => ({
          start: bounds[index],
          end,
          aligned: true,
          firstLine: bounds[index] + 1,
          local: false,
        }));
      });
    },
    async *read(storage, input, segment, builder) {
      const { readRows } = await import('./row-groups');
      const wanted = (field: number): boolean => builder.echo !== undefined || builder.used[field] === 1;
      for await (const { start, end, columns } of readRows(
        input,
        builder.file.stamp,
        storage,
        segment,
        wanted,
        builder.capacity,
      ))
        yield* readColumns(builder, columns, { ...segment, start, end }, (row) => start + row + 1);
    },
  },
};
