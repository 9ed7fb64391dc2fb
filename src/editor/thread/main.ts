// The entry point of a panel's thread.
import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { serve } from '../../analysis/serve';
import { Refusal } from '../../contract/notice';
import type { Result } from '../../contract/result';
import { exportCode } from '../../model/export-code';
import { summaryQuery } from '../../model/summary-query';
import { reportHtml } from '../../report/html';
import { classifiedText, indexedReportText } from '../../report/text';
import type { EditorCalls } from './calls';

const readBundled = (name: string): Promise<string> => readFile(path.join(__dirname, name), 'utf8');

const jsonOf = (result: Result): Uint8Array => new TextEncoder().encode(JSON.stringify(result));

serve((analysis, report): EditorCalls => {
  let result: Result;
  /** The same, with its files named for a heading. */
  let shown: Result;
  return {
    async run(request, { folder, steps, preview }) {
      const headed = (plain: Result): Result => ({ ...plain, files: plain.files.map((name) => folder + name) });
      const onPreview = (first: Result): void =>
        report({ stage: 'Validating', fraction: 0, preview: jsonOf(headed(first)) });
      result = await analysis.run(request, preview ? onPreview : undefined);
      shown = headed(result);
      const { transposed, hasLines, dialect, problems } = result.reading;
      return {
        json: jsonOf(shown),
        ...indexedReportText(shown, { steps }),
        classNames: result.classes.map(({ name }) => name),
        reading: { transposed, hasLines, dialect, problems },
      };
    },
    plane: (x, y) => analysis.plane(x, y),
    histogram: (axis) => analysis.histogram(axis),
    cases: (query) => analysis.cases(query),
    columns: async () => result.reading.columns,
    modelFile: () => analysis.modelFile(),
    summaryQuery: async (engine) => summaryQuery(result, engine),
    async classify(request, target) {
      const classified = await analysis.classify(request, target);
      return { rows: classified.rows, text: classifiedText(classified) };
    },
    async checkExport(kind) {
      if (kind === 'rows' && result.fromSummaries) throw new Refusal('Class summaries have no rows to export.');
      if (kind === 'rows' || kind === 'report') return;
      const modelText = await analysis.modelFile();
      if (kind !== 'model') exportCode(kind, { result, modelText });
    },
    writeRows: (target) => analysis.writeRows(target),
    writeModel: async (target) => writeFile(target, await analysis.modelFile()),
    async writeCode(target, language, dataPath) {
      await writeFile(target, exportCode(language, { result, modelText: await analysis.modelFile(), path: dataPath }));
    },
    async writeReport(target) {
      const [script, style] = await Promise.all(['webview.js', 'panel.css'].map(readBundled));
      await writeFile(target, reportHtml(shown, { script, style }));
    },
  };
});
