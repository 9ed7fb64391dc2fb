import querystring from 'node:querystring';
import type { Input } from '../../contract/reading';
import type { FilePreview } from '../formats/preview';
import { foldersOf } from './file-classes';

/** Hive's way to name a partition's folder. */
const PARTITION = /^([^=]+)=(.*)$/;
/** What Spark, DuckDB, Dask and Arrow call the parts of one table. */
const PART = /^(?:part[-_.]\d|(?:data_|[\da-f]{32}-)\d+\.parquet$)/i;

function unescaped(text: string): string {
  return text === '__HIVE_DEFAULT_PARTITION__' ? '' : querystring.unescape(text);
}

/** For each file, its folder at the first level where the files' paths part; null unless there is such a level. */
export function classFolders(inputs: Input[]): string[] | null {
  const paths = inputs.map(foldersOf);
  const level = paths[0].findIndex((folder, depth) => paths.some((path) => path[depth] !== folder));
  if (level < 0 && paths.every(({ length }) => length === paths[0].length)) return null;
  // Under train/a and test/a, the class is the inner folder.
  const inner = paths.map((path) => path.at(-1));
  const isNested =
    new Set(inner).size > 1 &&
    2 * new Set(inner).size <= new Set(paths.map(String)).size &&
    !inner.some((folder) => /\d$/.test(folder ?? ''));
  // A file beside the class folders has no class.
  const depth = level < 0 ? paths[0].length : Math.min(level, ...paths.map(({ length }) => length));
  return paths
    .map((path) => path[isNested ? path.length - 1 : depth] ?? '')
    .map((folder) => unescaped(PARTITION.exec(folder)?.[2] ?? folder.replaceAll('%', '%25')));
}

export function arePartsOfOneTable(previews: FilePreview[]): boolean {
  return previews.every(
    ({ input, className }) => className === undefined && PART.test(input.name.replace(/^.*[\\/]/, '')),
  );
}

/** The columns that a partitioned table keeps in its folders' names, where they differ between the files. */
function partitionsOf(inputs: Input[]): Map<string, string[]> {
  const pairs = inputs.map(
    (input) =>
      new Map(
        foldersOf(input).flatMap((folder) =>
          PARTITION.test(folder) ? [PARTITION.exec(folder)!.slice(1).map(unescaped) as [string, string]] : [],
        ),
      ),
  );
  const columns = [...pairs[0].keys()].map((name) => [name, pairs.map((own) => own.get(name) ?? '')] as const);
  return new Map(columns.filter(([, values]) => new Set(values).size > 1));
}

/** Gives tables what their folders say of them: the columns of a partition, or else a class. */
export function withFolders(previews: FilePreview[]): FilePreview[] {
  const inputs = previews.map(({ input }) => input);
  const partitions = [...partitionsOf(inputs)].filter(([name]) => !previews[0].names.includes(name));
  if (partitions.length > 0 && previews.every(({ storage }) => 'constants' in storage)) {
    const added = partitions.map(([name]) => name);
    return previews.map((preview, file) => {
      const constants = partitions.map(([, values]) => values[file]);
      return {
        ...preview,
        names: [...preview.names, ...added],
        header: [...preview.names, ...added],
        sample: preview.sample.map((row) => [...row, ...constants]),
        storage: { ...preview.storage, constants },
        annotations: [...(preview.annotations ?? []), ...added],
        load: async () => {
          const table = await preview.load!();
          return { ...table, columns: [...table.columns, ...constants.map((cell) => table.lines.map(() => cell))] };
        },
      };
    });
  }
  const folders = classFolders(inputs);
  if (!folders || (new Set(folders).size === folders.length && partitions.length === 0)) return previews;
  return previews.map((preview, file) => ({ ...preview, className: folders[file] }));
}
