import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Analysis } from '../analysis/analysis';
import { Refusal } from '../contract/notice';
import type { Result } from '../contract/result';
import { CODE_LANGUAGES, exportCode, type CodeLanguage } from '../model/export-code';
import { mapPaths, savedAnalysisText } from '../model/saved-analysis';
import { summaryQuery } from '../model/summary-query';
import { reportHtml } from '../report/html';
import { reportMarkdown } from '../report/markdown';
import { reportText } from '../report/text';
import type { Arguments } from './arguments';
import { readText, requestOf, subjectOf, withSlashes } from './inputs';
import { checkTargetsDiffer, FILE_FLAGS, writeOutput, type FileFlag } from './outputs';
import { print, tellNotices } from './terminal';

const pathFrom = (folder: string, file: string): string => withSlashes(path.relative(folder, file)) || '.';

function oneOf<Choice extends string>(flag: string, given: string, choices: readonly Choice[]): Choice {
  if (!choices.includes(given as Choice))
    throw new Refusal(`--${flag} takes one of ${choices.join(', ')}, not "${given}".`);
  return given as Choice;
}

/** Chooses what goes to standard output, before any work is done. */
function printerOf(
  analysis: Analysis,
  { flags, positionals }: Arguments,
  firstFile: string,
): (result: Result) => string | Promise<string> {
  const asked = (['json', 'markdown', 'code', 'summary-query'] as const).filter((name) => flags[name] !== undefined);
  if (asked.length > 1)
    throw new Refusal(`--${asked[0]} and --${asked[1]} both print to standard output. Give one of them.`);
  if (flags.code !== undefined) {
    const language = oneOf('code', flags.code, Object.keys(CODE_LANGUAGES) as CodeLanguage[]);
    // As the user typed it, if they did.
    const data = positionals.find((file) => path.resolve(file) === firstFile) ?? firstFile;
    return async (result) => exportCode(language, { result, modelText: await analysis.modelFile(), path: data });
  }
  if (flags['summary-query'] !== undefined) {
    const engine = oneOf('summary-query', flags['summary-query'], ['duckdb', 'spark']);
    return (result) => summaryQuery(result, engine);
  }
  if (flags.json) return (result) => `${JSON.stringify(result)}\n`;
  const steps = flags.steps !== undefined;
  return (result) =>
    flags.markdown ? reportMarkdown(result, { steps }) : reportText(result, { notices: false, steps });
}

export async function analyzeCommand(analysis: Analysis, args: Arguments): Promise<void> {
  const { flags } = args;
  const subject = await subjectOf(args);
  const { request, sources } = await requestOf(subject);
  const printer = printerOf(analysis, args, sources[0]);
  await checkTargetsDiffer(flags);
  const result = await analysis.run(request);
  tellNotices(result.notices);
  // A language that cannot express the model refuses before any file is written.
  const printed = await printer(result);

  const writers: Record<FileFlag, (temporary: string, target: string) => Promise<void>> = {
    output: (temporary) => writeFile(temporary, printed),
    html: async (temporary) => {
      const [script, style] = await Promise.all(
        ['webview.js', 'panel.css'].map((file) => readText(path.join(__dirname, file))),
      );
      await writeFile(temporary, reportHtml(result, { script, style }));
    },
    rows: (temporary) => analysis.writeRows(temporary),
    'save-model': async (temporary) => writeFile(temporary, await analysis.modelFile()),
    'save-analysis': (temporary, target) =>
      writeFile(temporary, savedAnalysisText(mapPaths(subject, (file) => pathFrom(path.dirname(target), file)))),
  };
  for (const flag of FILE_FLAGS) {
    const target = flags[flag];
    const protectedFiles = flag === 'save-analysis' ? sources : [...sources, ...args.positionals];
    if (target !== undefined)
      await writeOutput(target, protectedFiles, (temporary) => writers[flag](temporary, target));
  }
  if (flags.output === undefined) await print(printed);
}
