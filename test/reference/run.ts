import { analyze, fileInput } from '../support/data';

/** Analyzes one of cases.json. */
export function run({ file, options }, more = {}) {
  return analyze(fileInput(file), { ...options, ...more });
}

/** The verdicts on the labelled rows, in file order, as one list per field. */
export function verdicts(result) {
  const rows = result.points.cases.filter((row) => row.class >= 0).sort((a, b) => a.line - b.line);
  const fields = ['predicted', 'posterior', 'distance', 'typicality'];
  return Object.fromEntries(fields.map((field) => [field, rows.map((row) => row[field])]));
}
