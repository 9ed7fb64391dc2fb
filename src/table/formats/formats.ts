import type { Format } from '../../contract/reading';
import type { FilePlan } from '../plan';
import { memoryReader } from '../read/columns';
import type { SegmentReader } from '../read/reader';
import { arffFormat } from './arff/arff';
import { matFormat, npyFormat, npzFormat } from './arrays/arrays';
import { delimitedFormat } from './delimited';
import type { FileFormat } from './format';
import { jsonFormat } from './json/json';
import { jsonLinesFormat } from './json/json-lines';
import { libsvmFormat } from './libsvm';
import { parquetFormat } from './parquet/parquet';
import { savFormat } from './spss/spss';
import { odsFormat, xlsFormat, xlsxFormat } from './workbook/workbook';

/** Binary formats are tried before text formats, and each kind in this order. */
export const FORMATS: Record<Format, FileFormat> = {
  npz: npzFormat,
  ods: odsFormat,
  xlsx: xlsxFormat,
  xls: xlsFormat,
  sav: savFormat,
  mat: matFormat,
  npy: npyFormat,
  parquet: parquetFormat,
  arff: arffFormat,
  jsonl: jsonLinesFormat,
  json: jsonFormat,
  libsvm: libsvmFormat,
  delimited: delimitedFormat,
};

/** What a table's rows are numbered by. A JSON document has lines only if it is spread over them. */
export function numberingOf({
  format,
  storage,
}: Pick<FilePlan, 'format' | 'storage'>): Pick<FileFormat, 'rowName' | 'hasLines'> {
  return 'cellLines' in storage ? { rowName: 'line', hasLines: true } : FORMATS[format];
}

/** A table in memory is read the same way, whichever format it came from. */
export function readerOf({ format, storage }: FilePlan): SegmentReader {
  return storage.inMemory ? memoryReader : FORMATS[format].reader;
}
