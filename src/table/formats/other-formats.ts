import { Refusal } from '../../contract/notice';
import type { BinaryFile } from './format';

interface OtherFormat {
  description: string;
  signature?: RegExp;
  extension?: RegExp;
  /** `file` is the file's name as a string literal. */
  advice?: (file: string) => string;
}

const inR = (table: string): string => `Convert it in R: write.csv(${table}, "data.csv", row.names = FALSE)`;
const inPython = (table: string): string => `Convert it in Python: pandas.${table}.to_csv("data.csv")`;
const inMatlab = (): string => `Load it in MATLAB, and convert it: save("data.mat", "-v7")`;

/** Formats that hold tables, or are mistaken for them, and cannot be read. */
const OTHER_FORMATS: OtherFormat[] = [
  {
    description: 'a Stata file',
    signature: /^<stata_dta>/,
    extension: /\.dta$/i,
    advice: (file) => inPython(`read_stata(${file})`),
  },
  {
    description: 'a SAS file',
    signature: /^\0{12}\xc2\xea\x81\x60|^HEADER RECORD\*/,
    extension: /\.sas7bdat$/i,
    advice: (file) => inPython(`read_sas(${file}, encoding="infer")`),
  },
  { description: 'an R object', extension: /\.rds$/i, advice: (file) => inR(`readRDS(${file})`) },
  { description: 'an R workspace', extension: /\.rda(ta)?$/i, advice: (file) => inR(`get(load(${file})[1])`) },
  { description: 'an SPSS portable file', extension: /\.por$/i, advice: (file) => inR(`haven::read_por(${file})`) },
  { description: 'a MATLAB 7.3 file', signature: /^MATLAB 7\.3/, advice: inMatlab },
  { description: 'a MATLAB 4 file', signature: /^\0{4}.{8}\0{4}[^\0]/s, advice: inMatlab },
  { description: 'an Arrow file', signature: /^ARROW1/, advice: (file) => inPython(`read_feather(${file})`) },
  { description: 'a Python pickle', extension: /\.(pkl|pickle)$/i },
  { description: 'an HDF5 file', signature: /^\x89HDF/ },
  { description: 'an SQLite database', signature: /^SQLite format 3/ },
  { description: 'a PDF document', signature: /^%PDF-/ },
];

export function refuseOtherFormat({ input: { name }, signature }: BinaryFile): void {
  const other = OTHER_FORMATS.find((format) => format.signature?.test(signature) || format.extension?.test(name));
  if (!other) return;
  const advice = other.advice?.(JSON.stringify(name)) ?? 'Save the data as CSV or .xlsx.';
  throw new Refusal(`${name} is ${other.description}, a format that cannot be read. ${advice}`);
}
