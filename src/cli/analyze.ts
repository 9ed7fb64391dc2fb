import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Analysis } from '../analysis/analysis';
import { writeWhole } from '../analysis/export/write-whole';
import { Refusal } from '../contract/notice';
import type { Result } from '../contract/result';
import { CODE_LANGUAGES, exportCode, type CodeLanguage } from '../model/export-code';
import { parseSavedAnalysis, savedAnalysisText, type SavedAnalysis } from '../model/saved-analysis';
import { summaryQuery } from '../model/summary-query';
import { reportHtml } from '../report/html';
import { reportMarkdown } from '../report/markdown';
import { reportText } from '../report/text';
import type { Arguments } from './arguments';
import { inputOf, print, readText, tellNotices } from './terminal';

/** What to analyze. Flags override the options of a saved analysis. */
async function subjectOf({ positionals, options, flags }: Arguments): Promise<SavedAnalysis> {
  const savedFile = positionals.find((file) => /\.lda\.json$/i.test(file));
  if (savedFile === undefined) return { files: positionals, test: flags.test, options };
  if (positionals.length > 1)
    throw new Refusal(`${savedFile} is a saved analysis, which names its own files. Give it alone.`);
  const saved = parseSavedAnalysis(path.basename(savedFile), await readText(savedFile));
  const beside = (file: string): string => path.resolve(path.dirname(savedFile), file);
  return {
    files: saved.files.map(beside),
    test: flags.test ?? (saved.test && beside(saved.test)),
    options: { ...saved.options, ...options },
  };
}

function savedText({ files, test, options }: SavedAnalysis, target: string): string {
  const relative = (file: string): string => path.relative(path.dirname(target), file).replaceAll(path.sep, '/');
  return savedAnalysisText({ files: files.map(relative), test: test && relative(test), options });
}

function oneOf<Choice extends string>(flag: string, given: string, choices: readonly Choice[]): Choice {
  if (!choices.includes(given as Choice))
    throw new Refusal(`--${flag} takes one of ${choices.join(', ')}, not "${given}".`);
  return given as Choice;
}

/** Chooses what goes to standard output, before any work is done. */
function printerOf(
  analysis: Analysis,
  { flags }: Arguments,
  firstFile: string,
): (result: Result) => string | Promise<string> {
  const asked = (['json', 'markdown', 'code', 'summary-query'] as const).filter((name) => flags[name] !== undefined);
  if (asked.length > 1)
    throw new Refusal(`--${asked[0]} and --${asked[1]} both print to standard output. Give one of them.`);
  if (flags.code !== undefined) {
    const language = oneOf('code', flags.code, Object.keys(CODE_LANGUAGES) as CodeLanguage[]);
    return async (result) => exportCode(language, { result, modelText: await analysis.modelFile(), path: firstFile });
  }
  if (flags['summary-query'] !== undefined) {
    const engine = oneOf('summary-query', flags['summary-query'], ['duckdb', 'spark']);
    return (result) => summaryQuery(result, engine);
  }
  if (flags.json) return (result) => `${JSON.stringify(result)}\n`;
  return flags.markdown ? reportMarkdown : (result) => reportText(result, { notices: false });
}

export async function analyzeCommand(analysis: Analysis, args: Arguments): Promise<void> {
  const subject = await subjectOf(args);
  const { files, test, options } = subject;
  const printer = printerOf(analysis, args, files[0]);
  const result = await analysis.run({
    files: files.map(inputOf),
    test: test === undefined ? undefined : inputOf(test),
    options,
  });
  tellNotices(result.notices);

  const sources = [...files, ...(test === undefined ? [] : [test])];
  const writers: Partial<Record<keyof Arguments['flags'], (temporary: string, target: string) => Promise<void>>> = {
    html: async (temporary) => {
      const [script, style] = await Promise.all(
        ['webview.js', 'panel.css'].map((file) => readText(path.join(__dirname, file))),
      );
      await writeFile(temporary, reportHtml(result, { script, style }));
    },
    rows: (temporary) => analysis.writeRows(temporary),
    'save-model': async (temporary) => writeFile(temporary, await analysis.modelFile()),
    'save-analysis': (temporary, target) => writeFile(temporary, savedText(subject, target)),
  };
  for (const [flag, write] of Object.entries(writers)) {
    const target = args.flags[flag as keyof typeof writers];
    const protectedFiles = flag === 'save-analysis' ? sources : [...sources, ...args.positionals];
    if (target !== undefined) await writeWhole(target, protectedFiles, (temporary) => write(temporary, target));
  }
  await print(await printer(result));
}
