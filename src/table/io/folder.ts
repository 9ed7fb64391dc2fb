import { Refusal } from '../../contract/notice';
import { grouped } from '../../contract/phrases';
import { sortClasses } from '../values/natural-order';

/** Extensions of the files that a folder's analysis takes. Those of text may be followed by .gz. */
export const DATA_EXTENSIONS = [
  ...['csv', 'tsv', 'tab', 'txt', 'dat', 'data', 'asc', 'dpt', 'prn', 'xy', 'json', 'jsonl', 'ndjson', 'arff'],
  ...['libsvm', 'svm', 'svmlight', 'xlsx', 'xlsm', 'xls', 'ods', 'parquet', 'sav', 'zsav', 'mat', 'npy', 'npz'],
];

const DATA_FILE = new RegExp(`\\.(?:${DATA_EXTENSIONS.join('|')})(?:\\.gz)?$`, 'i');
/** Hidden files, Spark's markers, Office's locks, and what describes the data or its analysis. */
const NOT_DATA = /^(?:[._]|~\$|(?:readme|licen[cs]e)\b)|\.lda(?:-model)?\.json$/i;
const MOST_FILES = 10_000;
const MOST_ENTRIES = 10 * MOST_FILES;
const DEEPEST = 8;

/** The entries of a folder, given by its path from the top folder: '' or 'a/b'. */
export type ListFolder = (path: string) => Promise<{ name: string; isFolder: boolean }[]>;

/** The data files in and below a folder, as paths from it with forward slashes, in natural order. */
export async function dataFilesIn(folderName: string, list: ListFolder): Promise<string[]> {
  const files: string[] = [];
  let entries = 0;
  const visit = async (folder: string[]): Promise<void> => {
    // A link can lead back to its own folder.
    if (folder.length > DEEPEST) throw new Refusal(`${folderName} has folders over ${DEEPEST} levels deep.`);
    for (const { name, isFolder } of await list(folder.join('/'))) {
      if (NOT_DATA.test(name)) continue;
      if (isFolder) await visit([...folder, name]);
      else if (DATA_FILE.test(name)) files.push([...folder, name].join('/'));
      if (files.length > MOST_FILES || ++entries > MOST_ENTRIES)
        throw new Refusal(`${folderName} holds over ${grouped(MOST_FILES)} files, the limit for one analysis.`);
    }
  };
  await visit([]);
  if (files.length === 0) throw new Refusal(`The folder ${folderName} holds no data file, such as .csv or .parquet.`);
  return sortClasses(files);
}
